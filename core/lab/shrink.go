package lab

import (
	"encoding/json"
	"slices"

	"snakelab/core"
	"snakelab/internal/progress"
	"snakelab/internal/text"
)

// Shrink returns a small game for which keep is still true. It lowers N, drops apples,
// rocks and turns, and moves them and the start closer and earlier, until no such change
// keeps the condition. Each kind of variation that s has stays: the last rock is never dropped.
//
// keep must be true of s. It is asked only about valid games under the rules of s, only
// about games within the problem's limits if s is one, and never twice about the same.
func Shrink(s core.Scenario, keep func(core.Scenario) bool) core.Scenario {
	if !keep(valid(s)) {
		panic(text.Errorf("there is nothing to shrink: the condition is false for the game itself"))
	}
	return shrink(s, keep)
}

func shrink(best core.Scenario, keep func(core.Scenario) bool) core.Scenario {
	task := progress.Start("Shrink", 0)
	defer task.End()
	strict, asked := best.StrictErr() == nil, map[string]bool{}
	isBetter := func(s core.Scenario) bool {
		task.Step()
		if s.Err() != nil || strict && outsideLimits(s) ||
			slices.Compare(measure(s), measure(best)) >= 0 || len(s.Variations()) < len(best.Variations()) {
			return false
		}
		key, _ := json.Marshal(s) // only an invalid game fails
		isNew := !asked[string(key)]
		asked[string(key)] = true
		return isNew && keep(s)
	}
	for smaller := true; smaller; {
		smaller = false
		for _, kind := range editKinds {
			// A success keeps its place in the new game's list, because the edits before it have only just failed.
			for i, edits := 0, kind(draft(best.Parts())); i < len(edits); {
				g := draft(best.Parts())
				edits[i](&g)
				if s := core.Parts(g).Scenario(); isBetter(s) {
					best, smaller, edits = s, true, kind(draft(s.Parts()))
				} else {
					i++
				}
			}
		}
	}
	return best
}

// measure orders games. Each kept edit lowers it, so the search ends.
func measure(s core.Scenario) []int {
	g := s.Parts()
	cells := slices.Concat(g.Apples, g.Rocks, []core.Point{g.Start})
	seconds, distance := 0, 0
	for _, t := range g.Turns {
		seconds += t.Second
	}
	for _, p := range cells {
		distance += p.Row + p.Col
	}
	return []int{g.Size, len(cells) + len(g.Turns), seconds, distance}
}
