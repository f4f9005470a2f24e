package trait

import (
	"fmt"

	"snakelab/core"
	"snakelab/core/internal/route"
)

// Catches names the mistakes with which every program is sure to fail a game, and all that a set of tests should catch.
func Catches(s core.Scenario) (caught, all []string) {
	p := newPlay(s, nil)
	mistake := func(name string, fails bool) {
		if all = append(all, name); fails {
			caught = append(caught, name)
		}
	}
	differs := func(other core.Scenario) bool { return other.Run().Seconds != p.last }
	// A loop that ends too soon often waits for the last turn.
	outlasts := func(second int) bool { return p.last > max(second, p.lastListed()) }

	for _, m := range core.AllMisreadings() {
		mistake(m.String(), differs(s.Under(m)))
	}
	mistake("starts heading down", differs(s.Under(core.SwapRowCol|core.SwapLeftRight)))
	mistake("starts heading left or up", true)
	mistake("never hits its body", p.bitten != nil)
	mistake("an apple's cell is not marked", p.bitten != nil && p.bitten.Ate)
	mistake("an empty cell is not marked", p.bitten != nil && !p.bitten.Ate)
	mistake("loop ends at second 100", outlasts(101))
	mistake("loop ends at second N²", outlasts(p.n*p.n+1))
	mistake("loop ends before second 10,000", outlasts(route.MaxSecond-1))
	mistake("no room for N = 100", p.reach == core.Point{Row: route.MaxSize, Col: route.MaxSize})
	mistake("no room for X = 10,000", p.lastListed() == route.MaxSecond)
	mistake("no room for 100 turns", len(p.made) == route.MaxTurns)
	mistake("no room for 101 cells of snake", p.end.Length > route.MaxApples && p.bitten != nil)
	for wall := core.RightWall; wall <= core.TopWall; wall++ {
		mistake(fmt.Sprint(wall, " is a cell too far"), p.end.Cause == wall)
	}
	for side := core.Left; side <= core.Right; side++ {
		for h := core.East; h <= core.North; h++ {
			// The turn may lead any of three ways. A snake of two cells or more that turns right round bites its neck at once.
			first := p.firstTurn(h, side)
			back := first != nil && first.Length > 1 && p.last != first.Second+1
			mistake(fmt.Sprintf("wrong turn on %s heading %v", Letters[side], h),
				back && differs(replacing(s, h, side, 0)) && differs(replacing(s, h, side, route.Opposite(side))))
		}
	}
	return caught, all
}

// replacing makes another turn, or none, wherever the snake would turn to the side from the heading.
func replacing(s core.Scenario, from core.Heading, side, other core.Side) core.Scenario {
	var turns []core.Turn
	heading := core.East
	for _, t := range s.Turns() {
		if heading == from && t.Side == side {
			t.Side = other
		}
		if t.Side != 0 {
			turns, heading = append(turns, t), route.Turned(heading, t.Side)
		}
	}
	return core.New(s.Size(), s.Apples(), turns)
}
