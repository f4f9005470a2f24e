package trait

import (
	"fmt"
	"slices"

	"snakelab/core"
	"snakelab/core/internal/route"
)

// A mistake is one that a set of tests should catch. A game catches it only if every program with that mistake fails the game.
type mistake struct {
	name     string
	caughtBy func(core.Scenario, *play) bool
}

func mistakes() (all []mistake) {
	misread := func(name string, rules core.Rules) mistake {
		return mistake{name, func(s core.Scenario, p *play) bool { return s.Under(rules).Run().Seconds != p.last }}
	}
	when := func(name string, is func(*play) bool) mistake {
		return mistake{name, func(_ core.Scenario, p *play) bool { return is(p) }}
	}
	// A loop that ends too soon often waits for the last turn.
	outlasts := func(p *play, second int) bool { return p.last > max(second, p.lastListed()) }
	for _, m := range core.AllMisreadings() {
		all = append(all, misread(m.String(), m))
	}
	all = append(all,
		misread("starts heading down", core.SwapRowCol|core.SwapLeftRight),
		when("starts heading left or up", func(*play) bool { return true }),
		when("never hits its body", func(p *play) bool { return p.endsOn(core.Body) }),
		when("an apple's cell is not marked", func(p *play) bool { step, ok := p.bitten(); return ok && step.Ate }),
		when("an empty cell is not marked", func(p *play) bool { step, ok := p.bitten(); return ok && !step.Ate }),
		when("loop ends at second 100", func(p *play) bool { return outlasts(p, 101) }),
		when("loop ends at second N²", func(p *play) bool { return outlasts(p, p.n*p.n+1) }),
		when("loop ends before second 10,000", func(p *play) bool { return outlasts(p, route.MaxSecond-1) }),
		when("no room for N = 100", func(p *play) bool { return p.reach() == core.Point{Row: route.MaxSize, Col: route.MaxSize} }),
		when("no room for X = 10,000", func(p *play) bool { return p.lastListed() == route.MaxSecond }),
		when("no room for 100 turns", func(p *play) bool { return len(p.made) == route.MaxTurns }),
		when("no room for 101 cells of snake", func(p *play) bool { return p.end.Length > route.MaxApples && p.endsOn(core.Body) }),
	)
	for h := core.East; h <= core.North; h++ {
		wall := core.RightWall + core.Cause(h)
		all = append(all, when(fmt.Sprint(wall, " is a cell too far"), func(p *play) bool { return p.endsOn(wall) }))
	}
	for i, letter := range []string{"L", "D"} {
		for h := core.East; h <= core.North; h++ {
			all = append(all, mistake{fmt.Sprintf("wrong turn on %s heading %v", letter, h), wrongEntry(h, core.Left+core.Side(i))})
		}
	}
	return all
}

// wrongEntry is one entry of the table of turns that holds any of the three other headings.
func wrongEntry(from core.Heading, side core.Side) func(core.Scenario, *play) bool {
	return func(s core.Scenario, p *play) bool {
		i := slices.IndexFunc(p.made, func(t turn) bool { return t.from == from && t.letter == side })
		if i < 0 {
			return false
		}
		// A snake of two cells or more that turns right round bites its neck at once.
		first := p.alive[p.made[i].second]
		return first.Length > 1 && p.last != first.Second+1 &&
			replacing(s, from, side, 0).Run().Seconds != p.last && replacing(s, from, side, core.Left+core.Right-side).Run().Seconds != p.last
	}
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

// Mistakes names all that [Catches] knows of.
func Mistakes() (names []string) {
	for _, m := range mistakes() {
		names = append(names, m.name)
	}
	return names
}

// Catches names the mistakes with which a program is sure to fail the game.
func Catches(s core.Scenario) (names []string) {
	p := newPlay(s, nil)
	for _, m := range mistakes() {
		if m.caughtBy(s, p) {
			names = append(names, m.name)
		}
	}
	return names
}
