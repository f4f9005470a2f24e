package bench

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"snakelab/core"
	"snakelab/core/engine"
	"snakelab/internal/text"
)

// An Entrant is a function that answers a game or, with none, the engine of its name.
type Entrant struct {
	Name string
	Func func(core.Scenario) int `json:"-"`

	// Copies, in place of Func, are one function compiled several times. They play in turn: see [Padding].
	Copies []func(core.Scenario) int `json:"-"`

	// Timer, in place of Func, is another program that plays, checks and times count
	// games of a case. It starts at game first, and goes round when it reaches the last.
	Timer func(c Case, first, count int) (time.Duration, error) `json:"-"`
}

func (e Entrant) functions() []func(core.Scenario) int {
	if e.Func != nil && len(e.Copies) == 0 {
		return []func(core.Scenario) int{e.Func}
	}
	return e.Copies
}

func (e Entrant) isFunction() bool { return len(e.functions()) > 0 }

// A Plan says what to measure.
type Plan struct {
	Entrants []Entrant // the first is the baseline
	Cases    []Case
	Rounds   int // an interval takes two
	Language text.Language
	Progress func(line string) `json:"-"` // may be nil
}

// A Result has a row for each case and entrant, case by case.
type Result []Row

// Where returns the rows for which keep is true.
func (r Result) Where(keep func(Row) bool) Result {
	return slices.DeleteFunc(slices.Clone(r), func(row Row) bool { return !keep(row) })
}

// A Row is the samples of one entrant on one case and what they come to, or the reason why there are none.
type Row struct {
	Case     string
	Size     int // the largest N in the case
	Length   int // as in [Case]
	Entrant  string
	Language text.Language // of Detail, and of the table and the chart

	// A sweep is whole passes through the case's games, cut into samples. A round is whole sweeps.
	// Samples with the same round and index were taken side by side, in one block.
	SweepGames, SweepSamples int
	Rounds                   [][]float64 // the seconds that each sample took
	Copies                   int         // how many copies of the function played

	Seconds       Estimate // a game
	Bytes, Allocs float64  // a game
	Ratio         Estimate // of the time to that of the case's first timed row, for which it is zero

	Fault
}

// Timed reports whether the row has figures.
func (row Row) Timed() bool { return len(row.Rounds) > 0 && row.Problem == "" }

// Measure checks each entrant's answers, and times those that are right. They play in short
// samples, side by side and in a shuffled order, so that a drifting machine favours none.
// A function that never returns is an error, and is left running.
//
// A function has to copy the apples and turns out of its scenario. If the plan has
// one, engines are timed doing so too; otherwise they get each game unpacked.
func (p Plan) Measure(ctx context.Context) (Result, error) {
	result, err := p.Verify(ctx)
	if err != nil {
		return nil, err
	}
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	sampleTime := max(shortestSample, ticksInSample*clockTick())
	var trials []*trial
	var garbage collector
	for i, c := range p.Cases {
		p.report("warming up on %s", c.Name)
		t := newTrial(c, p.Entrants, result[i*len(p.Entrants):], &garbage)
		t.calibrate(ctx, sampleTime)
		trials = append(trials, t)
	}
	for round := 0; round < p.Rounds && ctx.Err() == nil; round++ {
		p.report("round %d of %d", round+1, p.Rounds)
		for _, t := range trials {
			t.playRound(ctx, p.roundTime())
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for rows := range slices.Chunk(result, len(p.Entrants)) {
		summarize(rows)
	}
	return result, nil
}

// roundTime is how long each case plays in a round. Only copies can show a difference of a few percent, so they get longer.
func (p Plan) roundTime() time.Duration {
	each := 30 * time.Millisecond
	if slices.ContainsFunc(p.Entrants, func(e Entrant) bool { return len(e.Copies) > 1 }) {
		each *= 2
	}
	return each * time.Duration(max(len(p.Entrants), 6/len(p.Cases)))
}

// Verify checks the functions' answers and times nothing. The rows of a wrong function have a Problem.
func (p Plan) Verify(ctx context.Context) (result Result, err error) {
	if err := p.validate(); err != nil {
		return nil, err
	}
	faults := make([]Fault, len(p.Entrants))
	for i, e := range p.Entrants {
		if e.isFunction() {
			p.report("checking %s", e.Name)
			if faults[i], err = (suspect{e.Name, e.functions()[0], p.Language}).verify(ctx, p.Cases); err != nil {
				return nil, err
			}
		}
	}
	for _, c := range p.Cases {
		for i, e := range p.Entrants {
			result = append(result, Row{Case: c.Name, Size: c.size(), Length: c.Length, Entrant: e.Name, Language: p.Language, Fault: faults[i]})
		}
	}
	return result, nil
}

func (p Plan) report(phrase text.Phrase, args ...any) {
	if p.Progress != nil {
		p.Progress(p.Language.Say(phrase, args...))
	}
}

func (p Plan) validate() error {
	if len(p.Entrants) == 0 || len(p.Cases) == 0 || p.Rounds < 1 {
		return errors.New("a plan needs an entrant, a case and a round")
	}
	for _, e := range p.Entrants {
		if _, err := engine.Named(e.Name); err != nil && !e.isFunction() && e.Timer == nil {
			return err
		}
	}
	leap, _ := engine.Named("leap")
	var titles []string
	for _, c := range p.Cases {
		titles = append(titles, Row{Case: c.Name, Size: c.size(), Length: c.Length}.title())
		if len(c.Games) == 0 {
			return fmt.Errorf("case %s has no games", c.Name)
		}
		for _, s := range c.Games {
			if _, err := leap.Load(s); err != nil { // it takes every game that has an official answer
				return fmt.Errorf("case %s: %w", c.Name, err)
			}
		}
	}
	return distinct(titles)
}

func distinct[T comparable](list []T) error {
	for i, x := range list {
		if slices.Contains(list[:i], x) {
			return text.Errorf("%v is named twice", x)
		}
	}
	return nil
}
