package core

import (
	"cmp"
	"slices"

	"snakelab/internal/text"
)

// MaxSteps is the most seconds that are played one at a time, as misreadings,
// frames, traces and pictures need. [Scenario.Run] has no such bound under the official rule.
const MaxSteps = 1_000_000

// maxGameBytes bounds the text of one game, with its title and notes.
const maxGameBytes = 16 << 20

const maxRocks = 100_000

// limits holds the checks that the builders and the reader share, so that both
// refuse the same games in the same words.
type limits struct {
	whose               text.Phrase
	size, apples, turns bounds
	lastSecond          int
}

type bounds struct {
	what        text.Phrase
	least, most int
}

const (
	boardSize      text.Phrase = "the board size N"
	numberOfApples text.Phrase = "the number of apples K"
	numberOfTurns  text.Phrase = "the number of turns L"
)

var (
	ourLimits     = limits{"the limit", bounds{boardSize, 1, 1_000_000}, bounds{numberOfApples, 0, 100_000}, bounds{numberOfTurns, 0, 100_000}, 1e12}
	problemLimits = limits{"the problem's limit", bounds{boardSize, 2, 100}, bounds{numberOfApples, 0, 100}, bounds{numberOfTurns, 1, 100}, 10_000}
)

func (l *limits) check(b *bounds, n int) error {
	switch {
	case n < 0:
		return text.Errorf("%s cannot be negative", b.what)
	case n < b.least:
		return text.Errorf("%s is %d, below %s of %d", b.what, n, l.whose, b.least)
	case n > b.most:
		return text.Errorf("%s is past %s of %d", b.what, l.whose, b.most)
	}
	return nil
}

// checkTurn checks t, given the second of the turn before it, or 0 for the first.
func (l *limits) checkTurn(previous int, t Turn) error {
	switch {
	case t.Side != Left && t.Side != Right:
		return text.Errorf("the turn at second %d is neither Left nor Right", t.Second)
	case t.Second < 1:
		return text.Errorf("a turn at second %d is too early: the first turn can follow second 1", t.Second)
	case t.Second > l.lastSecond:
		return text.Errorf("a turn's second is past %s of %d", l.whose, l.lastSecond)
	case t.Second <= previous:
		return text.Errorf("a turn at second %d follows one at second %d: times must increase, "+
			"because X counts from the start, not from the last turn", t.Second, previous)
	}
	return nil
}

func (l *limits) checkGame(n, apples int, turns []Turn) error {
	if err := cmp.Or(l.check(&l.size, n), l.check(&l.apples, apples), l.check(&l.turns, len(turns))); err != nil {
		return err
	}
	previous := 0
	for _, t := range turns {
		if err := l.checkTurn(previous, t); err != nil {
			return err
		}
		previous = t.Second
	}
	return nil
}

func (p *Parts) checkVariations() error {
	switch {
	case p.Heading < East || p.Heading > North:
		return text.Errorf("%v is none of East, South, West and North", p.Heading)
	case len(p.Rocks) > maxRocks:
		return text.Errorf("the number of rocks is past the limit of %d", maxRocks)
	}
	for _, rock := range p.Rocks {
		if err := p.checkCell("rock", rock); err != nil {
			return err
		}
	}
	return checkOnBoard("the start", p.Size, p.Start)
}

// checkApple needs the rocks in order.
func (p *Parts) checkApple(apple Point) error {
	if len(p.Rocks) > 0 {
		if _, found := slices.BinarySearchFunc(p.Rocks, apple, byRowThenCol); found {
			return text.Errorf("an apple and a rock cannot share %v", apple)
		}
	}
	return p.checkCell("apple", apple)
}

func (p *Parts) checkCell(what text.Phrase, cell Point) error {
	if cell == p.Start {
		return text.Errorf("no %s may lie on %v: the snake starts there", what, cell)
	}
	return checkOnBoard(what, p.Size, cell)
}

func checkOnBoard(what text.Phrase, n int, p Point) error {
	switch {
	case p.Row < 1 || p.Col < 1:
		return text.Errorf("%s %v is outside the board: rows and columns count from 1", what, p)
	case p.Row > n || p.Col > n:
		return text.Errorf("%s %v is outside the %d x %[3]d board", what, p, n)
	}
	return nil
}
