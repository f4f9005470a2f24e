package core

import (
	"cmp"
	"fmt"
	"slices"
)

// Apple returns s with an apple on the given cell.
func (s Scenario) Apple(row, col int) Scenario {
	return s.rebuilt(s.Size(), append(s.Apples(), Point{row, col}), s.Turns())
}

// WithoutApple returns s without the apple on the given cell, which must hold one.
func (s Scenario) WithoutApple(row, col int) Scenario {
	apples := s.Apples()
	i := slices.Index(apples, Point{row, col})
	if i < 0 {
		return s.spoiled(fmt.Errorf("there is no apple on %v", Point{row, col}))
	}
	return s.rebuilt(s.Size(), slices.Delete(apples, i, i+1), s.Turns())
}

// Turn returns s with a turn after the move of the given second.
// It replaces a turn that is already listed for that second.
func (s Scenario) Turn(second int, side Side) Scenario {
	turns := s.Turns()
	if i, listed := findTurn(turns, second); listed {
		turns[i].Side = side
	} else {
		turns = slices.Insert(turns, i, Turn{second, side})
	}
	return s.withTurns(turns)
}

// WithoutTurn returns s without the turn at the given second, which must have one.
func (s Scenario) WithoutTurn(second int) Scenario {
	turns := s.Turns()
	i, listed := findTurn(turns, second)
	if !listed {
		return s.spoiled(fmt.Errorf("there is no turn at second %d", second))
	}
	return s.withTurns(slices.Delete(turns, i, i+1))
}

// MoveTurn returns s with the turn at second from moved to second to,
// where it replaces a turn that is already listed.
func (s Scenario) MoveTurn(from, to int) Scenario {
	without := s.WithoutTurn(from)
	if without.err != nil {
		return without
	}
	turns := s.Turns()
	i, _ := findTurn(turns, from)
	return without.Turn(to, turns[i].Side)
}

// Resize returns s on an n x n board, which must hold all the apples.
func (s Scenario) Resize(n int) Scenario { return s.rebuilt(n, s.Apples(), s.Turns()) }

// Under returns s played by the given rules instead of its present ones.
func (s Scenario) Under(rules Rules) Scenario {
	if err := rules.Err(); err != nil {
		return s.spoiled(err)
	}
	s.rules = rules
	return s
}

// rebuilt returns another game under the rules of s, unless s is invalid already.
func (s Scenario) rebuilt(n int, apples []Point, turns []Turn) Scenario {
	if s.Err() != nil {
		return s
	}
	return New(n, apples, turns).Under(s.rules)
}

// withTurns is rebuilt for a change of turns alone. The apples are shared, since nothing writes to them.
func (s Scenario) withTurns(turns []Turn) Scenario {
	changed := s.rebuilt(s.Size(), nil, turns)
	if changed.Err() == nil {
		changed.game.Apples = s.game.Apples
	}
	return changed
}

// spoiled returns a scenario that is invalid for the first cause that it met.
func (s Scenario) spoiled(cause error) Scenario {
	if err := s.Err(); err != nil {
		return Scenario{err: err}
	}
	return invalid(cause)
}

func findTurn(turns []Turn, second int) (index int, listed bool) {
	return slices.BinarySearchFunc(turns, second, func(t Turn, second int) int { return cmp.Compare(t.Second, second) })
}
