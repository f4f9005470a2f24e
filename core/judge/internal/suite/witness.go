package suite

import (
	"slices"

	"snakelab/core"
	"snakelab/core/internal/route"
)

// Witnesses returns, smallest first, a smallest game for each misreading: one whose answer it changes.
func Witnesses() []core.Scenario { return route.Witnesses() }

// Shows reports whether the rules change the answer of a game.
func Shows(s core.Scenario, rules core.Rules) bool {
	return s.Under(rules).Run().Seconds != s.Run().Seconds
}

// WitnessOf returns the first witness of one misreading.
func WitnessOf(misreading core.Rules) core.Scenario {
	witnesses := Witnesses()
	return witnesses[slices.IndexFunc(witnesses, func(s core.Scenario) bool { return Shows(s, misreading) })]
}
