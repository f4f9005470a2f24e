// Package core plays the Snake problem (Baekjoon 3190).
//
// The board has N x N cells inside a wall, and rows and columns count from 1.
// A snake one cell long starts at (1,1), heading right. In each second:
//
//  1. The head moves one cell. If that cell is wall or snake, the tail's cell
//     included, the game ends, and this second is the answer.
//  2. If the cell holds an apple, the apple is gone and the tail stays.
//     Otherwise the tail leaves its cell.
//  3. If a turn is listed for this second, the snake turns.
//
// A [Scenario] is a board with its apples and turns. It comes from [Sample],
// [Board], [New], [Parse] or [Load], and each change to it returns a copy.
// A misreading ([Scenario.Under]) mistakes the game, and a variation
// ([Scenario.StartAt], [Scenario.Rock], [Scenario.Wrap]) changes it.
//
// Changes chain, so they return no error: a bad one makes the scenario invalid,
// and [Scenario.Err] says why. An invalid scenario never yields a number.
// [Scenario.Try] and [Scenario.Steps] return the error, and [Scenario.Run],
// [Scenario.At] and [Scenario.Trace] panic with it.
package core

import (
	"cmp"
	"fmt"
	"strings"

	"snakelab/core/internal/leap"
	"snakelab/internal/text"
)

// A Scenario is a board with its apples, its turns, any variations and the rules to play by.
// It is immutable, and safe to use from many goroutines.
type Scenario struct {
	game   leap.Game // zero if it is invalid
	rules  Rules
	varied *Parts // its setting, or nil if it has no variation
	err    error  // once set, every change keeps it
}

// New returns an n x n board with the given apples and turns. The turns' seconds
// must increase. A cell that is listed twice holds one apple.
func New(n int, apples []Point, turns []Turn) Scenario {
	return Parts{Size: n, Apples: apples, Turns: turns}.Scenario()
}

// ErrInvalid is wrapped by the error of every invalid scenario.
var ErrInvalid = text.Errorf("invalid scenario")

func invalid(cause error) Scenario { return Scenario{err: fmt.Errorf("%w: %w", ErrInvalid, cause)} }

// Board returns an n x n board with no apples and no turns.
func Board(n int) Scenario { return New(n, nil, nil) }

// Sample returns the problem's sample 1, 2 or 3. Their answers are 9, 21 and 13.
func Sample(i int) Scenario {
	hook := []Turn{{8, Right}, {10, Right}, {11, Right}, {13, Left}}
	switch i {
	case 1:
		return New(6, []Point{{3, 4}, {2, 5}, {5, 3}}, []Turn{{3, Right}, {15, Left}, {17, Right}})
	case 2:
		return New(10, []Point{{1, 2}, {1, 3}, {1, 4}, {1, 5}}, hook)
	case 3:
		return New(10, []Point{{1, 5}, {1, 3}, {1, 2}, {1, 6}, {1, 7}}, hook)
	}
	return invalid(text.Errorf("there is no sample %d: the samples are 1, 2 and 3", i))
}

var errZeroScenario = invalid(text.Errorf("it has no board; start from Board, Sample, New, Parse or Load")).err

// Err reports why s is invalid, or nil.
func (s Scenario) Err() error {
	if s.err == nil && s.game.N == 0 {
		return errZeroScenario
	}
	return s.err
}

// StrictErr reports why s is invalid or outside the problem's own limits, or nil.
// Those are N from 2 to 100, up to 100 apples, 1 to 100 turns by second 10,000, and no variation.
func (s Scenario) StrictErr() error {
	l, turns := &problemLimits, s.game.Turns
	err := cmp.Or(s.inputErr(), l.check(&l.size, s.Size()), l.check(&l.apples, len(s.game.Apples)), l.check(&l.turns, len(turns)))
	if err != nil {
		return err
	}
	return l.checkTurn(0, unpackTurn(turns[len(turns)-1]))
}

// Size returns N, the number of rows and of columns. It is 0 if s is invalid.
func (s Scenario) Size() int { return s.game.N }

// Rules returns the rules that s is played by.
func (s Scenario) Rules() Rules { return s.rules }

// Apples returns a copy of the apples, sorted by row and then column.
func (s Scenario) Apples() []Point {
	apples := make([]Point, len(s.game.Apples))
	for i, c := range s.game.Apples {
		apples[i] = unpackCell(c)
	}
	return apples
}

// Turns returns a copy of the turns, earliest first.
func (s Scenario) Turns() []Turn {
	turns := make([]Turn, len(s.game.Turns))
	for i, t := range s.game.Turns {
		turns[i] = unpackTurn(t)
	}
	return turns
}

// inputErr reports why s cannot be written in the problem's input format, or nil.
func (s Scenario) inputErr() error {
	if s.varied != nil {
		return text.Errorf("the problem's input format has no place for %v", variations(*s.varied))
	}
	return s.Err()
}

// Input returns s in the problem's input format, which has no place for the rules.
// It panics if s is invalid or has a variation. To store any game whole, use encoding/json.
func (s Scenario) Input() string {
	if err := s.inputErr(); err != nil {
		panic(err)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%d\n%d\n", s.Size(), len(s.game.Apples))
	for _, p := range s.game.Apples {
		fmt.Fprintf(&b, "%d %d\n", p.Row, p.Col)
	}
	fmt.Fprintln(&b, len(s.game.Turns))
	for _, t := range s.Turns() {
		fmt.Fprintln(&b, t)
	}
	return b.String()
}

// turnsShown is how many turns a scenario's text lists.
const turnsShown = 12

// String describes s and draws its board at the start, or says why s is invalid.
func (s Scenario) String() string { return s.In(text.English) }

// In is String in a language.
func (s Scenario) In(lang text.Language) string {
	if err := s.Err(); err != nil {
		return lang.Error(err)
	}
	turns := s.Turns()
	summary := lang.Say("%v x %[1]v board, %v, %v", s.Size(), appleCount(len(s.game.Apples)), turnCount(len(turns)))
	separator := ": "
	for _, t := range turns[:min(len(turns), turnsShown)] {
		summary, separator = summary+separator+t.String(), ", "
	}
	if len(turns) > turnsShown {
		summary += ", ..."
	}
	if s.varied != nil {
		summary += lang.Say("; with %v", variations(*s.varied))
	}
	if s.rules != Official {
		summary += lang.Say("; under %v", s.rules)
	}
	return summary + "\n" + strings.Join(s.At(0).BoardIn(lang), "\n")
}
