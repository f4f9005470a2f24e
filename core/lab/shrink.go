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
	if err := s.Err(); err != nil {
		panic(err)
	}
	if !keep(s) {
		panic(text.Errorf("there is nothing to shrink: the condition is false for the game itself"))
	}
	return shrink(s, keep)
}

func shrink(s core.Scenario, keep func(core.Scenario) bool) core.Scenario {
	search := shrinker{best: s, keep: keep, strict: s.StrictErr() == nil, refused: map[string]bool{}, task: progress.Start("Shrink", 0)}
	defer search.task.End()
	for smaller := true; smaller; {
		smaller = false
		for _, edits := range editKinds {
			smaller = search.exhaust(edits) || smaller
		}
	}
	return search.best
}

type shrinker struct {
	best    core.Scenario
	keep    func(core.Scenario) bool
	strict  bool
	refused map[string]bool
	task    *progress.Task
}

// exhaust goes once through one kind of edit, and reports whether any was kept.
// After a success it stays at the same place in the new game's list, because the
// edits before it have only just failed.
func (k *shrinker) exhaust(edits func(draft) []edit) (smaller bool) {
	list := edits(draftOf(k.best))
	for i := 0; i < len(list); {
		if k.try(list[i]()) {
			smaller, list = true, edits(draftOf(k.best))
		} else {
			i++
		}
	}
	return smaller
}

func (k *shrinker) try(candidate draft) bool {
	k.task.Step()
	s := core.Parts(candidate).Scenario()
	if s.Err() != nil || k.strict && s.StrictErr() != nil || slices.Compare(measure(s), measure(k.best)) >= 0 {
		return false
	}
	if len(s.Variations()) < len(k.best.Variations()) {
		return false
	}
	key, _ := json.Marshal(s) // only an invalid game fails
	if k.refused[string(key)] || !k.keep(s) {
		k.refused[string(key)] = true
		return false
	}
	k.best = s
	return true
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
