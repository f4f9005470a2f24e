package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"snakelab/internal/files"
	"snakelab/internal/solution"
	"snakelab/internal/text"
	"snakelab/internal/tty"
)

// Limits of check's flags. The games are all made before the first is tried.
const (
	maxCheckGames   = 10_000
	maxCheckTimeout = time.Hour
)

// checker holds the flags of check.
type checker struct {
	options          solution.Options
	inputs           []string
	json, csv        bool
	lang, save, html string
}

func checkCommand() *cobra.Command {
	var c checker
	cmd := &cobra.Command{
		Use:   "check {FILE... | FOLDER | -- COMMAND...}",
		Short: "Judge a solution, and say why it is wrong",
		Long: `Check tries a solution on the samples, on edge cases and on generated games, all
within the problem's limits. If one fails, it shrinks that game and names the
misreading behind it, or else the second in which the program goes wrong.

FILE is Python, C, C++, Java, Kotlin, JavaScript, Go or Rust, also in Markdown or
in a Jupyter notebook. It is built with your own toolchain in a temporary folder.
Anything else runs as a COMMAND after --, in the current folder. It reads one
game from standard input and prints the answer. A FOLDER, or several files, gives
a row for each solution and a count of each mistake.

The verdict is pass, wrong, crash, timeout or does not compile. If a judge would
reject the program for a local input file or a debug print, check says so and
goes on to judge its logic. Time and memory are limited as on Baekjoon, and a
check ends within two minutes unless --games or --timeout asks for more.

The program runs with your rights and in no sandbox: check only code that you trust.`,
		Example: `  snakelab check snake.py
  snakelab check Main.java --lang ko --save failing.in --html report.html
  snakelab check snake.cpp --input my-games.in --json
  snakelab check homework --html reports --csv > marks.csv
  snakelab check -- ruby snake.rb`,
		Args: checkArgs,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.IntVar(&c.options.Games, "games", 0, "try `N` games (default 600 for C, C++, Go and Rust, else 340)")
	flags.IntVar(&c.options.Seed, "seed", 1, "choose the generated games by seed `N`")
	flags.DurationVar(&c.options.Limit, "timeout", 0, "the time limit of one run (default the language's on Baekjoon, 1s to 5s)")
	flags.StringArrayVar(&c.inputs, "input", nil, "also try the games in this `FILE`, or in a folder's .in files; may be repeated")
	flags.BoolVar(&c.json, "json", false, "print the report as JSON, a line for each solution")
	flags.BoolVar(&c.csv, "csv", false, "print a table as CSV, a row for each solution")
	flags.StringVar(&c.lang, "lang", "", "write the report in this `LANGUAGE`, en or ko (default from the locale)")
	flags.StringVar(&c.save, "save", "", "write the failing input to `FILE`")
	flags.StringVar(&c.html, "html", "", "write the report, with pictures, to `FILE`; for a class, to a folder with an index")
	completeWith(cmd, "lang", []string{"en", "ko"})
	return cmd
}

func checkArgs(cmd *cobra.Command, args []string) error {
	if len(args) == 0 || cmd.ArgsLenAtDash() > 0 {
		return errors.New("check takes source files or a FOLDER, or else a COMMAND after --")
	}
	_, notFile := os.Stat(args[0])
	if _, notCommand := exec.LookPath(args[0]); cmd.ArgsLenAtDash() < 0 && len(args) > 1 && notFile != nil && notCommand == nil {
		return fmt.Errorf("%s is a command, and goes after --", args[0])
	}
	return nil
}

func (c *checker) run(cmd *cobra.Command, args []string) (err error) {
	isCommand := cmd.ArgsLenAtDash() == 0
	first, err := os.Stat(args[0])
	isClass := !isCommand && (len(args) > 1 || err == nil && first.IsDir() || c.csv)
	if err := c.checkFlags(cmd, isClass); err != nil {
		return err
	}
	c.options.Korean = cmp.Or(c.lang, tty.Language().String()) == "ko"
	c.options.Note = func(line string) {
		c.erase()
		cmd.PrintErrln("snakelab:", text.Visible(line))
	}
	inputs, err := solution.InputFiles(c.inputs)
	if err != nil {
		return err
	}
	for _, read := range slices.Concat(args, inputs) {
		if files.Same(read, c.save) || files.Same(read, c.html) {
			return usagef("the output would overwrite %s, which check reads", read)
		}
	}
	if err := c.options.AddInputs(inputs); err != nil {
		return errors.New(c.options.Language().Error(err))
	}

	// A signal ends the check and not the process, so that programs are stopped and their folders removed.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if tty.IsScreen(cmd.ErrOrStderr()) {
		c.options.Progress = func(line string) { cmd.PrintErr("\r\x1b[K", line) }
	}
	defer c.erase()
	if isClass {
		err = c.class(ctx, cmd.OutOrStdout(), args)
	} else {
		err = c.one(ctx, cmd.OutOrStdout(), args, isCommand)
	}
	switch {
	case errors.Is(err, context.Canceled):
		return errors.New("interrupted")
	case err != nil && !errors.Is(err, errReported):
		return errors.New(c.options.Language().Error(err))
	}
	return err
}

func (c *checker) checkFlags(cmd *cobra.Command, isClass bool) error {
	switch games, limit := c.options.Games, c.options.Limit; {
	case cmd.Flags().Changed("games") && (games < 1 || games > maxCheckGames):
		return usagef("--games is %d, and must be from 1 to %d", games, maxCheckGames)
	case cmd.Flags().Changed("timeout") && (limit <= 0 || limit > maxCheckTimeout):
		return usagef("--timeout is %v, and must be above 0 and at most %v", limit, maxCheckTimeout)
	case !slices.Contains([]string{"", "en", "ko"}, c.lang):
		return usagef("--lang is %q, and must be en or ko", c.lang)
	case files.Same(c.save, c.html):
		return usagef("--save and --html name the same file")
	case c.csv && (c.json || !isClass):
		return usagef("--csv goes with files or a folder, and not with --json")
	case isClass && c.save != "":
		return usagef("--save goes with the report on one solution")
	}
	return nil
}
