package core

import "fmt"

// MaxSteps is the most seconds that are played one at a time, as misreadings,
// frames, traces and pictures need. [Scenario.Run] has no such bound under the official rule.
const MaxSteps = 1_000_000

// maxGameBytes bounds the text of one game, with its title and notes.
const maxGameBytes = 16 << 20

// limits holds the checks that the builders and the reader share, so that both
// refuse the same games in the same words.
type limits struct {
	whose               string
	size, apples, turns bounds
	lastSecond          int
}

type bounds struct{ least, most int }

var (
	ourLimits     = limits{"the limit", bounds{1, 1_000_000}, bounds{0, 100_000}, bounds{0, 100_000}, 1_000_000_000_000}
	problemLimits = limits{"the problem's limit", bounds{2, 100}, bounds{0, 100}, bounds{1, 100}, 10_000}
)

func (l *limits) checkSize(n int) error { return l.check("the board size N", n, l.size) }

func (l *limits) checkAppleCount(k int) error { return l.check("the number of apples K", k, l.apples) }

func (l *limits) checkTurnCount(n int) error { return l.check("the number of turns L", n, l.turns) }

func (l *limits) check(what string, n int, b bounds) error {
	switch {
	case n < 0:
		return fmt.Errorf("%s cannot be negative", what)
	case n < b.least:
		return fmt.Errorf("%s is %d, below %s of %d", what, n, l.whose, b.least)
	case n > b.most:
		return fmt.Errorf("%s is past %s of %d", what, l.whose, b.most)
	}
	return nil
}

// checkApple checks an apple of a game without variations.
func checkApple(n int, p Point) error {
	v := variations{start: start}
	return v.checkApple(n, p)
}

// checkTurn checks t, given the second of the turn before it, or 0 for the first.
func (l *limits) checkTurn(previous int, t Turn) error {
	switch {
	case t.Side != Left && t.Side != Right:
		return fmt.Errorf("the turn at second %d is neither Left nor Right", t.Second)
	case t.Second < 1:
		return fmt.Errorf("a turn at second %d is too early: the first turn can follow second 1", t.Second)
	case t.Second > l.lastSecond:
		return fmt.Errorf("a turn's second is past %s of %d", l.whose, l.lastSecond)
	case t.Second <= previous:
		return fmt.Errorf("a turn at second %d follows one at second %d: times must increase, "+
			"because X counts from the start, not from the last turn", t.Second, previous)
	}
	return nil
}

func (l *limits) checkGame(n int, apples []Point, turns []Turn) error {
	for _, err := range []error{l.checkSize(n), l.checkAppleCount(len(apples)), l.checkTurnCount(len(turns))} {
		if err != nil {
			return err
		}
	}
	for _, p := range apples {
		if err := checkApple(n, p); err != nil {
			return err
		}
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
