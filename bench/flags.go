package bench

import (
	"cmp"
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

// Plan compares the given names, and then those of --engine. It makes the games, but for those of
// --input: see [Flags.AddInput]. An error is one of usage.
func (f *Flags) Plan(names []string) (plan Plan, err error) {
	if names = slices.Concat(names, f.engines); len(names) == 0 {
		names = []string{"deque", "mapset", "bitset"}
	}
	if err := cmp.Or(f.invalid(), distinct(names), distinct(f.cases), distinct(f.sizes), distinct(f.lengths), f.conflict()); err != nil {
		return plan, err
	}
	plan.Rounds = f.rounds
	for _, name := range names {
		plan.Entrants = append(plan.Entrants, Entrant{Name: name})
	}
	add := func(c Case, failure error) { plan.Cases, err = append(plan.Cases, c), cmp.Or(err, failure) }
	cases, sizes := f.cases, slices.Sorted(slices.Values(f.sizes))
	if cases == nil && f.input == "" {
		cases = []string{"laps", "wander", "stairs", "crowded"}
	}
	for _, length := range slices.Sorted(slices.Values(f.lengths)) {
		cases = nil
		add(LengthCase(length))
	}
	if sizes == nil {
		sizes = []int{100}
	}
	for _, name := range cases {
		for i, n := range sizes {
			if i == 0 || name != "samples" { // they have their own sizes
				add(NewCase(name, n))
			}
		}
	}
	return plan, err
}

// invalid finds a flag that is empty, or that names no engine or size.
func (f *Flags) invalid() (err error) {
	f.set.Visit(func(flag *pflag.Flag) {
		if value := flag.Value.String(); value == "" || value == "[]" {
			err = text.Errorf("--%s is empty", flag.Name)
		}
	})
	for _, name := range f.engines {
		_, unknown := engine.Named(name)
		err = cmp.Or(err, unknown)
	}
	for _, n := range f.sizes {
		if wrong := core.Board(n).Err(); wrong != nil {
			return fmt.Errorf("--size: %w", wrong)
		}
	}
	return err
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

// AddInput puts the games of --input first in the plan. An --input of "-" is stdin. What it skips there goes to notify.
func (f *Flags) AddInput(plan *Plan, stdin io.Reader, notify func(string)) error {
	if f.input == "" {
		return nil
	}
	if f.input == "-" {
		stdin = files.Reader(stdin)
	} else {
		content, err := files.ReadText(f.input, largestInput)
		if err != nil {
			return err
		}
		stdin = strings.NewReader(content)
	}
	c, reader := Case{Name: "input"}, core.NewReader(stdin)
	for game, err := reader.Next(); !errors.Is(err, io.EOF); game, err = reader.Next() {
		if err != nil {
			return text.Errorf("%s: game %d: %v", f.input, len(c.Games)+1, err)
		}
		c.Games = append(c.Games, game)
	}
	for _, notice := range reader.NoticesIn(plan.Language) {
		notify(f.input + ": " + notice)
	}
	if len(c.Games) == 0 {
		return text.Errorf("%s holds no game", f.input)
	}
	plan.Cases = slices.Insert(plan.Cases, 0, c)
	return nil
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
		failures = errors.Join(failures, err)
		if notice != "" {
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
