package lab

import (
	"math"

	"snakelab/core"
	"snakelab/internal/text"
)

// A Divergence is the place where two games part.
type Divergence struct {
	Second             int        // the first in which they differ, or 0 if they never do
	A, B               core.Frame // each game after that second, or at its end
	OutcomeA, OutcomeB core.Outcome
	GameA, GameB       core.Scenario `json:"-"`
}

// Diverge finds the first second after which the two snakes lie on different cells,
// or in which their games end differently. An apple that nobody has reached is no
// difference yet, and a turn first shows in the move that follows it.
// Snakes that start on different cells differ in second 1.
// Each game must end, or show that it is endless, within [core.MaxSteps] seconds.
func Diverge(a, b core.Scenario) Divergence {
	d := Divergence{OutcomeA: a.Run(), OutcomeB: b.Run(), GameA: a, GameB: b}
	stepsA, stepsB := must(a.Steps()), must(b.Steps())
	seconds := max(len(stepsA), len(stepsB))
	stepsA, stepsB = circled(a, d.OutcomeA, stepsA, seconds+1), circled(b, d.OutcomeB, stepsB, seconds+1)
	last := min(len(stepsA), len(stepsB)) - 1
	second := 1
	if a.Start() != b.Start() {
		last = second
	}
	for second < last && stepsA[second].Head == stepsB[second].Head && stepsA[second].Length == stepsB[second].Length {
		second++
	}
	d.A, d.B = a.At(second), b.At(second)
	if a.Start() != b.Start() || second < last || len(stepsA) != len(stepsB) || d.OutcomeA != d.OutcomeB {
		d.Second = second
	}
	return d
}

// circled lengthens the steps of an endless game by repeating its last lap.
func circled(s core.Scenario, outcome core.Outcome, steps []core.Step, length int) []core.Step {
	for outcome.Cause == core.Endless && len(steps) < length {
		steps = append(steps, steps[len(steps)-s.Size()])
	}
	return steps
}

// String says where the games part, and draws both boards side by side.
func (d Divergence) String() string { return d.In(text.English) }

// In is String in a language.
func (d Divergence) In(lang text.Language) string {
	switch {
	case d.Second == 0 && d.OutcomeA.Cause == core.Endless:
		return lang.Say("the games never differ; both are endless")
	case d.Second == 0:
		return lang.Say("the games never differ; both end in %v", d.OutcomeA)
	}
	return lang.Say("the games first differ in second %v", d.Second) + "\n" +
		text.Beside(4, math.MaxInt, column(lang, "A", d.OutcomeA, d.A), column(lang, "B", d.OutcomeB, d.B))
}

// column returns one game's half of the picture, with captions short enough for two to fit a terminal.
func column(lang text.Language, name string, outcome core.Outcome, f core.Frame) []string {
	state := lang.Say("length %v, heading %v", len(f.Body), f.Heading)
	if f.Over {
		state = lang.Say("ends: %v at %v", f.Outcome.Cause, f.Outcome.Cell)
	}
	answer := lang.Say("answer %v", outcome.Seconds)
	if outcome.Cause == core.Endless {
		answer = outcome.Cause.In(lang)
	}
	return append([]string{lang.Say("%v: %v, %v", name, f.Rules, answer), state}, f.BoardIn(lang)...)
}
