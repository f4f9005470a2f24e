package core

import (
	"slices"
	"strings"

	"snakelab/internal/text"
)

// variations change the game, where a misreading mistakes it. Only the stepper plays them.
type variations struct {
	start   Point
	heading Heading
	rocks   []Point // sorted by row and then column
	wrap    bool
}

var noVariations = variations{start: start}

const maxRocks = 100_000

// StartAt returns s with the snake starting on the given cell, which must hold no apple or rock.
func (s Scenario) StartAt(row, col int, heading Heading) Scenario {
	if row == 0 && col == 0 { // which Parts would take for the usual start
		return s.invalidated(checkOnBoard("the start", s.Size(), Point{}))
	}
	return s.edited(func(p *Parts) { p.Start, p.Heading = Point{row, col}, heading })
}

// Rock returns s with a rock on the given cell, which must hold no apple.
// Running into it ends the game, with the cause [HitRock].
func (s Scenario) Rock(row, col int) Scenario {
	return s.edited(func(p *Parts) {
		i, _ := slices.BinarySearchFunc(p.Rocks, Point{row, col}, byRowThenCol)
		p.Rocks = slices.Insert(p.Rocks, i, Point{row, col})
	})
}

// Wrap returns s with walls that lead to the other side of the board.
// A snake that then never dies has the cause [Endless].
func (s Scenario) Wrap() Scenario { return s.edited(func(p *Parts) { p.Wrap = true }) }

// Start returns the snake's only cell at second 0: (1,1), unless [Scenario.StartAt] has moved it.
func (s Scenario) Start() Point { return s.varied().start }

// Variations says in a phrase each what [Scenario.StartAt], [Scenario.Rock] and
// [Scenario.Wrap] have changed. It is empty for a game that the problem could pose.
func (s Scenario) Variations() []string { return new(s.varied()).phrases(text.English) }

func (v *variations) phrases(lang text.Language) (phrases []string) {
	if v.start != start || v.heading != East {
		phrases = append(phrases, lang.Say("a start at %v heading %v", v.start, v.heading))
	}
	if len(v.rocks) > 0 {
		phrases = append(phrases, text.Count(len(v.rocks), "%v rock", "%v rocks").In(lang))
	}
	if v.wrap {
		phrases = append(phrases, lang.Say("walls that wrap"))
	}
	return phrases
}

// In lists the variations in a language.
func (v *variations) In(lang text.Language) string { return strings.Join(v.phrases(lang), ", ") }

func (s *Scenario) varied() variations {
	if s.variations == nil {
		return noVariations
	}
	return *s.variations
}

func (v *variations) plain() bool {
	return v.start == start && v.heading == East && len(v.rocks) == 0 && !v.wrap
}

func (v *variations) check(n int) error {
	switch {
	case v.heading < East || v.heading > North:
		return text.Errorf("%v is none of East, South, West and North", v.heading)
	case len(v.rocks) > maxRocks:
		return text.Errorf("the number of rocks is past the limit of %d", maxRocks)
	}
	for _, rock := range v.rocks {
		if err := checkOnBoard("rock", n, rock); err != nil {
			return err
		}
		if rock == v.start {
			return text.Errorf("no rock may lie on %v: the snake starts there", rock)
		}
	}
	return checkOnBoard("the start", n, v.start)
}

func (v *variations) checkApple(n int, p Point) error {
	if p == v.start {
		return text.Errorf("no apple may lie on %v: the snake starts there", p)
	}
	if len(v.rocks) > 0 {
		if _, found := slices.BinarySearchFunc(v.rocks, p, byRowThenCol); found {
			return text.Errorf("an apple and a rock cannot share %v", p)
		}
	}
	return checkOnBoard("apple", n, p)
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
