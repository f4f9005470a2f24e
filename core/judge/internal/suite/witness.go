package suite

import (
	"slices"

	"snakelab/core"
)

// Witnesses returns, smallest first, a smallest game for each misreading: one whose answer it changes.
func Witnesses() []core.Scenario {
	return []core.Scenario{
		on(2).move(1).right(0).scenario(),                                 // any mistake of timing, or of side
		on(2).move(1).right(1, 0).scenario(),                              // turn-gaps
		on(2).move(1).right(1, 1, 1).eat(1, 3).scenario(),                 // the tail, the start, zero-based
		on(2).move(1).right(1, 1, 1, 1, 1).eat(1, 1).eat(3, 1).scenario(), // apples-stay
		on(3).move(2).right(1, 1, 1).eat(1, 2).eat(4, 1).scenario(),       // swap-row-col
	}
}

// Shows reports whether the rules change the answer of a game.
func Shows(s core.Scenario, rules core.Rules) bool {
	return s.Under(rules).Run().Seconds != s.Run().Seconds
}

// WitnessOf returns the first witness of one misreading.
func WitnessOf(misreading core.Rules) core.Scenario {
	witnesses := Witnesses()
	return witnesses[slices.IndexFunc(witnesses, func(s core.Scenario) bool { return Shows(s, misreading) })]
}
