package lab

import (
	"slices"

	"snakelab/core"
)

// This file holds the changes that Shrink tries. An edit may well give an invalid
// or a larger game; Shrink passes over those.

// A sketch is the parts of a game, which need not be valid.
type sketch struct {
	n      int
	apples []core.Point
	turns  []core.Turn
}

func sketchOf(s core.Scenario) sketch { return sketch{s.Size(), s.Apples(), s.Turns()} }

// An edit is built only when its time comes, since most lists are cut short by a success.
type edit func() sketch

// editKinds has the bold and cheap kinds first.
var editKinds = []func(sketch) []edit{dropTurns, dropApples, lowerSize, hurryTurns, squeeze, pullApples, reroute}

// spans returns ranges of n items: the whole, its halves, and so on down to single
// items, later ones first, since what comes after the end of a game never matters.
func spans(n int) (list [][2]int) {
	for _, width := range halves(n) {
		for end := n; end > 0; end -= width {
			list = append(list, [2]int{max(0, end-width), end})
		}
	}
	return list
}

// halves returns n, n/2, n/4 and so on down to 1.
func halves(n int) (list []int) {
	for ; n > 0; n /= 2 {
		list = append(list, n)
	}
	return list
}

func dropTurns(g sketch) (edits []edit) {
	for _, span := range spans(len(g.turns)) {
		edits = append(edits, func() sketch { return sketch{g.n, g.apples, slices.Concat(g.turns[:span[0]], g.turns[span[1]:])} })
	}
	return edits
}

func dropApples(g sketch) (edits []edit) {
	for _, span := range spans(len(g.apples)) {
		edits = append(edits, func() sketch { return sketch{g.n, slices.Concat(g.apples[:span[0]], g.apples[span[1]:]), g.turns} })
	}
	return edits
}

func lowerSize(g sketch) (edits []edit) {
	for _, by := range halves(g.n - 1) {
		edits = append(edits, func() sketch { return g.cropped(g.n - by) })
	}
	return edits
}

func (g sketch) cropped(n int) sketch {
	return sketch{n, slices.DeleteFunc(slices.Clone(g.apples), func(p core.Point) bool { return max(p.Row, p.Col) > n }), g.turns}
}

// leg returns how many moves lead up to turn i.
func (g sketch) leg(i int) int {
	if i == 0 {
		return g.turns[0].Second
	}
	return g.turns[i].Second - g.turns[i-1].Second
}

// hurried returns g with turns[first:end] earlier by some seconds.
func (g sketch) hurried(first, end, by int) sketch {
	g.turns = slices.Clone(g.turns)
	for i := first; i < min(end, len(g.turns)); i++ {
		g.turns[i].Second -= by
	}
	return g
}

// hurryTurns moves a turn earlier, with all that follow it or alone.
func hurryTurns(g sketch) (edits []edit) {
	for i := range g.turns {
		for _, by := range halves(g.leg(i) - 1) {
			edits = append(edits,
				func() sketch { return g.hurried(i, len(g.turns), by) },
				func() sketch { return g.hurried(i, i+1, by) })
		}
	}
	return edits
}

func pullApples(g sketch) (edits []edit) {
	pull := func(i int, by core.Point) {
		edits = append(edits, func() sketch {
			apples := slices.Clone(g.apples)
			apples[i] = core.Point{Row: apples[i].Row - by.Row, Col: apples[i].Col - by.Col}
			return sketch{g.n, apples, g.turns}
		})
	}
	for i, p := range g.apples {
		for _, by := range halves(p.Row - 1) {
			pull(i, core.Point{Row: by})
		}
		for _, by := range halves(p.Col - 1) {
			pull(i, core.Point{Col: by})
		}
	}
	return edits
}

// squeeze cuts rows, columns or both out of the board, so that the path and the
// apples draw together and keep their shape.
func squeeze(g sketch) (edits []edit) {
	lines := spans(g.n - 1)
	for _, span := range lines[:min(len(lines), 4*most)] {
		cut := band{span[0] + 1, span[1] + 1}
		edits = append(edits,
			func() sketch { return g.squeezed(cut, cut).cropped(g.n - (cut.last - cut.first)) },
			func() sketch { return g.squeezed(cut, band{}) },
			func() sketch { return g.squeezed(band{}, cut) })
	}
	return edits
}

// A band is a range of rows, or of columns, that falls together into its first.
type band struct{ first, last int }

func (b band) squeeze(i int) int { return i - max(0, min(i, b.last)-b.first) }

func (g sketch) squeezed(rows, cols band) sketch {
	squeeze := func(p core.Point) core.Point { return core.Point{Row: rows.squeeze(p.Row), Col: cols.squeeze(p.Col)} }
	out := sketch{n: g.n}
	for _, p := range g.apples {
		out.apples = append(out.apples, squeeze(p))
	}
	at, way, second := core.Point{Row: 1, Col: 1}, core.Point{Col: 1}, 0
	for i, t := range g.turns {
		from := squeeze(at)
		at = core.Point{Row: at.Row + way.Row*g.leg(i), Col: at.Col + way.Col*g.leg(i)}
		to := squeeze(at)
		second += (to.Row-from.Row)*way.Row + (to.Col-from.Col)*way.Col
		out.turns = append(out.turns, core.Turn{Second: second, Side: t.Side})
		if way = (core.Point{Row: way.Col, Col: -way.Row}); t.Side == core.Left {
			way = core.Point{Row: -way.Row, Col: -way.Col}
		}
	}
	return out
}

// rerouteUpTo is the most turns for which reroute, whose list grows with their square, is tried.
const rerouteUpTo = 32

// reroute changes the path and feeds the snake on its first moves. A collision needs
// a loop and a length that fit each other, so neither can shrink alone.
func reroute(g sketch) (edits []edit) {
	if len(g.turns) > rerouteUpTo {
		return nil
	}
	add := func(path func() sketch) {
		for fewer := range min(len(g.apples), 2) + 1 {
			edits = append(edits, func() sketch { return path().fed(len(g.apples) - fewer) })
		}
	}
	all := len(g.turns)
	for width := all - 1; width > 0; width-- {
		for first := 0; first+width <= all; first++ {
			add(func() sketch { return g.cut(first, first+width) })
			if first == 0 {
				add(func() sketch { return g.cut(0, width).mirrored() })
			}
		}
	}
	for i := range g.turns {
		add(func() sketch { return g.hurried(i, all, 1) })
		add(func() sketch { return g.hurried(i, all, 1).hurried(i+2, all, 1) })
	}
	add(func() sketch { return g })
	add(func() sketch { return g.cropped(g.n - 1) })
	return edits
}

// cut returns g without turns[first:end] and the legs that lead up to them.
func (g sketch) cut(first, end int) sketch {
	elapsed := g.turns[end-1].Second - g.turns[first].Second + g.leg(first)
	g = g.hurried(end, len(g.turns), elapsed)
	g.turns = slices.Delete(g.turns, first, end)
	return g
}

func (g sketch) mirrored() sketch {
	g.turns = slices.Clone(g.turns)
	for i, t := range g.turns {
		g.turns[i].Side = core.Left + core.Right - t.Side
	}
	return g
}

// fed returns g with at most k apples, on the first cells that the head reaches.
func (g sketch) fed(k int) sketch {
	steps, err := core.New(g.n, nil, g.turns).Steps()
	if err != nil {
		return g
	}
	g.apples = nil
	for _, step := range steps[:len(steps)-1] {
		if len(g.apples) < k && step.Head != steps[0].Head && !slices.Contains(g.apples, step.Head) {
			g.apples = append(g.apples, step.Head)
		}
	}
	return g
}
