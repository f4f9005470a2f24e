package draw

import (
	"cmp"
	"fmt"
	"maps"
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
	panels := []panel{
		l.gamePanel("A", d.A, d.OutcomeA, marked),
		l.gamePanel("B", d.B, d.OutcomeB, marked),
	}
	const each = 230
	var c canvas
	top := c.banner(2*each, title)
	width, height := c.panels(top, each, 2, panels)
	summary := fmt.Sprintf("%s. %s; %s.", title, panels[0].title, panels[1].title)
	return c.picture(width, height, summary, l.show(d))
}

// gamePanel is one game's half of a divergence.
func (l Language) gamePanel(name string, f core.Frame, outcome core.Outcome, marked []core.Point) panel {
	// A tail that differs only follows from what the head has eaten, and may be too far away to show.
	const reach = 10
	near := slices.DeleteFunc(slices.Clone(marked), func(p core.Point) bool { return apart(p, f.Head()) > reach })
	w := around(f, leastSide(f.N, 20), wholeBoard, near)
	title := l.say("%v: answer %v", name, outcome.Seconds)
	if outcome.Cause == core.Endless {
		title = l.say("%v: no answer", name)
	}
	return panel{
		frame: f, view: w.fit(min(180+5*float64(w.side), 400), 56), marked: marked, title: title,
		notes: []string{l.say("Rule: %v.", l.rules(f.Rules)), l.state(f)[0], l.setting(w)},
	}
}

// differences returns the cells that hold different parts of the snake in the two
// frames, or that are fatal in just one. Apples count only once they are eaten.
func differences(a, b core.Frame) []core.Point {
	inA, inB := parts(a), parts(b)
	cells := slices.AppendSeq(slices.Collect(maps.Keys(inA)), maps.Keys(inB))
	slices.SortFunc(cells, byRowThenCol)
	return slices.DeleteFunc(slices.Compact(cells), func(p core.Point) bool { return inA[p] == inB[p] })
}

func byRowThenCol(p, q core.Point) int {
	return cmp.Or(cmp.Compare(p.Row, q.Row), cmp.Compare(p.Col, q.Col))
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
