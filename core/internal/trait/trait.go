// Package trait knows the properties of a game on which a mistake may hang, and finds
// the simplest condition on them that sets failing games apart from passing ones.
package trait

import (
	"slices"

	"snakelab/core"
	"snakelab/internal/text"
)

// A trait is one property of a game. It is a flag, which is 0 or 1, or a measure, which has a threshold.
type trait struct {
	says func(short int) text.Message // given the highest value that falls short
	hint text.Phrase                  // where to look in a program that always fails on it
	of   func(*play) int

	toward adjuster // set for a measure
	least  int      // the lowest threshold that the hint can account for
}

// Facts are the answer of one game, and its traits.
type Facts struct {
	Seconds int
	values  []int // in the order of the table
}

// Of plays a game under its rules. The apples are in the order in which its input lists them.
func Of(s core.Scenario, apples []core.Point) Facts {
	p := newPlay(s, apples)
	facts := Facts{p.end.Seconds, make([]int, len(table))}
	for i, t := range table {
		facts.values[i] = t.of(p)
	}
	return facts
}

// A Term says that a trait has at least some value.
type Term struct {
	trait   int
	AtLeast int
}

// Value is that of the term's trait in a game.
func (t Term) Value(f Facts) int { return f.values[t.trait] }

// Holds reports whether the term is true of a game.
func (t Term) Holds(f Facts) bool { return t.Value(f) >= t.AtLeast }

// IsThreshold tells a term on a measure from one on a flag.
func (t Term) IsThreshold() bool { return table[t.trait].toward != nil }

// Toward returns edits of a game in which a threshold's measure is likely to have the given value.
func (t Term) Toward(s core.Scenario, value int) []core.Scenario {
	return slices.DeleteFunc(table[t.trait].toward(s, value), outsideLimits)
}

func outsideLimits(s core.Scenario) bool { return s.StrictErr() != nil }

func (t Term) message() text.Message { return table[t.trait].says(t.AtLeast - 1) }

// Compare orders games by their values of the term's trait.
func (t Term) Compare(a, b Facts) int { return t.Value(a) - t.Value(b) }

// A Condition is one or two terms that all hold.
type Condition []Term

// Holds reports whether the condition is true of a game.
func (c Condition) Holds(f Facts) bool { return !c.Lacks(f) }

// Lacks is the opposite of Holds.
func (c Condition) Lacks(f Facts) bool {
	return slices.ContainsFunc(c, func(t Term) bool { return !t.Holds(f) })
}

// Without returns the rest of the condition.
func (c Condition) Without(term Term) Condition {
	return slices.DeleteFunc(slices.Clone(c), func(t Term) bool { return t == term })
}

// Message puts the condition as a clause that can follow "when".
func (c Condition) Message() text.Message {
	if len(c) == 1 {
		return c[0].message()
	}
	return text.NewMessage("%s, and also %s", c[0].message(), c[1].message())
}

// Hints say where to look in a program that fails whenever the condition holds.
func (c Condition) Hints() (hints []text.Phrase) {
	for _, t := range c {
		if row := table[t.trait]; t.AtLeast >= row.least {
			hints = append(hints, row.hint)
		}
	}
	return slices.Compact(hints)
}

// Simplest returns the condition that holds for all the failing games and for the fewest
// passing ones, or nil. A threshold and a second term must each earn their place.
// It leaves out a condition on the same traits as a rejected one, and all that has a term which was rejected on its own.
func Simplest(failing, passing []Facts, rejected []Condition) (best Condition) {
	if len(failing) == 0 {
		return nil
	}
	allowed := func(c Condition) bool {
		sameTrait := func(a, b Term) bool { return a.trait == b.trait }
		return !slices.ContainsFunc(rejected, func(other Condition) bool { return slices.EqualFunc(c, other, sameTrait) })
	}
	var terms []Term
	for i := range table {
		t := Term{i, slices.MinFunc(failing, Term{trait: i}.Compare).values[i]}
		if (Condition{t}).Count(passing) < len(passing) && (!t.IsThreshold() || allowed(Condition{t})) {
			terms = append(terms, t)
		}
	}
	lowest := 0
	for i, a := range terms {
		for _, b := range terms[i:] {
			c := slices.Compact(Condition{a, b})
			if cost := (c.Count(passing) + 2) * c.weight(); allowed(c) && (best == nil || cost < lowest) {
				best, lowest = c, cost
			}
		}
	}
	return best
}

// Surest returns the flag that most failing games have, among those with which a game hardly ever passes.
// It returns nil unless at least the given number of failing games have it.
func Surest(failing, passing []Facts, least int) (best Condition) {
	most := least - 1
	for i := range table {
		c := Condition{{i, 1}}
		if n := c.Count(failing); !c[0].IsThreshold() && n > most && 20*c.Count(passing) <= n {
			best, most = c, n
		}
	}
	return best
}

// weight is 4 for a flag and 5 for a threshold, and about three times that for two terms.
func (c Condition) weight() int {
	weight := 4 * (len(c) - 1)
	for _, t := range c {
		if weight += 4; t.IsThreshold() {
			weight++
		}
	}
	return weight
}

// Count returns for how many of the games the condition holds.
func (c Condition) Count(games []Facts) (n int) {
	for _, f := range games {
		if c.Holds(f) {
			n++
		}
	}
	return n
}
