package judge

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"snakelab/core"
	"snakelab/core/draw"
	"snakelab/internal/text"
)

var message = text.NewMessage

// singular mends the wording of the numbers 0 and 1.
var singular = strings.NewReplacer(" by more than 0", "", " 0번 넘게", "", " on 0 of", " on none of",
	" 1 seconds", " 1 second", " 1 apples are", " 1 apple is", " 1 turns are", " 1 turn is", " 1 turns", " 1 turn", " 1 cells", " 1 cell")

// sayLines returns messages in the report's language, each on a line of its own.
func (r Report) sayLines(messages ...text.Message) string {
	return singular.Replace(strings.Join(mapped(messages, func(m text.Message) string { return m.In(r.language) }), "\n"))
}

func (r Report) say(p text.Phrase, args ...any) string { return r.language.Say(p, args...) }

// A story is a report in words, after its verdict. It is the same for a terminal and for a page.
type story struct {
	Report
	blocks
}

func (r Report) story(isHTML bool) []string {
	s := &story{r, blocks{isHTML: isHTML}}
	s.paragraph(s.headline())
	if r.refusal != "" {
		s.fixed(quote(r.refusal))
	}
	s.tellObstacles()
	if r.failure != nil {
		s.tellFailure()
		s.tellCause()
		s.tellTrace()
	}
	return s.written
}

func (s *story) tell(p text.Phrase, args ...any) { s.paragraph(s.say(p, args...)) }

func (s *story) show(p draw.Picture) { s.add("", "<div>"+draw.Embed(p.SVG())+"</div>") }

// quote shows what a program or a tool wrote, if anything.
func (s *story) quote(title text.Phrase, written string) {
	if strings.TrimSpace(written) != "" {
		s.fixed(s.say(title) + "\n" + quote(written))
	}
}

// headline says in a sentence or two what the verdict means.
func (r Report) headline() string {
	switch {
	case r.Verdict == DoesNotCompile:
		return r.say("the compiler refused the source.")
	case r.stoppedByObstacle():
		return r.obstacle(r.Obstacles[0])
	}
	return r.logicLine()
}

// stoppedByObstacle reports whether a real judge would meet an obstacle before the logic fails.
func (r Report) stoppedByObstacle() bool {
	return len(r.Obstacles) > 0 && r.rejected != nil && (r.rejected != r.first || r.rejected.noisy())
}

func (r Report) obstacle(o Obstacle) string {
	return r.say(cmp.Or(obstacles[o.Name], text.Phrase(strings.ReplaceAll(printable(o.Name), "%", "%%")+": %s")), printable(o.Detail))
}

func (r Report) logicLine() string {
	t := r.failure
	if t == nil {
		caveat := r.say("That is evidence, not a proof.")
		if r.Games < r.planned {
			caveat = r.say("Time ran out, so the other %d games were not tried.", r.planned-r.Games)
		}
		return r.say("right on %d of %d games (seed %d).", r.Games-r.excused, r.Games, r.seed) + "\n" + caveat
	}
	switch t.fault {
	case wrongNumber:
		return r.say("the program's answer is not the right one.")
	case garbled:
		return r.say("the output is not one whole number.")
	case silent:
		return r.say("the program printed nothing.")
	case flood:
		return r.say("the program was stopped after %d MiB of output.", MaxOutput>>20)
	case hang:
		return r.say("the program did not finish in %g s.", r.limit.Seconds())
	case outOfMemory:
		return r.say("the program needed more memory than %d MiB.", r.memory)
	}
	line := r.say("the program ended with %s.", t.run.Status)
	if t.got == strconv.Itoa(t.expected) {
		line += "\n" + r.say("Its answer is right, but a judge also wants exit status 0.")
	}
	return line
}

func (s *story) tellObstacles() {
	for i, o := range s.Obstacles {
		if i > 0 || s.Verdict == DoesNotCompile || !s.stoppedByObstacle() { // else it is the headline
			s.tell("Obstacle: %s", s.obstacle(o))
		}
	}
	if len(s.Obstacles) == 0 || s.Verdict != DoesNotCompile && !s.stoppedByObstacle() {
		return
	}
	if t := s.rejected; s.failure == nil && t != nil && t.noisy() {
		s.tellAnswers(t)
	}
	s.tell("With that worked round, the verdict on the logic is\n%s: %s", verdicts[s.Logic], s.logicLine())
	if s.excused > 0 {
		s.tell("On %d long games it prints too much to be judged, so check again once the prints are gone.", s.excused)
	}
}

func (s *story) tellFailure() {
	t := s.failure
	leads := s.moment != nil && s.Diagnosis == core.Official
	if leads {
		s.paragraph(s.sayLines(s.moment.lines...))
	}
	s.tellCrash(t)
	s.quote("The compiler warns:", s.warnings)
	s.quote("On the input below, the sanitizers say:", s.sanitizer)
	s.tell("Game %d, %s, was the first to fail. The smallest input found:", s.Games, s.first.game.origin)
	s.fixed(strings.TrimSpace(t.game.input))
	s.tellAnswers(t)
	if s.cutShort {
		s.tell("Shrinking stopped at its budget, so a smaller input may fail too.")
	}
	if leads && s.moment.second > 0 {
		s.drawSecond("Second %d of the right game, with that cell marked:", s.moment.second)
	} else {
		s.drawSecond("The right game ends in second %d:", t.expected)
	}
}

// tellCrash shows the stderr of a run that ended by itself without a number.
func (s *story) tellCrash(t *trial) {
	switch {
	case s.isFunc && t.fault == crash:
		s.fixed(quote(cmp.Or(t.run.Stderr, t.run.Status)))
	case t.fault != wrongNumber && !t.fault.runaway():
		s.quote("The program's stderr:", t.run.Stderr)
	}
}

func (s *story) tellAnswers(t *trial) {
	output := s.say(gotLine, cmp.Or(printable(t.got), s.say("(nothing)")))
	if strings.Contains(t.got, "\n") {
		output = strings.TrimSpace(s.say(gotLine, "")) + "\n" + quote(t.got)
	}
	s.fixed(s.say(expectedLine, t.expected) + "\n" + output)
}

const expectedLine, gotLine text.Phrase = "expected: %d", "got:      %s"

// drawSecond draws the failing game before and after a second, and marks the cell that the head enters.
func (s *story) drawSecond(title text.Phrase, second int) {
	g := s.failure.game.Scenario
	s.tell(title, second)
	if s.isHTML {
		s.show(draw.Language(s.language).Move(g, second))
		return
	}
	before, after := s.board(s.say("after second %d", second-1), g.At(second-1)), s.board(s.say("after second %d", second), g.At(second))
	marks := "^v<>"
	if g.At(second).Over {
		marks = "X"
	}
	const caption = 2 // lines
	row := caption + slices.IndexFunc(after[caption:], func(line string) bool { return strings.ContainsAny(line, marks) })
	line, i := after[row]+" ", strings.IndexAny(after[row], marks)
	after[row] = line[:i-1] + "[" + line[i:i+1] + "]" + line[i+2:]
	s.columns(text.Page, before, after)
	s.tell("(@ apple, o body, > head, X fatal cell)")
}

func (s *story) board(title string, f core.Frame) []string {
	return append([]string{title, s.state(f.Over, f.Outcome, len(f.Body))}, f.Grid()...)
}

// state says how a game has ended, or else how long the snake is.
func (s *story) state(over bool, end core.Outcome, length int) string {
	if over {
		return end.EndingIn(s.language)
	}
	return s.say("length %d", length)
}
