package judge

import (
	"cmp"
	"strconv"
	"strings"

	"snakelab/core"
	"snakelab/core/draw"
	"snakelab/core/judge/internal/prose"
)

// A teller puts a report into words.
type teller struct {
	Report
	prose.Language
	blocks []prose.Block
}

// story is the report after its verdict, the same for a terminal and for a page.
func (r Report) story() []prose.Block {
	s := &teller{Report: r, Language: r.language}
	s.tell(s.headline())
	if r.refusal != "" {
		s.show(prose.Quote(r.refusal))
	}
	if len(r.Obstacles) > 0 {
		s.tellObstacles()
	}
	if r.failure != nil {
		s.tellFailure()
	}
	return s.blocks
}

func (s *teller) tell(lines ...string) { s.blocks = append(s.blocks, prose.Paragraph(lines...)) }

func (s *teller) show(text string) { s.blocks = append(s.blocks, prose.Fixed(text)) }

// quote shows what a program or a tool wrote, if anything.
func (s *teller) quote(title phrase, text string) {
	if strings.TrimSpace(text) != "" {
		s.show(s.Say(title) + "\n" + prose.Quote(text))
	}
}

// headline says in a sentence or two what the verdict means.
func (s *teller) headline() string {
	switch {
	case s.Verdict == DoesNotCompile:
		return s.Say(refused)
	case !s.stoppedByObstacle():
		return s.logicLine()
	}
	return s.obstacle(s.Obstacles[0])
}

// stoppedByObstacle reports whether a real judge would meet an obstacle before the logic fails.
func (s *teller) stoppedByObstacle() bool {
	return len(s.Obstacles) > 0 && s.rejected != nil && (s.rejected != s.first || s.rejected.noisy())
}

func (s *teller) obstacle(o Obstacle) string {
	detail := prose.Printable(o.Detail)
	if words, ok := obstacles[o.Name]; ok {
		return s.Say(words, detail)
	}
	return prose.Printable(o.Name) + ": " + detail
}

func (s *teller) logicLine() string {
	t := s.failure
	switch {
	case t == nil && s.isFunc:
		return s.Say(passed, s.Games, s.Games, s.seed) + "\n" + s.Say(noProof)
	case t == nil:
		return s.Say(passed, s.Games-s.drowned, s.Games, s.seed) + "\n" + s.Say(tryMore)
	case t.fault == flood:
		return s.Say(flooded, MaxOutput>>20)
	case t.fault == hang:
		return s.Say(timedOut, s.limit.Seconds())
	case t.fault == outOfMemory:
		return s.Say(overMemory, t.run.Status)
	case t.fault == crash && t.got == strconv.Itoa(t.expected):
		return s.Say(crashed, t.run.Status) + "\n" + s.Say(badExit)
	case t.fault == crash:
		return s.Say(crashed, t.run.Status)
	}
	return s.Say(faults[t.fault])
}

func (s *teller) tellObstacles() {
	for i, o := range s.Obstacles {
		if i > 0 || s.Verdict == DoesNotCompile || !s.stoppedByObstacle() { // else it is the headline
			s.tell(s.Say(also, s.obstacle(o)))
		}
	}
	if s.Verdict != DoesNotCompile && !s.stoppedByObstacle() {
		return
	}
	if t := s.rejected; s.failure == nil && t != nil && t.noisy() {
		s.show(s.answers(t))
	}
	skipped := ""
	if s.drowned > 0 {
		skipped = s.Say(drowned, s.drowned, MaxOutput>>20)
	}
	s.tell(s.Say(logicIntro), s.Say(verdicts[s.Logic])+": "+s.logicLine(), skipped)
}

func (s *teller) tellFailure() {
	t := s.failure
	s.tellStderr(t)
	s.quote(warned, s.warnings)
	s.quote(sanitized, s.sanitizer)
	s.tell(s.Say(found, s.Games, origins[s.first.game.Origin]))
	s.show(strings.TrimSpace(t.input))
	s.show(s.answers(t))
	if s.cutShort {
		s.tell(s.Say(cutShort))
	}
	s.tellEnding(t.game.Scenario)
	s.tellExplanation()
}

func (s *teller) tellStderr(t *trial) {
	switch {
	case s.isFunc && t.fault == crash:
		s.show(prose.Quote(cmp.Or(t.run.Stderr, t.run.Status)))
	case t.fault != wrongNumber: // next to a wrong number, stderr is only the learner's logging
		s.quote(ownError, t.run.Stderr)
	}
}

func (s *teller) answers(t *trial) string {
	output := s.Say(got, cmp.Or(prose.Printable(t.got), s.Say(nothing)))
	if strings.Contains(t.got, "\n") {
		output = strings.TrimSpace(s.Say(got, "")) + "\n" + prose.Quote(t.got)
	}
	return s.Say(expected, t.expected) + "\n" + output
}

// tellEnding draws the last seconds of a game: three, or two where the board is large.
func (s *teller) tellEnding(game core.Scenario) {
	last, frames := game.Run().Seconds, 3
	if game.Size() > smallBoard {
		frames = 2
	}
	var seconds []int
	var boards [][]string
	for second := max(0, last-frames+1); second <= last; second++ {
		seconds, boards = append(seconds, second), append(boards, s.board(s.Say(atSecond, second), game.At(second)))
	}
	s.tell(s.Say(lastSeconds))
	strip := func() draw.Picture { return drawing(s.Language).Filmstrip(game, seconds...) }
	s.blocks = append(s.blocks, prose.Figure(strip, prose.Columns(boards...), prose.Paragraph(s.Say(legend))))
}

func (s *teller) board(title string, f core.Frame) []string {
	state := s.Say(length, len(f.Body))
	if f.Over {
		state = s.Say(phrase{f.Outcome.Ending(), koreanEndings[f.Outcome.Cause]})
	}
	return append([]string{title, state}, f.Grid()...)
}
