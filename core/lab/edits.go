package lab

import (
	"slices"

	"snakelab/core"
	"snakelab/core/internal/route"
)

// A draft is the parts of a game, which need not be valid.
type draft core.Parts

// An edit is a change that Shrink tries on a draft of its own. It may well give an invalid or a larger game.
type edit func(*draft)

// editKinds begins with the kinds that remove most and cost least.
var editKinds = []func(draft) []edit{
	dropSpans(func(g *draft) *[]core.Turn { return &g.Turns }),
	dropSpans(func(g *draft) *[]core.Point { return &g.Apples }),
	dropSpans(func(g *draft) *[]core.Point { return &g.Rocks }),
	lowerSize, advanceTurns, squeeze, pullCells, reroute,
}

// A span is the items from first up to end.
type span struct{ first, end int }

// spans returns ranges of n items: the whole, its halves, and so on down to single
// items, later ones first, since what comes after the end of a game never matters.
func spans(n int) (list []span) {
	for width := n; width > 0; width /= 2 {
		for end := n; end > 0; end -= width {
			list = append(list, span{max(0, end-width), end})
		}
	}
	return list
}

// dropSpans takes spans out of one of the game's lists.
func dropSpans[T any](list func(*draft) *[]T) func(draft) []edit {
	return func(g draft) (edits []edit) {
		for _, cut := range spans(len(*list(&g))) {
			edits = append(edits, func(g *draft) { *list(g) = slices.Delete(*list(g), cut.first, cut.end) })
		}
		return edits
	}
}

func lowerSize(g draft) (edits []edit) {
	for by := g.Size - 1; by > 0; by /= 2 {
		edits = append(edits, func(g *draft) { g.crop(by) })
	}
	return edits
}

// crop takes the last rows and columns off the board.
func (g *draft) crop(by int) {
	g.Size -= by
	outside := func(p core.Point) bool { return max(p.Row, p.Col) > g.Size }
	g.Apples, g.Rocks = slices.DeleteFunc(g.Apples, outside), slices.DeleteFunc(g.Rocks, outside)
}

// leg returns how many moves lead up to turn i.
func (g *draft) leg(i int) int {
	if i == 0 {
		return g.Turns[0].Second
	}
	return g.Turns[i].Second - g.Turns[i-1].Second
}

// advance makes the turns from first on earlier by some seconds.
func (g *draft) advance(first, by int) *draft {
	for i := first; i < len(g.Turns); i++ {
		g.Turns[i].Second -= by
	}
	return g
}

// advanceTurns moves a turn earlier, with all that follow it or alone.
func advanceTurns(g draft) (edits []edit) {
	for i := range g.Turns {
		for by := g.leg(i) - 1; by > 0; by /= 2 {
			edits = append(edits, func(g *draft) { g.advance(i, by) }, func(g *draft) { g.Turns[i].Second -= by })
		}
	}
	return edits
}

// cells returns the apples, the rocks and the start.
func (g *draft) cells() (cells []*core.Point) {
	for _, list := range [][]core.Point{g.Apples, g.Rocks} {
		for i := range list {
			cells = append(cells, &list[i])
		}
	}
	return append(cells, &g.Start)
}

// pullCells moves one cell up or to the left.
func pullCells(g draft) (edits []edit) {
	for i, p := range g.cells() {
		for by := p.Row - 1; by > 0; by /= 2 {
			edits = append(edits, func(g *draft) { g.cells()[i].Row -= by })
		}
		for by := p.Col - 1; by > 0; by /= 2 {
			edits = append(edits, func(g *draft) { g.cells()[i].Col -= by })
		}
	}
	return edits
}

// squeeze cuts rows, columns or both out of the board, so that the path and the
// apples draw together and keep their shape.
func squeeze(g draft) (edits []edit) {
	lines := spans(g.Size - 1)
	for _, cut := range lines[:min(len(lines), 4*most)] {
		edits = append(edits,
			func(g *draft) { g.squeeze(cut, cut).crop(cut.end - cut.first) },
			func(g *draft) { g.squeeze(cut, span{}) },
			func(g *draft) { g.squeeze(span{}, cut) })
	}
	return edits
}

// squeeze removes spans of the moves between rows, and between columns. Move 0 leads from line 1 to line 2.
func (g *draft) squeeze(rows, cols span) *draft {
	squeezed := func(p core.Point) core.Point {
		return core.Point{Row: p.Row - max(0, min(p.Row-1, rows.end)-rows.first), Col: p.Col - max(0, min(p.Col-1, cols.end)-cols.first)}
	}
	at, heading := g.Start, g.Heading
	before, second := 0, 0
	for i, t := range g.Turns {
		next := route.Ahead(at, heading, t.Second-before)
		from, to := squeezed(at), squeezed(next)
		second += max(to.Row-from.Row, from.Row-to.Row, to.Col-from.Col, from.Col-to.Col)
		at, heading, before, g.Turns[i].Second = next, route.Turned(heading, t.Side), t.Second, second
	}
	for _, p := range g.cells() {
		*p = squeezed(*p)
	}
	return g
}

// rerouteUpTo is the most turns for which reroute, whose list grows with their square, is tried.
const rerouteUpTo = 32

// reroute changes the path and feeds the snake on its first moves. A collision needs
// a loop and a length that fit each other, so neither can shrink alone.
func reroute(g draft) (edits []edit) {
	if len(g.Turns) > rerouteUpTo {
		return nil
	}
	add := func(path edit) {
		for fewer := range min(len(g.Apples), 2) + 1 {
			edits = append(edits, func(out *draft) {
				path(out)
				out.feed(len(g.Apples) - fewer)
			})
		}
	}
	for width := len(g.Turns) - 1; width > 0; width-- {
		add(func(g *draft) { g.cut(0, width) })
		add(func(g *draft) { g.cut(0, width).mirror() })
		for first := 1; first+width <= len(g.Turns); first++ {
			add(func(g *draft) { g.cut(first, first+width) })
		}
	}
	for i := range g.Turns {
		add(func(g *draft) { g.advance(i, 1) })
		add(func(g *draft) { g.advance(i, 1).advance(i+2, 1) })
	}
	add(func(*draft) {})
	add(func(g *draft) { g.crop(1) })
	return edits
}

// cut removes turns[first:end] and the legs that lead up to them.
func (g *draft) cut(first, end int) *draft {
	g.advance(end, g.Turns[end-1].Second-g.Turns[first].Second+g.leg(first))
	g.Turns = slices.Delete(g.Turns, first, end)
	return g
}

func (g *draft) mirror() {
	for i, t := range g.Turns {
		g.Turns[i].Side = route.Opposite(t.Side)
	}
}

// feed leaves at most k apples, on the first cells that the head reaches.
func (g *draft) feed(k int) {
	bare := core.Parts(*g)
	bare.Apples, bare.Rules = nil, core.Official
	if steps, err := bare.Scenario().Steps(); err == nil {
		g.Apples = nil
		for _, step := range steps[:len(steps)-1] {
			if len(g.Apples) < k && step.Head != g.Start && !slices.Contains(g.Apples, step.Head) {
				g.Apples = append(g.Apples, step.Head)
			}
		}
	}
}
