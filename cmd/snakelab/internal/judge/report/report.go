// Package report tells what a check found: to a person, in English or Korean, or as JSON.
package report

import (
	"fmt"
	"strconv"
	"strings"

	"snakelab/cmd/snakelab/internal/judge"
	"snakelab/cmd/snakelab/internal/judge/process"
	"snakelab/cmd/snakelab/internal/judge/suite"
	"snakelab/core"
	"snakelab/core/lab"
)

// A Style is how to write for a person.
type Style struct {
	Korean bool
	Colour bool
	Offer  bool // whether to mention --save and --html
}

func (s Style) say(p phrase, args ...any) string {
	if s.Korean {
		return fmt.Sprintf(p.ko, args...)
	}
	return fmt.Sprintf(p.en, args...)
}

// Progress is one line about a check under way. A total of 0 is unknown.
func (s Style) Progress(stage judge.Stage, done, total int) string {
	switch text := s.say(stages[stage]); {
	case total > 0:
		return fmt.Sprintf("%s: %d/%d", text, done, total)
	case done > 0:
		return fmt.Sprintf("%s: %d", text, done)
	default:
		return text
	}
}

// Text is the whole report, which is safe to show in a terminal.
func (s Style) Text(r judge.Report) string {
	paragraphs := []string{s.headline(r)}
	if r.Verdict == judge.DoesNotCompile {
		paragraphs = append(paragraphs, quote(r.Compiler))
	} else if r.Failure != nil {
		paragraphs = append(paragraphs, s.failure(r)...)
	}
	return s.verdict(r.Verdict) + ": " + strings.Join(paragraphs, "\n\n") + "\n"
}

func (s Style) verdict(v judge.Verdict) string {
	const boldRed, boldGreen, plain = "\x1b[1;31m", "\x1b[1;32m", "\x1b[0m"
	switch word := s.say(verdicts[v]); {
	case !s.Colour:
		return word
	case v == judge.Pass:
		return boldGreen + word + plain
	default:
		return boldRed + word + plain
	}
}

func (s Style) failure(r judge.Report) []string {
	t := *r.Failure
	var paragraphs []string
	// Next to a wrong number, stderr is only the learner's logging.
	if stderr := strings.TrimSpace(t.Run.Stderr); stderr != "" && t.Fault != judge.WrongNumber {
		paragraphs = append(paragraphs, s.say(ownError)+"\n"+quote(t.Run.Stderr))
	}
	paragraphs = append(paragraphs,
		s.say(found, r.Games, s.say(origins[r.Origin])),
		strings.TrimSpace(t.Game.Input()),
		s.say(expected, t.Expected)+"\n"+s.output(t.Got),
	)
	if r.CutShort {
		paragraphs = append(paragraphs, s.say(cutShort))
	}
	paragraphs = append(paragraphs, s.say(lastSeconds), s.ending(t.Game.Scenario))
	if t.Fault == judge.WrongNumber {
		paragraphs = append(paragraphs, s.diagnosis(r.Diagnosis, t.Game.Scenario)...)
	}
	if s.Offer {
		paragraphs = append(paragraphs, s.say(offer))
	}
	return paragraphs
}

// headline says in a sentence or two what the verdict means.
func (s Style) headline(r judge.Report) string {
	switch r.Verdict {
	case judge.Pass:
		return s.say(passed, r.Games, r.Seed)
	case judge.DoesNotCompile:
		return s.say(refused)
	}
	switch t := r.Failure; t.Fault {
	case judge.Flooded:
		return s.say(flooded, process.MaxOutput>>20)
	case judge.TimedOut:
		return s.say(timedOut, r.Limit.Seconds())
	case judge.Crashed:
		if t.Got == strconv.Itoa(t.Expected) {
			return s.say(crashed, t.Run.Status) + "\n" + s.say(badExit)
		}
		return s.say(crashed, t.Run.Status)
	default:
		return s.say(faults[t.Fault])
	}
}

func (s Style) output(text string) string {
	switch {
	case text == "":
		return s.say(got, s.say(nothing))
	case strings.Contains(text, "\n"):
		return strings.TrimSpace(s.say(got, "")) + "\n" + quote(text)
	default:
		return s.say(got, printable(text))
	}
}

// ending draws the last seconds of a game: three, or two where the board is large.
func (s Style) ending(game core.Scenario) string {
	last, frames := game.Run().Seconds, 3
	if game.Size() > 10 {
		frames = 2
	}
	var panels []panel
	for second := max(0, last-frames+1); second <= last; second++ {
		panels = append(panels, s.panel(s.say(atSecond, second), game.At(second)))
	}
	return arrange(panels)
}

func (s Style) diagnosis(d judge.Diagnosis, game core.Scenario) []string {
	if d.Rules == core.Official {
		return []string{s.say(undiagnosed)}
	}
	summary := s.say(diagnosed, strings.Join(d.Rules.Names(), " + "), d.Answers)
	if d.Crashes > 0 {
		summary += "\n" + s.say(excused, d.Crashes)
	}
	if d.Masked != core.Official {
		summary += "\n" + s.say(masked, d.Masked)
	}
	paragraphs := []string{summary}
	for _, misreading := range core.AllMisreadings() {
		if d.Rules&misreading != 0 {
			paragraphs = append(paragraphs, s.explain(misreading, game, d.Rules != misreading)...)
		}
	}
	return paragraphs
}

// explain shows one misreading. A game on which a pair fails may show only one of the two.
func (s Style) explain(misreading core.Rules, game core.Scenario, ofPair bool) []string {
	explanation := s.say(explanations[misreading])
	if ofPair {
		explanation = misreading.String() + ":\n" + explanation
	}
	shown := game
	if !suite.Shows(game, misreading) {
		shown = suite.WitnessOf(misreading)
	}
	d := lab.Diverge(shown, shown.Under(misreading))
	caption := s.say(parting, d.Second)
	if shown.Input() != game.Input() {
		caption = s.say(partingOn, d.Second, strings.Join(strings.Fields(shown.Input()), " "))
	}
	boards := arrange([]panel{
		s.panel(s.say(rightGame, d.OutcomeA.Seconds), d.A),
		s.panel(s.say(wrongGame, misreading, d.OutcomeB.Seconds), d.B),
	})
	return []string{explanation, caption, boards, s.say(readMore, misreading)}
}
