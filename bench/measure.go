package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"snakelab/core"
	"snakelab/core/engine"
)

// An Entrant is a function that answers a game or, if Func is nil, the engine of its name.
type Entrant struct {
	Name string
	Func func(core.Scenario) int `json:"-"`
}

// A Plan says what to measure.
type Plan struct {
	Entrants []Entrant // the first is the baseline
	Cases    []Case
	Rounds   int               // below 6 there are no intervals
	Progress func(line string) `json:"-"` // may be nil
}

// A Result has a row for each case and entrant, case by case.
type Result []Row

// A Row is the samples of one entrant on one case, or the reason why there are none.
type Row struct {
	Case    string
	Size    int // the largest N in the case
	Entrant string

	Plays                  int    // games played for each sample
	Seconds, Bytes, Allocs Series // a game

	Problem string // what stands in place of a time, such as "wrong answer"
	Detail  string // the problem in full, with a small game if one shows it
}

// A Series is one value a round, in the order of the rounds.
type Series []float64

// Measure checks each entrant's answers, and times those that are right. Every round takes a
// sample of each, so that a drifting machine favours none. A function that never returns is
// an error, and is left running.
//
// A function has to copy the apples and turns out of its scenario. If the plan has
// one, engines are timed doing so too; otherwise they get each game unpacked.
func (p Plan) Measure(ctx context.Context) (Result, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	if p.Progress == nil {
		p.Progress = func(string) {}
	}
	var stop atomic.Bool
	defer context.AfterFunc(ctx, func() { stop.Store(true) })()
	runners, err := p.lineUp(ctx, &stop)
	if err != nil {
		return nil, err
	}
	for round := 0; round < p.Rounds && ctx.Err() == nil; round++ {
		p.Progress(fmt.Sprintf("round %d of %d", round+1, p.Rounds))
		for heat := range slices.Chunk(runners, len(p.Entrants)) {
			for i := range heat {
				heat[(i+round)%len(heat)].sample() // they take turns to go first
			}
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result := make(Result, len(runners))
	for i, r := range runners {
		result[i] = r.Row
	}
	return result, nil
}

func (p Plan) check() error {
	if len(p.Entrants) == 0 || len(p.Cases) == 0 || p.Rounds < 1 {
		return errors.New("a plan needs an entrant, a case and a round")
	}
	for _, e := range p.Entrants {
		if _, err := engine.Named(e.Name); err != nil && e.Func == nil {
			return err
		}
	}
	leap, _ := engine.Named("leap")
	for _, c := range p.Cases {
		if len(c.Games) == 0 {
			return fmt.Errorf("case %s has no games", c.Name)
		}
		for _, s := range c.Games {
			if _, err := leap.Load(s); err != nil { // it takes every game that has an official answer
				return fmt.Errorf("case %s: %w", c.Name, err)
			}
		}
	}
	return nil
}

// lineUp returns a runner for each row of the result, ready for its first sample.
func (p Plan) lineUp(ctx context.Context, stop *atomic.Bool) (runners []*runner, err error) {
	faults := make([]fault, len(p.Entrants))
	withFunctions := false
	for i, e := range p.Entrants {
		if e.Func != nil {
			withFunctions = true
			p.Progress("checking " + e.Name)
			if faults[i], err = verify(ctx, e, p.Cases); err != nil {
				return nil, err
			}
		}
	}
	for _, c := range p.Cases {
		p.Progress("warming up on " + c.Name)
		size, want := 0, make([]int, len(c.Games))
		for i, s := range c.Games {
			size, want[i] = max(size, s.Size()), s.Run().Seconds
		}
		for i, e := range p.Entrants {
			r := &runner{Row: Row{Case: c.Name, Size: size, Entrant: e.Name}, want: want, stop: stop}
			if runners = append(runners, r); faults[i].problem != "" {
				r.retire(faults[i])
			} else if r.plays, err = e.load(c.Games, withFunctions); err != nil {
				r.retire(refusal(err))
			}
			r.warmUp()
		}
	}
	return runners, nil
}

func (e Entrant) load(games []core.Scenario, fromScenario bool) ([]engine.Play, error) {
	builtIn, _ := engine.Named(e.Name) // check has seen to it that this or Func is there
	plays := make([]engine.Play, len(games))
	for i, s := range games {
		var err error
		switch {
		case e.Func != nil:
			plays[i] = func() (core.Outcome, error) { return core.Outcome{Seconds: e.Func(s)}, nil }
		case fromScenario:
			plays[i] = func() (core.Outcome, error) { return builtIn.Try(s) }
		default:
			if plays[i], err = builtIn.Load(s); err != nil {
				return nil, err
			}
		}
	}
	return plays, nil
}
