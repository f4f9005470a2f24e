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
	before, _, after := s.cutApples(Point{row, col})
	s.game.Apples = slices.Concat(before, []leap.Cell{packCell(Point{row, col})}, after)
	return s.unless(cmp.Or(new(s.setting()).checkApple(Point{row, col}), ourLimits.check(&ourLimits.apples, len(s.game.Apples))))
}

// WithoutApple returns s without the apple on the given cell, which must hold one.
func (s Scenario) WithoutApple(row, col int) Scenario {
	before, apple, after := s.cutApples(Point{row, col})
	if len(apple) == 0 {
		return s.unless(text.Errorf("there is no apple on %v", Point{row, col}))
	}
	s.game.Apples = slices.Concat(before, after)
	return s
}

// Turn returns s with a turn after the move of the given second.
// It replaces a turn that is already listed for that second.
func (s Scenario) Turn(second int, side Side) Scenario {
	before, _, after := s.cutTurns(second)
	s.game.Turns = slices.Concat(before, []leap.Turn{packTurn(Turn{second, side})}, after)
	return s.unless(cmp.Or(ourLimits.checkTurn(0, Turn{second, side}), ourLimits.check(&ourLimits.turns, len(s.game.Turns))))
}

// WithoutTurn returns s without the turn at the given second, which must have one.
func (s Scenario) WithoutTurn(second int) Scenario {
	before, turn, after := s.cutTurns(second)
	if len(turn) == 0 {
		return s.unless(text.Errorf("there is no turn at second %d", second))
	}
	s.game.Turns = slices.Concat(before, after)
	return s
}

// MoveTurn returns s with the turn at second from moved to second to,
// where it replaces a turn that is already listed.
func (s Scenario) MoveTurn(from, to int) Scenario {
	if _, turn, _ := s.cutTurns(from); len(turn) > 0 {
		return s.WithoutTurn(from).Turn(to, unpackTurn(turn[0]).Side)
	}
	return s.WithoutTurn(from) // which says that there is none
}

// Resize returns s on an n x n board, which must hold the apples, the rocks and the start.
func (s Scenario) Resize(n int) Scenario { return s.edited(func(p *Parts) { p.Size = n }) }

// Under returns s played by the given rules instead of its present ones.
func (s Scenario) Under(rules Rules) Scenario {
	if err := rules.Err(); err != nil {
		return s.unless(err)
	}
	s.rules = rules
	return s
}

// StartAt returns s with the snake starting on the given cell, which must hold no apple or rock.
func (s Scenario) StartAt(row, col int, heading Heading) Scenario {
	s = s.unless(checkOnBoard("the start", s.Size(), Point{row, col})) // Parts would take (0,0) for the usual start
	return s.edited(func(p *Parts) { p.Start, p.Heading = Point{row, col}, heading })
}

// Rock returns s with a rock on the given cell, which must hold no apple.
// Running into it ends the game, with the cause [HitRock].
func (s Scenario) Rock(row, col int) Scenario {
	return s.edited(func(p *Parts) {
		i, _ := slices.BinarySearchFunc(p.Rocks, Point{row, col}, byRowThenCol) // in order, they sort at once
		p.Rocks = slices.Insert(p.Rocks, i, Point{row, col})
	})
}

// Wrap returns s with walls that lead to the other side of the board.
// A snake that then never dies has the cause [Endless].
func (s Scenario) Wrap() Scenario { return s.edited(func(p *Parts) { p.Wrap = true }) }

// edited returns s with a change to its parts, unless s is invalid already.
func (s Scenario) edited(edit func(*Parts)) Scenario {
	if s.Err() != nil {
		return s
	}
	p := s.Parts()
	edit(&p)
	return p.Scenario()
}

// unless returns s, unless it has a fault. An invalid scenario keeps nothing but the first fault that it met.
func (s *Scenario) unless(fault error) Scenario {
	switch {
	case s.game.N == 0:
		return Scenario{err: s.Err()}
	case fault != nil:
		return invalid(fault)
	}
	return *s
}

func (s *Scenario) cutApples(p Point) (before, apple, after []leap.Cell) {
	return cutSorted(s.game.Apples, p, func(c leap.Cell, p Point) int { return byRowThenCol(unpackCell(c), p) })
}

func (s *Scenario) cutTurns(second int) (before, turn, after []leap.Turn) {
	return cutSorted(s.game.Turns, second, func(t leap.Turn, second int) int { return cmp.Compare(t.Second, second) })
}

// cutSorted cuts a list around the one element that has a key, or around the place where it would stand.
func cutSorted[E, K any](list []E, key K, compare func(E, K) int) (before, found, after []E) {
	i, listed := slices.BinarySearchFunc(list, key, compare)
	if listed {
		return list[:i], list[i : i+1], list[i+1:]
	}
	return list[:i], nil, list[i:]
}
