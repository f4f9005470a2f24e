package draw

import (
	"slices"

	"snakelab/core"
	"snakelab/internal/text"
)

// Past these limits a browser can no longer place the snake exactly, or keep it moving.
const (
	mostSeconds = 100_000
	mostEvents  = 2_000

	tooLong text.Phrase = "the game %v, and an animation holds at most %v; frames, filmstrips and timelines can still show it"
)

// Game draws the whole game as an animation that loops, above its timeline. Each
// loop opens with the last frame and the route that led to it, and that is what
// shows wherever pictures do not move. Of a board larger than 30 x 30 it draws
// the part that the snake visits. The game may have up to 100,000 seconds and
// 2,000 events, of which going through a wall is one. An endless game is shown
// until it is known to be so.
func Game(s core.Scenario) Picture { return inEnglish(Language.Game, s) }

// Game is [Game] in this language.
func (l Language) Game(s core.Scenario) Picture {
	g, err := l.record(s)
	if err != nil {
		return l.refusal(err)
	}
	// A short game takes its time. A long one takes from 20 seconds to a minute.
	last := float64(g.last())
	k := clock{g.last(), min(0.7, min(20+last/500, 60)/last)}

	var c canvas
	title := g.headline()
	notes := []string{l.answer(g.end.Outcome) + l.under(s.Rules()) + ".", l.setting(g.view.window)}
	y := c.heading(g.width(), title, notes)
	c.moving(k, func() {
		c.add(`<rect class="cover" x="-2" y="-2" width="%v" height="%v"/>`, g.width()+4, y)
		c.captions(g, k)
		c.paragraph(lineHeight, g.width(), "note", l.say("%v × %[1]v board", s.Size())+l.under(s.Rules())+".")
	})
	c.shifted(0, y, func() { c.stage(g, k) })
	return c.picture(g.width(), y+g.height(), title+". "+notes[0], l.show(g.end))
}

// A recording is a game played to its end.
type recording struct {
	Language
	steps      []core.Step
	trace      core.Trace
	start, end core.Frame
	route      walk // the head's cell at each second but the fatal one
	view       view
}

func (l Language) record(s core.Scenario) (*recording, error) {
	steps, err := s.Steps()
	if err != nil {
		return nil, err
	}
	g := &recording{Language: l, steps: steps}
	if g.last() > mostSeconds {
		return nil, text.Errorf(tooLong, text.NewMessage("lasts %v seconds", g.last()), mostSeconds)
	}
	g.trace, g.start, g.end = s.Trace(), s.At(0), s.At(g.last())
	if g.end.Over {
		steps = steps[:g.last()]
	}
	g.route = walkOf(steps, s.Rules())
	events := len(g.trace)
	for i := range g.route.moves {
		if g.route.crosses(i) {
			events++
		}
	}
	if events > mostEvents {
		return nil, text.Errorf(tooLong, text.NewMessage("has %v events", events), mostEvents)
	}
	g.view = around(g.end, leastSide(s.Size(), 30), s.Size(), g.route.cells).fullSize()
	return g, nil
}

func (g *recording) last() int       { return len(g.steps) - 1 }
func (g *recording) width() float64  { return max(g.view.width(), leastWidth+40) }
func (g *recording) height() float64 { return g.view.height() + 12 + lanesHeight + rulerHeight }

func (g *recording) headline() string {
	return g.say("Second %v: %v", g.last(), g.ending(g.end.Outcome))
}

// eaten returns the second at which each apple vanishes, if it does.
func (g *recording) eaten() (cells []core.Point, seconds []int) {
	for _, e := range g.trace {
		if e.Kind == core.Ate && !slices.Contains(g.end.Apples, e.Cell) {
			cells, seconds = append(cells, e.Cell), append(seconds, e.Second)
		}
	}
	return cells, seconds
}

// stage draws the still picture, the moving one that covers it, and the timeline.
func (c *canvas) stage(g *recording, k clock) {
	v := g.view
	c.shifted((g.width()-v.width())/2, 0, func() {
		c.board(v, func() {
			route, _ := v.line(g.route)
			c.stroke("route", v.atLeast(0.1, 1.5), route)
			cells, _ := g.eaten()
			c.rings(v, cells)
			c.pieces(v, g.end)
			c.moving(k, func() {
				c.ground(v)
				c.movingPieces(g, k)
			})
		})
	})
	c.shifted(0, v.height()+12, func() {
		s := timeScale(g.last(), g.width())
		c.lanes(g.Language, s, g.trace, lanesHeight)
		c.moving(k, func() { c.playhead(s, k) })
	})
}
