// Command board is the module behind the site's first page and behind "Check my solution".
// The tag lean leaves the judge out, so that the first page loads quickly.
//
// The first page keeps only a game's text. It sends that with each question, and knows none of the rules.
package main

import (
	"slices"
	"strings"

	"snakelab/core"
	"snakelab/internal/text"
)

// mostSeconds bounds the games that are stepped through, so that no input freezes the page.
const mostSeconds = 200_000

// A request is a game, with what the reader has chosen in it.
type request struct {
	Text   string
	Sample int    // if not 0, it stands in for Text
	Locale string // the page's

	Cell       core.Point // the chosen one
	Apple      bool       // add an apple on Cell, or remove it
	Turn       bool       // add a turn on Cell, flip it or remove it
	TurnSecond int        // where the head is on Cell more than once; 0 lets the board choose

	Printed string   // what the reader's own program answered
	Chosen  []string // the misreadings to draw; with none, the first that explain Printed
	Second  int      // on the slider
}

// A view is what the page shows of a game, whichever second the slider is on.
type view struct {
	Error   string   // why there is no game; the rest is then empty
	Notices []string // the lines that were skipped
	Refusal string   // why the change was not made
	Input   string   // in the problem's format
	Size    int
	Answer  int
	Ending  string

	Answers  map[string]int // of each misreading
	Suspects [][]string     // the smallest sets of misreadings that answer Printed
	Finding  string         // what Printed means

	Games   []route  // the true one, then any that is compared with it; none if the game is too long
	Chosen  []string // the misreadings of the second one
	Parting int      // the second in which the two part, or 0
	Remark  string   // where they part, or why nothing is drawn
}

func (r request) language() text.Language { return text.OfLocale(r.Locale) }

func (r request) game() (s core.Scenario, notices []string, err error) {
	if r.Sample != 0 {
		return core.Sample(r.Sample), nil, nil
	}
	reader := core.NewReader(strings.NewReader(r.Text))
	s, err = reader.Game()
	return s, reader.NoticesIn(r.language()), err
}

// show makes the request's change, and plays the game.
func show(r request) view {
	lang := r.language()
	s, notices, err := r.game()
	if err != nil {
		return view{Error: lang.Error(err)}
	}
	v, typed := view{Notices: notices}, typedApples(r.Text, s)
	if changed, refusal := r.change(s); refusal != "" {
		v.Refusal = lang.Say(refusal)
	} else {
		s = changed
	}
	outcome := s.Run()
	v.Input, v.Size = input(s, typed), s.Size()
	v.Answer, v.Ending = outcome.Seconds, lang.Say("The snake %v.", outcome.EndingIn(lang))
	v.Suspects, v.Finding = r.explain(s)
	if tooLong(s) {
		v.Remark = lang.Say("This game is too large to draw, or to play under the misreadings.")
		return v
	}
	v.Answers = map[string]int{}
	for _, rule := range core.AllMisreadings() {
		v.Answers[rule.String()] = s.Under(rule).Run().Seconds
	}
	if r.Chosen == nil && v.Suspects != nil {
		r.Chosen = v.Suspects[0]
	}
	v.Chosen = r.Chosen
	v.Games, v.Parting, v.Remark = r.compare(s)
	return v
}

// tooLong holds under any misreading too, since no leg is longer than the board.
func tooLong(s core.Scenario) bool { return s.Size() > mostSeconds/(len(s.Turns())+1) }

// change takes a turn round its three states: none, right, left.
func (r request) change(s core.Scenario) (changed core.Scenario, refusal text.Phrase) {
	switch {
	case r.Apple && r.Cell == s.Start():
		return s, "The snake starts on (1,1), so no apple can lie there."
	case r.Apple && slices.Contains(s.Apples(), r.Cell):
		return s.WithoutApple(r.Cell.Row, r.Cell.Col), ""
	case r.Apple:
		return s.Apple(r.Cell.Row, r.Cell.Col), ""
	case !r.Turn:
		return s, ""
	}
	all := visits(s, r.Cell)
	if len(all) == 0 {
		return s, "A turn goes on a cell of the route, after the start and before the end."
	}
	// With no second named it is the first visit that has a turn, or else the first.
	visit := all[max(0, slices.IndexFunc(all, func(t turn) bool { return t.Second == r.TurnSecond || r.TurnSecond == 0 && t.Letter != "" }))]
	switch visit.Letter {
	case "":
		return s.Turn(visit.Second, core.Right), ""
	case "D":
		return s.Turn(visit.Second, core.Left), ""
	}
	return s.WithoutTurn(visit.Second), ""
}
