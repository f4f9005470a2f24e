package core

import (
	"cmp"
	"slices"

	"snakelab/core/internal/leap"
	"snakelab/internal/text"
)

// A change replaces one field in its own copy of the scenario, or else goes through
// Parts, so it cannot drop what it does not know of. Copies share their slices,
// to which nothing ever writes.

// Apple returns s with an apple on the given cell.
func (s Scenario) Apple(row, col int) Scenario {
	p, v := Point{row, col}, s.varied()
	i, listed := s.findApple(p)
	if listed {
		return s
	}
	if err := cmp.Or(s.Err(), v.checkApple(s.Size(), p), ourLimits.check(&ourLimits.apples, len(s.game.Apples)+1)); err != nil {
		return s.invalidated(err)
	}
	s.game.Apples = slices.Concat(s.game.Apples[:i], []leap.Cell{packCell(p)}, s.game.Apples[i:])
	return s
}

// WithoutApple returns s without the apple on the given cell, which must hold one.
func (s Scenario) WithoutApple(row, col int) Scenario {
	i, listed := s.findApple(Point{row, col})
	if !listed {
		return s.invalidated(text.Errorf("there is no apple on %v", Point{row, col}))
	}
	s.game.Apples = slices.Concat(s.game.Apples[:i], s.game.Apples[i+1:])
	return s
}

// Turn returns s with a turn after the move of the given second.
// It replaces a turn that is already listed for that second.
func (s Scenario) Turn(second int, side Side) Scenario {
	t := Turn{second, side}
	i, listed := s.findTurn(second)
	end := i
	if listed {
		end++
	}
	if err := cmp.Or(s.Err(), ourLimits.checkTurn(0, t), ourLimits.check(&ourLimits.turns, len(s.game.Turns)+1-(end-i))); err != nil {
		return s.invalidated(err)
	}
	s.game.Turns = slices.Concat(s.game.Turns[:i], []leap.Turn{packTurn(t)}, s.game.Turns[end:])
	return s
}

// WithoutTurn returns s without the turn at the given second, which must have one.
func (s Scenario) WithoutTurn(second int) Scenario {
	i, listed := s.findTurn(second)
	if !listed {
		return s.invalidated(text.Errorf("there is no turn at second %d", second))
	}
	s.game.Turns = slices.Concat(s.game.Turns[:i], s.game.Turns[i+1:])
	return s
}

// MoveTurn returns s with the turn at second from moved to second to,
// where it replaces a turn that is already listed.
func (s Scenario) MoveTurn(from, to int) Scenario {
	without := s.WithoutTurn(from)
	if without.err != nil {
		return without
	}
	i, _ := s.findTurn(from)
	return without.Turn(to, unpackTurn(s.game.Turns[i]).Side)
}

// Resize returns s on an n x n board, which must hold the apples, the rocks and the start.
func (s Scenario) Resize(n int) Scenario { return s.edited(func(p *Parts) { p.Size = n }) }

// Under returns s played by the given rules instead of its present ones.
func (s Scenario) Under(rules Rules) Scenario {
	if err := rules.Err(); err != nil {
		return s.invalidated(err)
	}
	s.rules = rules
	return s
}

// edited returns s with a change to its parts, unless s is invalid already.
func (s Scenario) edited(edit func(*Parts)) Scenario {
	if s.Err() != nil {
		return s
	}
	p := s.Parts()
	edit(&p)
	return p.Scenario()
}

// invalidated returns a scenario that is invalid for the first cause that it met.
func (s Scenario) invalidated(cause error) Scenario {
	if err := s.Err(); err != nil {
		return Scenario{err: err}
	}
	return invalid(cause)
}

func (s *Scenario) findApple(p Point) (index int, listed bool) {
	return slices.BinarySearchFunc(s.game.Apples, p, func(c leap.Cell, p Point) int { return byRowThenCol(unpackCell(c), p) })
}

func (s *Scenario) findTurn(second int) (index int, listed bool) {
	return slices.BinarySearchFunc(s.game.Turns, second, func(t leap.Turn, second int) int { return cmp.Compare(t.Second, second) })
}
