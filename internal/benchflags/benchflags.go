// Package benchflags holds the flags that snakelab bench and :bench share, and turns them into a plan.
package benchflags

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"snakelab/bench"
	"snakelab/core"
	"snakelab/core/engine"
	"snakelab/internal/files"
)

const (
	mostRounds   = 1000
	largestInput = 64 << 20
)

// Flags are the values of the flags.
type Flags struct {
	Input, Raw string // paths

	engines, cases []string
	size, rounds   int
	set            *pflag.FlagSet
}

// Add declares the flags in set.
func Add(set *pflag.FlagSet) *Flags {
	f := &Flags{set: set}
	set.StringSliceVar(&f.engines, "engine", nil, "the engines' `NAMES`, joined by commas (default deque,mapset,bitset)")
	set.StringSliceVar(&f.cases, "case", nil, "the cases' `NAMES`, joined by commas (default laps,wander,stairs,crowded)")
	set.IntVarP(&f.size, "size", "n", 100, "the side `N` of the cases' boards")
	set.StringVar(&f.Input, "input", "", "time the games in `FILE`, as the case \"input\"")
	set.IntVar(&f.rounds, "rounds", 10, "take `N` samples of each")
	set.StringVar(&f.Raw, "raw", "", "keep the samples in `FILE`, for benchstat")
	return f
}

// Check refuses wrong usage, and returns the names to compare: those given, and then those of --engine.
func (f *Flags) Check(names []string) ([]string, error) {
	for _, flag := range []string{"engine", "case", "input", "raw"} {
		if value := f.set.Lookup(flag).Value.String(); f.set.Changed(flag) && (value == "" || value == "[]") {
			return nil, fmt.Errorf("--%s is empty", flag)
		}
	}
	for _, name := range f.engines {
		if _, err := engine.Named(name); err != nil {
			return nil, err
		}
	}
	for _, name := range f.cases {
		if _, err := bench.NewCase(name, 1); err != nil {
			return nil, err
		}
	}
	if names = slices.Concat(names, f.engines); len(names) == 0 {
		names = []string{"deque", "mapset", "bitset"}
	}
	for _, list := range [][]string{names, f.cases} {
		for i, name := range list {
			if slices.Contains(list[:i], name) {
				return nil, fmt.Errorf("%s is named twice", name)
			}
		}
	}
	switch err := core.Board(f.size).Err(); {
	case err != nil:
		return nil, fmt.Errorf("--size: %w", err)
	case f.rounds < 1 || f.rounds > mostRounds:
		return nil, fmt.Errorf("--rounds must be from 1 to %d", mostRounds)
	case f.set.Changed("size") && f.Input != "" && f.cases == nil:
		return nil, errors.New("the games of --input have their own size: drop --size, or add a --case")
	case files.Same(f.Input, f.Raw):
		return nil, errors.New("--raw would overwrite the games of --input")
	}
	return names, nil
}

// Plan makes the games, for entrants of the given names. An --input of "-" is stdin. Each line that it skips goes to notify.
func (f *Flags) Plan(entrants []string, stdin io.Reader, notify func(string)) (bench.Plan, error) {
	plan := bench.Plan{Rounds: f.rounds}
	for _, name := range entrants {
		plan.Entrants = append(plan.Entrants, bench.Entrant{Name: name})
	}
	names := f.cases
	if f.Input != "" {
		games, err := f.readGames(stdin, notify)
		if err != nil {
			return plan, err
		}
		plan.Cases = append(plan.Cases, bench.Case{Name: "input", Games: games})
	} else if names == nil {
		names = []string{"laps", "wander", "stairs", "crowded"}
	}
	for _, name := range names {
		c, err := bench.NewCase(name, f.size)
		if err != nil {
			return plan, err
		}
		plan.Cases = append(plan.Cases, c)
	}
	return plan, nil
}

func (f *Flags) readGames(in io.Reader, notify func(string)) (games []core.Scenario, err error) {
	if f.Input != "-" {
		text, err := files.ReadText(f.Input, largestInput)
		if err != nil {
			return nil, err
		}
		in = strings.NewReader(text)
	}
	reader := core.NewReader(in)
	for {
		game, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, fmt.Errorf("%s: game %d: %w", f.Input, len(games)+1, err)
		}
		games = append(games, game)
	}
	const shown = 5
	for i, note := range reader.Skipped() {
		if i == shown {
			notify(fmt.Sprintf("%s: skipped more lines, from line %d on", f.Input, note.Line))
			break
		}
		notify(fmt.Sprintf("%s: %v", f.Input, note))
	}
	if len(games) == 0 {
		return nil, fmt.Errorf("%s holds no game", f.Input)
	}
	return games, nil
}

// KeepSamples writes the samples if --raw asks for them.
func (f *Flags) KeepSamples(result bench.Result, notify func(string)) error {
	if f.Raw == "" {
		return nil
	}
	if !Timed(result) {
		return fmt.Errorf("nothing was timed, so %s is not written", f.Raw)
	}
	notice, err := files.Replace(f.Raw, []byte(result.Raw()))
	if notice != "" {
		notify(notice)
	}
	return err
}

// Timed reports whether the result has any samples.
func Timed(result bench.Result) bool {
	return slices.ContainsFunc(result, func(row bench.Row) bool { return row.Problem == "" })
}
