package draw

import (
	"cmp"
	"slices"
	"strings"

	"snakelab/core"
	"snakelab/internal/text"
)

// Route draws the whole board as it is at the start, with the way that the head takes,
// an L or a D on each turn that it makes, and the fatal cell. It has no words, so its
// size depends on the board alone. That may be up to 100 x 100, and the other limits
// are those of [Game].
//
// In its SVG group of class "cells" the unit is the cell, and (1,1) is centred on the origin.
func Route(s core.Scenario) Picture { return inEnglish(Language.Route, s) }

const letterFont font = `class="fill-ink stroke-paper" text-anchor="middle" font-size="11" font-weight="700" stroke-width="3" paint-order="stroke"`

// Route is [Route] with its summary in this language.
func (l Language) Route(s core.Scenario) Picture {
	if s.Err() == nil && s.Size() > wholeBoard {
		return l.refusal(text.Errorf("a route is drawn on a board of up to %d x %[1]d, not %d x %[2]d", wholeBoard, s.Size()))
	}
	g, err := record(s)
	if err != nil {
		return l.refusal(err)
	}
	v := whole(g.start).fullSize()
	c := l.canvas(v.across())
	b := c.board(v, func(b board) {
		line, _ := b.line(g.route)
		b.stroke("body", b.atLeast(0.07, 1.5), line)
		if b.detailed() {
			b.stroke("body", b.atLeast(0.2, 5), b.stamps("h0", distinct(g.route.cells)...))
		}
		b.things(g.start)
		b.place(g.start.Head(), g.start.Heading, b.head)
		b.fatalCell(g.end)
	})
	letters := map[core.Point]string{}
	for _, e := range g.turns {
		if letter := [...]string{core.Left: "L", core.Right: "D"}[e.Side]; !strings.Contains(letters[e.Cell], letter) {
			aside := max(0.32*v.cell, 7)
			b.label(e.Cell, aside+textWidth(letters[e.Cell]), -aside, letterFont, letter)
			letters[e.Cell] += letter
		}
	}
	title, answer := l.conclusion(g.end)
	return c.picture(title+". "+answer, text.Wrap(title+". "+answer, text.Page)+g.routeGrid())
}

// distinct returns each of the cells once, by row and then column.
func distinct(cells []core.Point) []core.Point {
	byRow := func(p, q core.Point) int { return cmp.Or(p.Row-q.Row, p.Col-q.Col) }
	return slices.Compact(slices.SortedFunc(slices.Values(cells), byRow))
}

// routeGrid draws the board in text, with an arrow in each cell for the way in which the head last left it.
func (g *recording) routeGrid() string {
	drawn := map[core.Point]byte{}
	for second, p := range g.route.cells {
		drawn[p] = ">v<^"[g.steps[second].Heading]
	}
	if g.end.Over {
		drawn[g.end.Outcome.Cell] = 'X'
	}
	var grid []byte
	atStart := g.start.Marks()
	for row := range g.start.N + 2 {
		grid = append(grid, '\n')
		for col := range g.start.N + 2 {
			p := core.Point{Row: row, Col: col}
			grid = append(grid, ' ', cmp.Or(drawn[p], atStart(p)))
		}
	}
	return string(grid)
}
