package draw

import (
	"fmt"
	"slices"
	"strings"

	"snakelab/core"
	"snakelab/internal/text"
)

const (
	mostFrames   = 48  // in a filmstrip
	chosenFrames = 12  // when Filmstrip does the choosing
	frameWidth   = 186 // pixels, for the words above a frame
)

// Filmstrip draws the board after each of the given seconds, up to 48 of them.
// A second past the end gives the last frame. With no seconds it draws the start
// and each event, or 12 of those if there are more. Of a board larger than
// 20 x 20, each frame shows the cells around the head, unless it is the only one.
func Filmstrip(s core.Scenario, seconds ...int) Picture {
	return inEnglish(func(l Language, s core.Scenario) Picture { return l.Filmstrip(s, seconds...) }, s)
}

// Filmstrip is [Filmstrip] in this language.
func (l Language) Filmstrip(s core.Scenario, seconds ...int) Picture {
	if err := checkSeconds(s, seconds); err != nil {
		return l.refusal(err)
	}
	switch len(seconds) {
	case 0:
		seconds = keySeconds(s.Trace())
	case 1:
		return l.Frame(s.At(seconds[0]))
	}
	return l.strip(s, seconds, nil)
}

// Move draws the board before and after one second, and frames the cell that the head enters or hits.
func (l Language) Move(s core.Scenario, second int) Picture {
	seconds := []int{second - 1, second}
	if err := checkSeconds(s, seconds); err != nil {
		return l.refusal(err)
	}
	cell := s.At(second).Head()
	if f := s.At(second); f.Over {
		cell = f.Outcome.Cell
	}
	return l.strip(s, seconds, []core.Point{cell})
}

func (l Language) strip(s core.Scenario, seconds []int, marked []core.Point) Picture {
	var (
		panels []panel
		names  []string
	)
	for _, second := range seconds {
		f := s.At(second)
		panels = append(panels, panel{frame: f, view: stripView(f), marked: marked, title: l.say("Second %v", f.Second), notes: l.state(f)})
		names = append(names, fmt.Sprint(f.Second))
	}
	var c canvas
	top := 0.0
	if s.Rules() != core.Official {
		top = c.banner(float64(min(len(panels), 3))*frameWidth, l.say("Played under %v", l.rules(s.Rules())))
	}
	width, height := c.panels(top, frameWidth, stripColumns(len(panels)), panels)
	summary := l.say("The board at second %v", strings.Join(names, ", ")) + l.under(s.Rules()) + "."
	return c.picture(width, height, summary, l.stripText(panels))
}

func checkSeconds(s core.Scenario, seconds []int) error {
	switch {
	case len(seconds) > mostFrames:
		return text.Errorf("a filmstrip holds at most %d frames, not %d", mostFrames, len(seconds))
	case len(seconds) > 0 && slices.Min(seconds) < 0:
		return text.Errorf("there is no second %d: the game starts at second 0", slices.Min(seconds))
	case len(seconds) == 0 || slices.Max(seconds) > core.MaxSteps:
		_, err := s.Steps()
		return err
	}
	return s.Err()
}

// keySeconds picks evenly among the start and the events, and always takes both ends.
func keySeconds(trace core.Trace) []int {
	all := []int{0}
	for _, e := range trace {
		all = append(all, e.Second)
	}
	if all = slices.Compact(all); len(all) <= chosenFrames {
		return all
	}
	chosen := make([]int, chosenFrames)
	for i := range chosen {
		chosen[i] = all[i*(len(all)-1)/(chosenFrames-1)]
	}
	return chosen
}

func stripView(f core.Frame) view {
	side := f.N
	if side > 20 {
		side = 10
	}
	return around(f, side, side, nil).fit(150, 44)
}

// stripColumns fills as few rows of four as it can, and fills them evenly.
func stripColumns(frames int) int {
	rows := (frames + 3) / 4
	return (frames + rows - 1) / rows
}

// stripText sets the boards side by side, as many to a row as fit a terminal.
func (l Language) stripText(panels []panel) string {
	var blocks [][]string
	for _, p := range panels {
		blocks = append(blocks, slices.Concat([]string{p.title}, p.notes, p.frame.BoardIn(text.Language(l))))
	}
	widest := text.Widest(slices.Concat(blocks...))
	for _, block := range blocks {
		block[0] = text.Pad(block[0], widest)
	}
	return text.Beside(2, text.Page, blocks...)
}

// A panel is one of several boards in a picture, with its title and notes.
type panel struct {
	frame  core.Frame
	view   view
	title  string
	notes  []string
	marked []core.Point // cells to draw the eye to
}

// panels lays the panels out in rows below top, with the boards in line below the
// longest heading, and returns the size of it all.
func (c *canvas) panels(top, leastWidth float64, columns int, panels []panel) (width, bottom float64) {
	each, words, board := leastWidth, 0.0, 0.0
	for _, p := range panels {
		each, board = max(each, p.view.width()), max(board, p.view.height())
	}
	for _, p := range panels {
		words = max(words, new(canvas).heading(each, p.title, p.notes)-4)
	}
	for i, p := range panels {
		x, y := float64(i%columns)*(each+gutter), top+float64(i/columns)*(words+board+gutter)
		c.shifted(x, y, func() {
			c.part(each, words+board, p.title+". "+strings.Join(p.notes, " "), func() {
				c.heading(each, p.title, p.notes)
				c.shifted(0, words, func() {
					c.board(p.view, func() {
						c.highlight(p.view, p.marked)
						c.pieces(p.view, p.frame)
					})
				})
			})
		})
		bottom = y + words + board
	}
	return float64(min(columns, len(panels)))*(each+gutter) - gutter, bottom
}

// highlight puts a framed square under each cell, a smaller one in the wall.
func (c *canvas) highlight(v view, cells []core.Point) {
	var d canvas
	for _, p := range cells {
		side := v.atLeast(0.96, 9)
		if min(p.Row, p.Col) < 1 || max(p.Row, p.Col) > v.n {
			side = (v.rim - 1) / v.cell
		}
		if x, y := v.at(p); v.shows(p) {
			d.add("M%v %vh%[3]vv%[3]vh-%[3]vz", x-side/2, y-side/2, side)
		}
	}
	c.stroke("differs", 1.5/v.cell, &d)
}
