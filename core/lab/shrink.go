package lab

import (
	"errors"
	"slices"

	"snakelab/core"
)

// Shrink returns a small game for which keep is still true. It lowers N, drops apples
// and turns, and moves them closer and earlier, until no such change keeps the condition.
//
// keep must be true of s. It is asked only about valid games under the rules of s, only
// about games within the problem's limits if s is one, and never twice about the same.
func Shrink(s core.Scenario, keep func(core.Scenario) bool) core.Scenario {
	if err := s.Err(); err != nil {
		panic(err)
	}
	if !keep(s) {
		panic(errors.New("there is nothing to shrink: the condition is false for the game itself"))
	}
	search := shrinker{best: s, keep: keep, strict: s.StrictErr() == nil, refused: map[string]bool{}}
	for progress := true; progress; {
		progress = false
		for _, edits := range editKinds {
			progress = search.exhaust(edits) || progress
		}
	}
	return search.best
}

type shrinker struct {
	best    core.Scenario
	keep    func(core.Scenario) bool
	strict  bool
	refused map[string]bool
}

// exhaust goes once through one kind of edit, and reports whether any was kept.
// After a success it stays at the same place in the new game's list, because the
// edits before it have only just failed.
func (k *shrinker) exhaust(edits func(sketch) []edit) (progress bool) {
	list := edits(sketchOf(k.best))
	for i := 0; i < len(list); {
		if k.try(list[i]()) {
			progress, list = true, edits(sketchOf(k.best))
		} else {
			i++
		}
	}
	return progress
}

func (k *shrinker) try(candidate sketch) bool {
	s := core.New(candidate.n, candidate.apples, candidate.turns).Under(k.best.Rules())
	if s.Err() != nil || k.strict && s.StrictErr() != nil || slices.Compare(bulk(s), bulk(k.best)) >= 0 {
		return false
	}
	input := s.Input()
	if k.refused[input] || !k.keep(s) {
		k.refused[input] = true
		return false
	}
	k.best = s
	return true
}

// bulk orders games. Each kept edit lowers it, so the search ends.
func bulk(s core.Scenario) []int {
	apples, turns := s.Apples(), s.Turns()
	seconds, distance := 0, 0
	for _, t := range turns {
		seconds += t.Second
	}
	for _, p := range apples {
		distance += p.Row + p.Col
	}
	return []int{s.Size(), len(apples) + len(turns), seconds, distance}
}
