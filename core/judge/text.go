package judge

import (
	"fmt"
	"strconv"
	"strings"

	"snakelab/core"
	"snakelab/core/judge/internal/suite"
	"snakelab/core/lab"
)

// A language is English or Korean.
type language struct{ korean bool }

func (s language) say(p phrase, args ...any) string {
	if s.korean {
		return fmt.Sprintf(p.ko, args...)
	}
	return fmt.Sprintf(p.en, args...)
}

// String returns the whole report, which is safe to show in a terminal.
func (r Report) String() string { return r.Text(false) }

// Text is [Report.String], with the verdict in a terminal's colours if colour is set.
func (r Report) Text(colour bool) string {
	s := r.language
	paragraphs := []string{s.headline(r)}
	if r.Verdict == DoesNotCompile {
		paragraphs = append(paragraphs, quote(r.refusal))
	} else if r.failure != nil {
		paragraphs = append(paragraphs, s.failure(r)...)
	}
	return s.verdict(r.Verdict, colour) + ": " + strings.Join(paragraphs, "\n\n")
}

func (s language) verdict(v Verdict, colour bool) string {
	const boldRed, boldGreen, plain = "\x1b[1;31m", "\x1b[1;32m", "\x1b[0m"
	switch word := s.say(verdicts[v]); {
	case !colour:
		return word
	case v == Pass:
		return boldGreen + word + plain
	default:
		return boldRed + word + plain
	}
}

func (s language) failure(r Report) []string {
	t := *r.failure
	var paragraphs []string
	// Next to a wrong number, stderr is only the learner's logging.
	if stderr := strings.TrimSpace(t.run.Stderr); stderr != "" && t.fault != wrongNumber {
		paragraphs = append(paragraphs, s.say(ownError)+"\n"+quote(t.run.Stderr))
	}
	paragraphs = append(paragraphs,
		s.say(found, r.Games, s.say(origins[r.origin])),
		strings.TrimSpace(t.game.Input()),
		s.say(expected, t.expected)+"\n"+s.output(t.got),
	)
	if r.cutShort {
		paragraphs = append(paragraphs, s.say(cutShort))
	}
	paragraphs = append(paragraphs, s.say(lastSeconds), s.ending(t.game.Scenario))
	if t.fault == wrongNumber {
		paragraphs = append(paragraphs, s.diagnosis(r.Diagnosis, r.support, t.game.Scenario)...)
	}
	return paragraphs
}

// headline says in a sentence or two what the verdict means.
func (s language) headline(r Report) string {
	switch r.Verdict {
	case Pass:
		return s.say(passed, r.Games, r.seed)
	case DoesNotCompile:
		return s.say(refused)
	}
	switch t := r.failure; t.fault {
	case flood:
		return s.say(flooded, MaxOutput>>20)
	case hang:
		return s.say(timedOut, r.limit.Seconds())
	case crash:
		if t.got == strconv.Itoa(t.expected) {
			return s.say(crashed, t.run.Status) + "\n" + s.say(badExit)
		}
		return s.say(crashed, t.run.Status)
	default:
		return s.say(faults[t.fault])
	}
}

func (s language) output(text string) string {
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
func (s language) ending(game core.Scenario) string {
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

func (s language) diagnosis(rules core.Rules, d support, game core.Scenario) []string {
	if rules == core.Official {
		return []string{s.say(undiagnosed)}
	}
	summary := s.say(diagnosed, strings.Join(rules.Names(), " + "), d.answers)
	if d.crashes > 0 {
		summary += "\n" + s.say(excused, d.crashes)
	}
	if d.masked != core.Official {
		summary += "\n" + s.say(masked, d.masked)
	}
	paragraphs := []string{summary}
	for _, misreading := range core.AllMisreadings() {
		if rules&misreading != 0 {
			paragraphs = append(paragraphs, s.explain(misreading, game, rules != misreading)...)
		}
	}
	return paragraphs
}

// explain shows one misreading. A game on which a pair fails may show only one of the two.
func (s language) explain(misreading core.Rules, game core.Scenario, ofPair bool) []string {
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
