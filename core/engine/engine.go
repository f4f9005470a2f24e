// Package engine holds the simulators under comparison. They all play the
// official rule, and differ in how they answer "is this cell snake?".
//
// To get an answer, call [core.Scenario.Run], which is the engine "leap".
// The others are here to be read and measured.
package engine

import (
	"slices"
	"strings"

	"snakelab/core"
	"snakelab/internal/text"
)

// engines is the one list that the command, the tests and the benchmarks read.
// The first is the baseline of the reports.
var engines = []Engine{
	{"deque", "searches the body, cell by cell", 20_000, playDeque},
	{"mapset", "looks the cell up in a Go map", anyBoard, playMapset},
	{"bitset", "tests one bit", 20_000, playBitset},
	{"grid", "reads a board of empty, wall, apple and snake", 10_000, playGrid},
	{"stamp", "compares the second at which the head entered the cell with the tail's", 5_000, playStamp},
	{"leap", "jumps from turn to turn, and asks only where a collision is possible", anyBoard, nil},
}

// An Engine is one way to play the game. Get one from [All] or [Named].
type Engine struct {
	Name string // as in snakelab solve --engine
	Idea string // how it tells whether a cell is snake

	maxN int                               // the largest board that it holds
	play func(*game) (core.Outcome, error) // nil for leap, which is in core
}

// A Play plays one game from its start, anew on every call. It fails if the
// game lasts longer than its engine will play. Calls may be concurrent.
type Play func() (core.Outcome, error)

// All returns every engine, from the plainest to the most tuned.
func All() []Engine { return slices.Clone(engines) }

// Names returns the names of [All] the engines.
func Names() []string {
	names := make([]string, len(engines))
	for i, e := range engines {
		names[i] = e.Name
	}
	return names
}

// Named returns the engine with the given name.
func Named(name string) (Engine, error) {
	i := slices.Index(Names(), name)
	if i < 0 {
		return Engine{}, text.Errorf("no engine is named %q; the names are %s", name, strings.Join(Names(), ", "))
	}
	return engines[i], nil
}

// String returns the engine's name and idea.
func (e Engine) String() string { return e.Name + ": " + e.Idea }

// Run plays s to its end. It panics with the error that [Engine.Try] would return.
func (e Engine) Run(s core.Scenario) core.Outcome {
	outcome, err := e.Try(s)
	if err != nil {
		panic(err)
	}
	return outcome
}

// Try plays s to its end. It refuses an invalid scenario, a misreading, a variation,
// a board that the engine cannot hold and a game that it cannot finish.
func (e Engine) Try(s core.Scenario) (core.Outcome, error) {
	play, err := e.Load(s)
	if err != nil {
		return core.Outcome{}, err
	}
	return play()
}

// Load checks s and copies out its apples and turns, and does no more, so that
// a benchmark of the returned function times the game and nothing else.
func (e Engine) Load(s core.Scenario) (Play, error) {
	switch variations := s.Variations(); {
	case e.maxN == 0:
		return nil, text.Errorf("not an engine: get one from engine.All or engine.Named")
	case s.Err() != nil:
		return nil, s.Err()
	case s.Rules() != core.Official:
		return nil, text.Errorf("engine %s plays the official rule only, not %v", e.Name, s.Rules())
	case len(variations) > 0:
		return nil, text.Errorf("engine %s plays the official game only, with no variation: %s", e.Name, strings.Join(variations, ", "))
	case s.Size() > e.maxN:
		return nil, e.refuse(text.Errorf("it holds boards up to N=%d, not %d", e.maxN, s.Size()))
	case e.play == nil:
		return s.Try, nil
	}
	g := &game{n: s.Size(), apples: s.Apples(), turns: s.Turns()}
	return func() (core.Outcome, error) {
		outcome, err := e.play(g)
		if err != nil {
			err = e.refuse(err)
		}
		return outcome, err
	}, nil
}

func (e Engine) refuse(why error) error {
	return text.Errorf("too much for engine %s: %v; leap plays every game", e.Name, why)
}
