// Command board is the module of the site's first page. The page keeps only a game's
// text: it sends that with each click, and gets back all that it has to show.
package main

import (
	"slices"
	"strings"

	"snakelab/core"
	"snakelab/core/draw"
)

// A Request is a game, with at most one change to it.
type Request struct {
	Text   string
	Sample int // if not 0, it stands in for Text
	Korean bool

	Cell   core.Point // the chosen one
	Apple  bool       // add an apple on Cell, or remove it
	Turn   bool       // add a turn on Cell, flip it or remove it
	Second int        // of that turn, where the head is on Cell more than once; 0 lets the board choose

	Printed *int // what the reader's own program answered
}

// A View is what the page shows of a game.
type View struct {
	Error   string   // why there is no game; the rest is then empty
	Notices []string // the lines that were skipped, and why a change was not made
	Input   string
	Size    int
	Answer  int
	Picture string // SVG
	Summary string

	Misreadings []Misreading
	Suspects    [][]string // the smallest sets of misreadings that answer Printed; one empty set if it is right
	Visits      []Visit    // the head's, to Cell
	OffRoute    bool       // a turn was asked for where the head never is
}

// A Misreading is what one of them answers, or 0 if the game lasts too long under it.
type Misreading struct {
	Name   string
	Answer int
}

// A Visit is a second after which the head is on a cell, with the letter of its turn, if it has one.
type Visit struct {
	Second int
	Letter string
}

func (r Request) language() draw.Language {
	if r.Korean {
		return draw.Korean
	}
	return draw.English
}

func (r Request) game() (s core.Scenario, notices []string, err error) {
	if r.Sample != 0 {
		s = core.Sample(r.Sample)
		return s, nil, s.Err()
	}
	reader := core.NewReader(strings.NewReader(r.Text))
	s, err = reader.Game()
	return s, reader.Notices(), err
}

// Show makes the request's change, and plays the game.
func Show(r Request) View {
	s, notices, err := r.game()
	if err != nil {
		return View{Error: err.Error()}
	}
	changed, onRoute := r.change(s)
	if err := changed.Err(); err != nil {
		notices = append(notices, strings.TrimPrefix(err.Error(), core.ErrInvalid.Error()+": "))
	} else {
		s = changed
	}
	picture := r.language().Route(s)
	v := View{
		Notices: notices, Input: s.Input(), Size: s.Size(), Answer: s.Run().Seconds,
		Picture: picture.SVG(), Summary: picture.Summary(), Visits: visits(s, r.Cell), OffRoute: !onRoute,
	}
	for _, rule := range core.AllMisreadings() {
		v.Misreadings = append(v.Misreadings, Misreading{rule.String(), answer(s, rule)})
	}
	if r.Printed != nil {
		v.Suspects = suspects(s, *r.Printed)
	}
	return v
}

// Replay returns the page that replays the request's game, or the reason why there is none.
func Replay(r Request) (page string, err error) {
	s, _, err := r.game()
	if err != nil {
		return "", err
	}
	return r.language().HTML(s)
}

// change takes a turn round its three states: none, right, left.
func (r Request) change(s core.Scenario) (changed core.Scenario, onRoute bool) {
	switch {
	case r.Apple && slices.Contains(s.Apples(), r.Cell):
		return s.WithoutApple(r.Cell.Row, r.Cell.Col), true
	case r.Apple:
		return s.Apple(r.Cell.Row, r.Cell.Col), true
	case !r.Turn:
		return s, true
	}
	all := visits(s, r.Cell)
	if len(all) == 0 {
		return s, false
	}
	// With no second named it is the first visit that has a turn, or else the first.
	visit := all[max(0, slices.IndexFunc(all, func(v Visit) bool { return v.Second == r.Second || r.Second == 0 && v.Letter != "" }))]
	switch visit.Letter {
	case "":
		return s.Turn(visit.Second, core.Right), true
	case "D":
		return s.Turn(visit.Second, core.Left), true
	}
	return s.WithoutTurn(visit.Second), true
}

// visits leaves out the start and the fatal second, which can have no turn.
func visits(s core.Scenario, cell core.Point) (list []Visit) {
	if cell == (core.Point{}) {
		return nil
	}
	steps, err := s.Steps()
	if err != nil { // too long to draw, so there is no route to click on
		return nil
	}
	for _, step := range steps[1 : len(steps)-1] {
		if step.Head == cell {
			list = append(list, Visit{step.Second, [...]string{core.Left: "L", core.Right: "D"}[step.Turn]})
		}
	}
	return list
}

func answer(s core.Scenario, rules core.Rules) int {
	outcome, _ := s.Under(rules).Try() // zero if it lasts too long
	return outcome.Seconds
}

// suspects tries no misreading, then each alone, then each pair.
func suspects(s core.Scenario, printed int) (found [][]string) {
	all := core.AllMisreadings()
	var pairs []core.Rules
	for i, first := range all {
		for _, second := range all[i+1:] {
			pairs = append(pairs, first|second)
		}
	}
	for _, candidates := range [][]core.Rules{{core.Official}, all, pairs} {
		for _, rules := range candidates {
			if printed > 0 && answer(s, rules) == printed {
				found = append(found, rules.Names())
			}
		}
		if found != nil {
			return found
		}
	}
	return [][]string{}
}
