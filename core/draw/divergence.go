package draw

import (
	"cmp"
	"fmt"
	"slices"

	"snakelab/core"
	"snakelab/core/lab"
)

// Divergence draws two games side by side at the second in which they part. It
// frames the cells where the snakes or their ends differ. Of a board larger than
// 20 x 20 it draws a window around the heads, which is where games part.
func Divergence(d lab.Divergence) Picture { return inEnglish(Language.Divergence, d) }

// Divergence is [Divergence] in this language.
func (l Language) Divergence(d lab.Divergence) Picture {
	if err := cmp.Or(checkFrame(d.A), checkFrame(d.B)); err != nil {
		return l.refusal(err)
	}
	title := l.say("The games first differ in second %v", d.Second)
	marked := differences(d.A, d.B)
	switch {
	case d.Second == 0:
		title = l.say("The games never differ")
	case len(marked) == 0:
		title = l.say("The games first differ in second %v, in their answers", d.Second)
	}
	a, b := l.gamePanel("A", d.A, d.OutcomeA, marked), l.gamePanel("B", d.B, d.OutcomeB, marked)
	return l.panels(title, 230, marked, a, b).picture(fmt.Sprintf("%s. %s; %s.", title, a.title, b.title), l.show(d))
}

// gamePanel is one game's half of a divergence.
func (l Language) gamePanel(name string, f core.Frame, outcome core.Outcome, marked []core.Point) panel {
	// A tail that differs only follows from what the head has eaten, and may be too far away to show.
	const reach = 10
	near := slices.DeleteFunc(slices.Clone(marked), func(p core.Point) bool { return apart(p, f.Head()) > reach })
	v := around(f, 20, wholeBoard, near)
	title := l.say("%v: answer %v", name, outcome.Seconds)
	if outcome.Cause == core.Endless {
		title = l.say("%v: no answer", name)
	}
	notes := []string{l.say("Rule: %v.", l.rules(f.Rules)), l.state(f)[0], l.setting(v)}
	return panel{f, v.fit(min(180+5*float64(v.side), 400), 56), title, notes}
}

// differences returns the cells that hold different parts of the snake in the two
// frames, or that are fatal in just one. Apples count only once they are eaten.
func differences(a, b core.Frame) []core.Point {
	inA, inB := parts(a), parts(b)
	cells := distinct(slices.Concat(a.Body, b.Body, []core.Point{a.Outcome.Cell, b.Outcome.Cell}))
	return slices.DeleteFunc(cells, func(p core.Point) bool { return inA[p] == inB[p] })
}

func parts(f core.Frame) map[core.Point]string {
	parts := map[core.Point]string{}
	for _, p := range f.Body {
		parts[p] = "body"
	}
	parts[f.Head()] = "head"
	if f.Over {
		parts[f.Outcome.Cell] = f.Outcome.Cause.String()
	}
	return parts
}
