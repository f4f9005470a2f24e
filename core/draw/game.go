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
	g, err := record(s)
	if err != nil {
		return l.refusal(err)
	}
	// A short game takes its time. A long one takes from 20 seconds to a minute.
	a := l.animation(g, min(0.7, min(20+float64(g.last)/500, 60)/float64(g.last)))
	title, answer := l.conclusion(g.end)
	a.heading(title, answer, l.setting(g.view))
	a.whilePlaying(func() {
		a.fill("paper", svg("M-2-2h%vv%vH-2z", a.width+4, a.height))
		a.captions()
		a.text(0, lineHeight+13, noteFont, clip(l.boardSize(s.Size())+l.under(s.Rules())+".", a.width))
	})
	a.stage()
	return a.picture(title+". "+answer, l.show(g.end))
}

// A recording is a game played to its end.
type recording struct {
	steps        []core.Step
	last         int // the last second
	trace        core.Trace
	turns, meals core.Trace // the meals are those after which the apple is gone
	start, end   core.Frame
	route        walk // the head's cell at each second but the fatal one
	view         view
}

func record(s core.Scenario) (*recording, error) {
	steps, err := s.Steps()
	if err != nil {
		return nil, err
	}
	last := len(steps) - 1
	if last > mostSeconds {
		return nil, text.Errorf(tooLong, text.NewMessage("lasts %v seconds", last), mostSeconds)
	}
	g := &recording{steps: steps, last: last, trace: s.Trace(), start: s.At(0), end: s.At(last)}
	if g.end.Over {
		steps = steps[:last]
	}
	events := len(g.trace)
	g.route = walk{make([]core.Point, len(steps)), make([]core.Heading, len(steps)-1)}
	g.route.cells[0] = steps[0].Head
	for i, step := range steps[1:] {
		g.route.cells[i+1], g.route.moves[i] = step.Head, steps[i].Heading
		if s.Rules()&core.TurnEarly != 0 {
			g.route.moves[i] = step.Heading
		}
		if g.route.crosses(i) {
			events++
		}
	}
	if events > mostEvents {
		return nil, text.Errorf(tooLong, text.NewMessage("has %v events", events), mostEvents)
	}
	for _, e := range g.trace {
		if e.Kind == core.Turned {
			g.turns = append(g.turns, e)
		} else if e.Kind == core.Ate && !slices.Contains(g.end.Apples, e.Cell) {
			g.meals = append(g.meals, e)
		}
	}
	g.view = around(g.end, 30, s.Size(), g.route.cells).fullSize()
	return g, nil
}

// stage draws the still picture, the moving one that covers it, and the timeline.
func (a animation) stage() {
	a.board(a.view, func(b board) {
		line, along := b.line(a.route)
		b.stroke("route", b.atLeast(0.1, 1.5), line)
		var rings markup
		for _, e := range a.meals {
			rings.WriteString(b.stamps(circle(b.atLeast(0.2, 2.5)), e.Cell))
		}
		b.group(`opacity=".7"`, func() { b.stroke("apple", b.atLeast(0.05, 1), rings.String()) })
		b.pieces(a.end)
		a.whilePlaying(func() { a.movingPieces(b, line, along) })
	})
	a.height += 12
	a.block(lanesHeight+rulerHeight, func() {
		s := a.lanes(a.trace, lanesHeight)
		end := float64(a.last) + moveFrom
		head := track{{0, svg("%v", s.from)}, {end, svg("%v", s.from+(s.at(1)-s.from)*end)}}
		a.whilePlaying(func() {
			a.animated(func() { a.stroke("head", 2, svg("M0 0V%d", lanesHeight)) }, a.transform("translate", glide, head))
		})
	})
}
