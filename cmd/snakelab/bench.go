package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"snakelab/bench"
	"snakelab/core/engine"
	"snakelab/internal/tty"
)

func benchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Time the engines against each other",
		Long: `Bench checks the engines' answers, has them play the same games side by side,
and prints their times and how each differs from the first, with 95% intervals.

The engines: ` + strings.Join(engine.Names(), ", ") + `

The cases, with their length at size 100:
  laps     100 turns along the wall, past 100 apples: 10,000 seconds
  wander   100 random apples and 100 random turns: about 2,800 seconds
  stairs   a snake of 100 cells takes 100 short legs: about 270 seconds
  crowded  a long snake winds through a corner and bites itself: about 180
  tangle   wander in a corner: about 1,100
  coils    circles in a corner, and Run was not tuned on it: about 800
  samples  the problem's three samples

To time a function of your own, use :bench in the REPL or in a notebook.`,
		Example: `  snakelab bench
  snakelab bench --engine grid,leap --case crowded --rounds 20
  snakelab bench --length 1,8,64,256 --chart length.svg
  snakelab bench --input games.txt --raw samples.txt`,
		Args: cobra.NoArgs,
	}
	flags := bench.AddFlags(cmd.Flags())
	completeWith(cmd, "engine", engine.Names())
	completeWith(cmd, "case", bench.CaseNames())
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return runBench(cmd, flags) }
	return cmd
}

func runBench(cmd *cobra.Command, flags *bench.Flags) error {
	plan, err := flags.Plan(nil)
	if err != nil {
		return usageError{err}
	}
	plan.Language = tty.Language()
	notify := func(text string) { cmd.PrintErrln("snakelab:", text) }
	if err := flags.AddInput(&plan, cmd.InOrStdin(), notify); err != nil {
		return err
	}
	plan.Progress = func(line string) {
		if tty.IsScreen(cmd.ErrOrStderr()) {
			cmd.PrintErr("\r\x1b[K", line)
		}
	}
	result, err := plan.Measure(cmd.Context())
	plan.Progress("")
	if err != nil {
		return err
	}
	report, err := flags.Report(result, notify)
	if _, printErr := fmt.Fprintln(cmd.OutOrStdout(), report); err != nil || printErr != nil {
		return errors.Join(err, printErr)
	}
	if !slices.ContainsFunc(result, bench.Row.Timed) {
		return errors.New("nothing was timed")
	}
	return nil
}
