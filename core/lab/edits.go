package lab

import (
	"slices"

	"snakelab/core"
	"snakelab/core/internal/route"
)

// This file holds the changes that Shrink tries. An edit may well give an invalid
// or a larger game; Shrink passes over those.

// A draft is the parts of a game, which need not be valid. An edit changes a copy of
// it, so what the edit does not mention stays.
type draft core.Parts

// An edit is built only when its time comes, since most lists are cut short by a success.
type edit func() draft

// editKinds begins with the kinds that remove most and cost least.
var editKinds = []func(draft) []edit{dropTurns, dropApples, dropRocks, lowerSize, advanceTurns, squeeze, pullCells, reroute}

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

func dropTurns(g draft) []edit { return drop(g, func(g *draft) *[]core.Turn { return &g.Turns }) }

func dropApples(g draft) []edit { return drop(g, func(g *draft) *[]core.Point { return &g.Apples }) }

func dropRocks(g draft) []edit { return drop(g, func(g *draft) *[]core.Point { return &g.Rocks }) }

// drop takes spans out of one of the game's lists.
func drop[T any](g draft, list func(*draft) *[]T) (edits []edit) {
	whole := *list(&g)
	for _, span := range spans(len(whole)) {
		edits = append(edits, func() draft {
			out := g
			*list(&out) = slices.Concat(whole[:span[0]], whole[span[1]:])
			return out
		})
	}
	return edits
}

func lowerSize(g draft) (edits []edit) {
	for _, by := range halves(g.Size - 1) {
		edits = append(edits, func() draft { return g.cropped(g.Size - by) })
	}
	return edits
}

func (g draft) cropped(n int) draft {
	outside := func(p core.Point) bool { return max(p.Row, p.Col) > n }
	g.Size, g.Apples, g.Rocks = n, slices.DeleteFunc(slices.Clone(g.Apples), outside), slices.DeleteFunc(slices.Clone(g.Rocks), outside)
	return g
}

// mapped returns g with its apples, its rocks and its start each moved to another cell.
func (g draft) mapped(to func(core.Point) core.Point) draft {
	g.Apples, g.Rocks, g.Start = slices.Clone(g.Apples), slices.Clone(g.Rocks), to(g.Start)
	for _, cells := range [][]core.Point{g.Apples, g.Rocks} {
		for i, p := range cells {
			cells[i] = to(p)
		}
	}
	return g
}

// leg returns how many moves lead up to turn i.
func (g draft) leg(i int) int {
	if i == 0 {
		return g.Turns[0].Second
	}
	return g.Turns[i].Second - g.Turns[i-1].Second
}

// earlier returns g with turns[first:end] earlier by some seconds.
func (g draft) earlier(first, end, by int) draft {
	g.Turns = slices.Clone(g.Turns)
	for i := first; i < min(end, len(g.Turns)); i++ {
		g.Turns[i].Second -= by
	}
	return g
}

// advanceTurns moves a turn earlier, with all that follow it or alone.
func advanceTurns(g draft) (edits []edit) {
	for i := range g.Turns {
		for _, by := range halves(g.leg(i) - 1) {
			edits = append(edits,
				func() draft { return g.earlier(i, len(g.Turns), by) },
				func() draft { return g.earlier(i, i+1, by) })
		}
	}
	return edits
}

// pullCells moves one apple, one rock or the start up or to the left.
func pullCells(g draft) (edits []edit) {
	pull := func(from core.Point, rows, cols int) {
		edits = append(edits, func() draft {
			return g.mapped(func(p core.Point) core.Point {
				if p == from {
					return core.Point{Row: p.Row - rows, Col: p.Col - cols}
				}
				return p
			})
		})
	}
	for _, p := range slices.Concat(g.Apples, g.Rocks, []core.Point{g.Start}) {
		for _, by := range halves(p.Row - 1) {
			pull(p, by, 0)
		}
		for _, by := range halves(p.Col - 1) {
			pull(p, 0, by)
		}
	}
	return edits
}

// squeeze cuts rows, columns or both out of the board, so that the path and the
// apples draw together and keep their shape.
func squeeze(g draft) (edits []edit) {
	lines := spans(g.Size - 1)
	for _, span := range lines[:min(len(lines), 4*most)] {
		cut := band{span[0] + 1, span[1] + 1}
		edits = append(edits,
			func() draft { return g.squeezed(cut, cut).cropped(g.Size - (cut.last - cut.first)) },
			func() draft { return g.squeezed(cut, band{}) },
			func() draft { return g.squeezed(band{}, cut) })
	}
	return edits
}

// A band is a range of rows, or of columns, that falls together into its first.
type band struct{ first, last int }

func (b band) squeeze(i int) int { return i - max(0, min(i, b.last)-b.first) }

func (g draft) squeezed(rows, cols band) draft {
	squeeze := func(p core.Point) core.Point { return core.Point{Row: rows.squeeze(p.Row), Col: cols.squeeze(p.Col)} }
	out := g.mapped(squeeze)
	out.Turns = nil
	at, heading, second := g.Start, g.Heading, 0
	for i, t := range g.Turns {
		from := squeeze(at)
		at = route.Ahead(at, heading, g.leg(i))
		to := squeeze(at)
		second += max(to.Row-from.Row, from.Row-to.Row, to.Col-from.Col, from.Col-to.Col)
		out.Turns = append(out.Turns, core.Turn{Second: second, Side: t.Side})
		heading = route.Turned(heading, t.Side)
	}
	return out
}

// rerouteUpTo is the most turns for which reroute, whose list grows with their square, is tried.
const rerouteUpTo = 32

// reroute changes the path and feeds the snake on its first moves. A collision needs
// a loop and a length that fit each other, so neither can shrink alone.
func reroute(g draft) (edits []edit) {
	if len(g.Turns) > rerouteUpTo {
		return nil
	}
	add := func(path func() draft) {
		for fewer := range min(len(g.Apples), 2) + 1 {
			edits = append(edits, func() draft { return path().fed(len(g.Apples) - fewer) })
		}
	}
	all := len(g.Turns)
	for width := all - 1; width > 0; width-- {
		for first := 0; first+width <= all; first++ {
			add(func() draft { return g.cut(first, first+width) })
			if first == 0 {
				add(func() draft { return g.cut(0, width).mirrored() })
			}
		}
	}
	for i := range g.Turns {
		add(func() draft { return g.earlier(i, all, 1) })
		add(func() draft { return g.earlier(i, all, 1).earlier(i+2, all, 1) })
	}
	add(func() draft { return g })
	add(func() draft { return g.cropped(g.Size - 1) })
	return edits
}

// cut returns g without turns[first:end] and the legs that lead up to them.
func (g draft) cut(first, end int) draft {
	elapsed := g.Turns[end-1].Second - g.Turns[first].Second + g.leg(first)
	g = g.earlier(end, len(g.Turns), elapsed)
	g.Turns = slices.Delete(g.Turns, first, end)
	return g
}

func (g draft) mirrored() draft {
	g.Turns = slices.Clone(g.Turns)
	for i, t := range g.Turns {
		g.Turns[i].Side = route.Opposite(t.Side)
	}
	return g
}

// fed returns g with at most k apples, on the first cells that the head reaches.
func (g draft) fed(k int) draft {
	withoutApples := g
	withoutApples.Apples, withoutApples.Rules = nil, core.Official
	steps, err := core.Parts(withoutApples).Scenario().Steps()
	if err != nil {
		return g
	}
	g.Apples = nil
	for _, step := range steps[:len(steps)-1] {
		if len(g.Apples) < k && step.Head != steps[0].Head && !slices.Contains(g.Apples, step.Head) {
			g.Apples = append(g.Apples, step.Head)
		}
	}
	return g
}
