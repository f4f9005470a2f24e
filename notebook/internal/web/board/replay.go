package main

import (
	"snakelab/core"
	"snakelab/internal/text"
)

// A route is the way that a game's head takes.
type route struct {
	Title  string
	Cells  [][2]int // the row and column after each second, up to the fatal one
	Turns  []turn
	Apples []core.Point // at the start
}

// A turn is a second, with the letter of the turn that is made in it, if any.
type turn struct {
	Second int
	Letter string
}

var letters = [...]string{core.Left: "L", core.Right: "D"}

func steps(s core.Scenario) []core.Step {
	all, _ := s.Steps() // show has found it valid, and short enough
	return all
}

func newRoute(s core.Scenario, title string) route {
	r := route{Title: title, Turns: []turn{}, Apples: append([]core.Point{}, s.At(0).Apples...)}
	for _, step := range steps(s) {
		r.Cells = append(r.Cells, [2]int{step.Head.Row, step.Head.Col})
		if step.Turn != 0 {
			r.Turns = append(r.Turns, turn{step.Second, letters[step.Turn]})
		}
	}
	return r
}

// visits are the seconds after which the head is on a cell, but for the start and the fatal one, which can have no turn.
func visits(s core.Scenario, cell core.Point) []turn {
	all, list := steps(s), []turn{}
	for second := 1; second < len(all)-1; second++ {
		if all[second].Head == cell {
			list = append(list, turn{second, letters[all[second].Turn]})
		}
	}
	return list
}

// A frame is one game after the second that the slider is on.
type frame struct {
	Body, Apples []core.Point
	Heading      core.Heading
	Fatal        *core.Point
	Caption      string
}

// A moment has a frame for each of a view's games, and the head's visits to the chosen cell.
type moment struct {
	Frames []frame
	Visits []turn
}

// look plays a game that show has drawn up to the request's second.
func look(r request) moment {
	s, _, _ := r.game()
	truth := r.frame(s, r.Second)
	m := moment{[]frame{truth}, visits(s, r.Cell)}
	if r.unexplained(s) {
		m.Frames = append(m.Frames, r.printedFrame(s, truth))
	} else if r.rules() != core.Official {
		m.Frames = append(m.Frames, r.frame(s.Under(r.rules()), r.Second))
	}
	return m
}

func (r request) frame(s core.Scenario, second int) frame {
	lang, f := r.language(), s.At(second)
	drawn := frame{Body: f.Body, Apples: append([]core.Point{}, f.Apples...), Heading: f.Heading}
	switch step := steps(s)[f.Second]; {
	case f.Over:
		drawn.Fatal, drawn.Caption = &f.Outcome.Cell, lang.Say("Second %v: the snake %v.", f.Second, f.Outcome.EndingIn(lang))
	case f.Second == 0:
		drawn.Caption = lang.Say("The snake starts on (1,1).")
	default:
		move := text.Phrase("Second %v: the head enters %v, and the tail follows.")
		if step.Ate {
			move = "Second %v: the head eats the apple on %v, and the tail stays."
		}
		drawn.Caption = lang.Say(move, f.Second, step.Head)
		if step.Turn != 0 {
			drawn.Caption += " " + lang.Say(map[core.Side]text.Phrase{core.Left: "Then it turns left.", core.Right: "Then it turns right."}[step.Turn])
		}
	}
	return drawn
}

// printedFrame takes the reader's program to play the true game, until one of the two ends.
func (r request) printedFrame(s core.Scenario, truth frame) frame {
	lang, outcome := r.language(), s.Run()
	switch {
	case r.Second < min(r.printed(), outcome.Seconds):
		return truth
	case r.printed() > outcome.Seconds:
		truth.Body, truth.Fatal = append(truth.Body[1:len(truth.Body):len(truth.Body)], outcome.Cell), nil
		truth.Caption = lang.Say("Second %v: your program plays on.", outcome.Seconds)
		return truth
	}
	stopped := r.frame(s, r.printed()-1)
	stopped.Fatal, stopped.Caption = new(s.At(r.printed()).Head()), lang.Say("Second %v: your program stops.", r.printed())
	return stopped
}
