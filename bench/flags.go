package bench

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"snakelab/core"
	"snakelab/core/engine"
	"snakelab/internal/files"
	"snakelab/internal/text"
)

const (
	mostRounds   = 1000
	largestInput = 64 << 20
)

// Flags are those that snakelab bench and :bench share.
type Flags struct {
	JSON bool // whether [Flags.Report] gives JSON in place of the table

	input, raw, chart string
	engines, cases    []string
	sizes, lengths    []int
	rounds            int
	set               *pflag.FlagSet
}

// AddCaseFlags declares in set the flags that choose the games.
func AddCaseFlags(set *pflag.FlagSet) *Flags {
	f := &Flags{set: set, rounds: 10}
	set.StringSliceVar(&f.cases, "case", nil, "the cases' `NAMES`, joined by commas (default laps,wander,stairs,crowded)")
	set.IntSliceVarP(&f.sizes, "size", "n", nil, "the sides `N,...` of the cases' boards (default 100)")
	set.IntSliceVar(&f.lengths, "length", nil, "the lengths `L,...` of the snake, on laps at N=100")
	set.StringVar(&f.input, "input", "", "time the games in `FILE`, as the case \"input\"")
	return f
}

// AddFlags declares all the flags in set.
func AddFlags(set *pflag.FlagSet) *Flags {
	f := AddCaseFlags(set)
	set.StringSliceVar(&f.engines, "engine", nil, "the engines' `NAMES`, joined by commas (default deque,mapset,bitset)")
	set.IntVar(&f.rounds, "rounds", f.rounds, "measure in `N` rounds")
	set.StringVar(&f.raw, "raw", "", "keep each round's times in `FILE`, for benchstat")
	set.StringVar(&f.chart, "chart", "", "write the chart to `FILE`, as SVG")
	set.BoolVar(&f.JSON, "json", false, "print a line of JSON for each row, in place of the table")
	return f
}

// Paths returns the flags that name files, for a caller with a working folder of its own.
func (f *Flags) Paths() []*string { return []*string{&f.input, &f.raw, &f.chart} }

// Check refuses wrong usage, and returns the names to compare: those given, and then those of --engine.
func (f *Flags) Check(names []string) ([]string, error) {
	var faults []error
	f.set.Visit(func(flag *pflag.Flag) {
		if value := flag.Value.String(); value == "" || value == "[]" {
			faults = append(faults, text.Errorf("--%s is empty", flag.Name))
		}
	})
	for _, name := range f.engines {
		_, err := engine.Named(name)
		faults = append(faults, err)
	}
	for _, name := range f.cases {
		_, err := NewCase(name, 1)
		faults = append(faults, err)
	}
	for _, n := range f.sizes {
		if err := core.Board(n).Err(); err != nil {
			faults = append(faults, fmt.Errorf("--size: %w", err))
		}
	}
	for _, length := range f.lengths {
		faults = append(faults, checkLength(length))
	}
	if names = slices.Concat(names, f.engines); len(names) == 0 {
		names = []string{"deque", "mapset", "bitset"}
	}
	faults = append(faults, distinct(names), distinct(f.cases), distinct(f.sizes), distinct(f.lengths), f.conflict())
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	return names, nil
}

func (f *Flags) conflict() error {
	switch {
	case f.rounds < 1 || f.rounds > mostRounds:
		return text.Errorf("--rounds must be from 1 to %d", mostRounds)
	case f.lengths != nil && (f.cases != nil && !slices.Equal(f.cases, []string{"laps"}) || f.sizes != nil && !slices.Equal(f.sizes, []int{100})):
		return text.Errorf("--length is for laps at N=100: drop --case and --size")
	case f.sizes != nil && f.input != "" && f.cases == nil && f.lengths == nil:
		return text.Errorf("the games of --input have their own size: drop --size, or add a --case")
	case files.Same(f.input, f.raw) || files.Same(f.input, f.chart):
		return text.Errorf("--raw or --chart would overwrite the games of --input")
	case files.Same(f.raw, f.chart):
		return text.Errorf("--raw and --chart name the same file")
	}
	return nil
}

// Plan makes the games, for entrants of the given names. An --input of "-" is stdin. What it skips there goes to notify.
func (f *Flags) Plan(entrants []string, stdin io.Reader, notify func(string)) (Plan, error) {
	plan := Plan{Rounds: f.rounds}
	for _, name := range entrants {
		plan.Entrants = append(plan.Entrants, Entrant{Name: name})
	}
	var failures error
	add := func(c Case, err error) { plan.Cases, failures = append(plan.Cases, c), errors.Join(failures, err) }
	names, sizes := f.cases, slices.Sorted(slices.Values(f.sizes))
	if f.input != "" {
		add(f.readGames(stdin, notify))
	} else if names == nil {
		names = []string{"laps", "wander", "stairs", "crowded"}
	}
	for _, length := range slices.Sorted(slices.Values(f.lengths)) {
		names = nil
		add(LengthCase(length))
	}
	if sizes == nil {
		sizes = []int{100}
	}
	for _, name := range names {
		for i, n := range sizes {
			if i == 0 || name != "samples" { // they have their own sizes
				add(NewCase(name, n))
			}
		}
	}
	return plan, failures
}

func (f *Flags) readGames(in io.Reader, notify func(string)) (Case, error) {
	c := Case{Name: "input"}
	if in = files.Reader(in); f.input != "-" {
		content, err := files.ReadText(f.input, largestInput)
		if err != nil {
			return c, err
		}
		in = strings.NewReader(content)
	}
	reader := core.NewReader(in)
	for {
		game, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return c, text.Errorf("%s: game %d: %v", f.input, len(c.Games)+1, err)
		}
		c.Games = append(c.Games, game)
	}
	for _, notice := range reader.Notices() {
		notify(f.input + ": " + notice)
	}
	if len(c.Games) == 0 {
		return c, text.Errorf("%s holds no game", f.input)
	}
	return c, nil
}

// Report writes the files that the flags ask for, and tells notify of any backup.
// It returns the table or the JSON even with an error, so that the measurement is not lost.
func (f *Flags) Report(result Result, notify func(string)) (string, error) {
	var failures error
	write := func(path string, content func() string) {
		if path == "" {
			return
		}
		if !slices.ContainsFunc(result, Row.Timed) {
			failures = errors.Join(failures, text.Errorf("nothing was timed, so %s is not written", path))
			return
		}
		notice, err := files.Replace(path, []byte(content()))
		if failures = errors.Join(failures, err); notice != "" {
			notify(notice)
		}
	}
	write(f.raw, result.Raw)
	write(f.chart, result.SVG)
	if f.JSON {
		return result.JSON(), failures
	}
	return result.String(), failures
}
