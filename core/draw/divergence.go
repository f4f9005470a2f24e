package draw

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"snakelab/core"
	"snakelab/core/lab"
)

// Divergence draws two games side by side at the second in which they part. It
// frames the cells where the snakes or their ends differ. Of a board larger than
// 20 x 20 it draws a window around the heads, which is where games part.
func Divergence(d lab.Divergence) Picture {
	if err := cmp.Or(checkFrame(d.A), checkFrame(d.B)); err != nil {
		return refusal(err)
	}
	title := fmt.Sprintf("The games first differ in second %d", d.Second)
	marked := differences(d.A, d.B)
	switch {
	case d.Second == 0:
		title = "The games never differ"
	case len(marked) == 0:
		title += ", in their answers"
	}
	panels := []panel{
		half("A", d.A, d.OutcomeA, marked),
		half("B", d.B, d.OutcomeB, marked),
	}
	const each = 230
	var c canvas
	top := c.heading(2*each, title, nil)
	width, height := c.panels(top, each, 2, panels)
	summary := fmt.Sprintf("%s. %s; %s.", title, panels[0].title, panels[1].title)
	return c.picture(width, height, summary, d.String())
}

func half(name string, f core.Frame, outcome core.Outcome, marked []core.Point) panel {
	// A tail that differs only follows from what the head has eaten, and may be too far away to show.
	const reach = 10
	head := headOf(f)
	near := slices.DeleteFunc(slices.Clone(marked), func(p core.Point) bool {
		return max(p.Row-head.Row, head.Row-p.Row, p.Col-head.Col, head.Col-p.Col) > reach
	})
	w := around(f.N, leastSide(f.N, 20), wholeBoard, head, near)
	names := cmp.Or(strings.Join(f.Rules.Names(), ", "), "official")
	return panel{
		frame: f, view: w.fit(min(180+5*float64(w.side), 400), 56), marked: marked,
		title: fmt.Sprintf("%s: answer %d", name, outcome.Seconds),
		notes: []string{"Rule: " + names + ".", state(f)[0], w.extent()},
	}
}

// differences returns the cells that hold different parts of the snake in the two
// frames, or that are fatal in just one. Apples count only once they are eaten.
func differences(a, b core.Frame) []core.Point {
	inA, inB := parts(a), parts(b)
	differing := map[core.Point]bool{}
	for _, in := range []map[core.Point]string{inA, inB} {
		for p := range in {
			if inA[p] != inB[p] {
				differing[p] = true
			}
		}
	}
	return slices.SortedFunc(maps.Keys(differing), func(p, q core.Point) int {
		return cmp.Or(cmp.Compare(p.Row, q.Row), cmp.Compare(p.Col, q.Col))
	})
}

func parts(f core.Frame) map[core.Point]string {
	parts := map[core.Point]string{}
	for _, p := range f.Body {
		parts[p] = "body"
	}
	parts[headOf(f)] = "head"
	if f.Over {
		parts[f.Outcome.Cell] = f.Outcome.Cause.String()
	}
	return parts
}
