package draw

import (
	"cmp"
	"maps"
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

// Route is [Route] with its summary in this language.
func (l Language) Route(s core.Scenario) Picture {
	if s.Err() == nil && s.Size() > wholeBoard {
		return l.refusal(text.Errorf("a route is drawn on a board of up to %d x %[1]d, not %d x %[2]d", wholeBoard, s.Size()))
	}
	g, err := l.record(s)
	if err != nil {
		return l.refusal(err)
	}
	v := whole(g.start).fullSize()
	var c canvas
	c.board(v, func() {
		line, _ := v.line(g.route)
		c.stroke("body", v.atLeast(0.07, 1.5), line)
		if v.detailed() {
			visited := slices.Compact(slices.SortedFunc(slices.Values(g.route.cells), byRowThenCol))
			c.stroke("body", v.atLeast(0.2, 5), v.stamps(visited, "h0"))
		}
		c.apples(v, g.start.Apples)
		c.rocks(v, g.start.Rocks)
		c.place(v, g.start.Head(), g.start.Heading, func() { c.head(v) })
		if g.end.Over {
			c.ending(v, g.end)
		}
	})
	c.turnLetters(v, g.turns())
	summary := g.headline() + ". " + l.answer(g.end.Outcome) + l.under(s.Rules()) + "."
	return c.picture(v.width(), v.height(), summary, text.Wrap(summary, text.Page)+"\n"+g.routeGrid())
}

// routeGrid draws the board in text, with an arrow in each cell for the way in which the head last left it.
func (g *recording) routeGrid() string {
	marks := map[core.Point]string{}
	for mark, cells := range map[string][]core.Point{"@": g.start.Apples, "%": g.start.Rocks} {
		for _, p := range cells {
			marks[p] = mark
		}
	}
	for _, step := range g.steps {
		marks[step.Head] = [...]string{core.East: ">", core.South: "v", core.West: "<", core.North: "^"}[step.Heading]
	}
	if g.end.Over {
		marks[g.end.Outcome.Cell] = "X"
	}
	lines := make([]string, g.start.N+2)
	for row := range lines {
		for col := range lines {
			empty := "."
			if min(row, col) == 0 || max(row, col) > g.start.N {
				empty = map[bool]string{false: "#", true: "~"}[g.start.Wrap]
			}
			lines[row] += " " + cmp.Or(marks[core.Point{Row: row, Col: col}], empty)
		}
	}
	return strings.Join(lines, "\n")
}

// turnLetters writes at the top right of each cell the letters of the turns made in it.
func (c *canvas) turnLetters(v view, turns core.Trace) {
	letters := map[core.Point]string{}
	for _, e := range turns {
		if letter := [...]string{core.Left: "L", core.Right: "D"}[e.Side]; !strings.Contains(letters[e.Cell], letter) {
			letters[e.Cell] += letter
		}
	}
	for _, p := range slices.SortedFunc(maps.Keys(letters), byRowThenCol) {
		x, y := v.pixel(p)
		aside := max(0.32*v.cell, 7)
		c.text(x+aside, y-aside+4, "letter", letters[p])
	}
}
