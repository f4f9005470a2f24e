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
	return l.strip(s, seconds)
}

// Move draws the board before and after one second, and frames the cell that the head enters or hits.
func (l Language) Move(s core.Scenario, second int) Picture {
	seconds := []int{second - 1, second}
	if err := checkSeconds(s, seconds); err != nil {
		return l.refusal(err)
	}
	f := s.At(second)
	if f.Over {
		return l.strip(s, seconds, f.Outcome.Cell)
	}
	return l.strip(s, seconds, f.Head())
}

func (l Language) strip(s core.Scenario, seconds []int, marked ...core.Point) Picture {
	var (
		panels []panel
		names  []string
		blocks [][]string // the boards in text
		banner string
	)
	for _, second := range seconds {
		f := s.At(second)
		p := panel{f, around(f, 20, 10, nil).fit(150, 44), l.say("Second %v", f.Second), l.state(f)}
		panels, names = append(panels, p), append(names, fmt.Sprint(f.Second))
		blocks = append(blocks, slices.Concat([]string{p.title}, p.notes, f.BoardIn(text.Language(l))))
	}
	widest := text.Widest(slices.Concat(blocks...))
	for _, block := range blocks {
		block[0] = text.Pad(block[0], widest)
	}
	if s.Rules() != core.Official {
		banner = l.say("Played under %v", l.rules(s.Rules()))
	}
	summary := l.say("The board at second %v", strings.Join(names, ", ")) + l.under(s.Rules()) + "."
	return l.panels(banner, frameWidth, marked, panels...).picture(summary, text.Beside(2, text.Page, blocks...))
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

// A panel is one of several boards in a picture, with its title and notes.
type panel struct {
	frame core.Frame
	view  view
	title string
	notes []string
}

// panels fills as few rows of four as it can, evenly, with the boards in line below the longest heading.
// Each panel takes at least the given width, and has a frame under the marked cells.
func (l Language) panels(banner string, width float64, marked []core.Point, panels ...panel) *canvas {
	const gutter = 18
	rows := (len(panels) + 3) / 4
	columns := (len(panels) + rows - 1) / rows
	words, boards := 0.0, 0.0
	for _, p := range panels {
		width, boards = max(width, p.view.across()), max(boards, p.view.down())
	}
	for _, p := range panels {
		trial := l.canvas(width)
		trial.heading(p.title, p.notes...)
		words = max(words, trial.height-4)
	}
	total := float64(columns)*(width+gutter) - gutter
	c := l.canvas(total)
	if banner != "" {
		c.group(svg(bannerMark, escape(banner)), func() { c.heading(banner) })
	}
	top := c.height
	for i, p := range panels {
		c.shifted(float64(i%columns)*(width+gutter), top+float64(i/columns)*(words+boards+gutter), func() {
			c.add(partStart, width, words+boards, escape(strings.TrimSpace(p.title+". "+strings.Join(p.notes, " "))))
			c.width, c.height = width, 0
			c.heading(p.title, p.notes...)
			c.width, c.height = p.view.across(), words
			c.board(p.view, func(b board) {
				b.highlight(marked)
				b.pieces(p.frame)
			})
			c.add(partEnd)
		})
	}
	c.width, c.height = total, top+float64(rows)*(words+boards+gutter)-gutter
	return c
}

// highlight puts a framed square under each cell, a smaller one in the wall.
func (b board) highlight(cells []core.Point) {
	var d markup
	for _, p := range cells {
		side := b.atLeast(0.96, 9)
		if min(p.Row, p.Col) < 1 || max(p.Row, p.Col) > b.n {
			side = (b.rim() - 1) / b.cell
		}
		d.WriteString(b.stamps(square(side), p))
	}
	b.fill("yellow", d.String())
	b.stroke("gold", 1.5/b.cell, d.String())
}
