package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/moby/sys/atomicwriter"
	"github.com/spf13/cobra"

	"snakelab/core"
	"snakelab/core/draw"
	"snakelab/core/judge"
	"snakelab/internal/solution"
	"snakelab/internal/tty"
)

// Limits of check's flags. The games are all made before the first is tried.
const (
	maxCheckGames   = 10_000
	maxCheckTimeout = time.Hour
)

// checker holds the flags of check.
type checker struct {
	options          judge.Options
	inputs           []string
	json             bool
	lang, save, html string
}

func checkCommand() *cobra.Command {
	var c checker
	cmd := &cobra.Command{
		Use:   "check {FILE | -- COMMAND...}",
		Short: "Judge a solution, and say why it is wrong",
		Long: `Check tries a solution on the samples, on edge cases and on generated games, all
within the problem's limits. If one fails, it shrinks that game, draws it, and
names the misreading that predicts all of the program's answers, if there is one.

FILE is Python, C, C++, Java, JavaScript, Go or Rust, and is built with your own
toolchain in a temporary folder. Anything else runs as a COMMAND after --, in the
current folder. It reads one game from standard input and prints the answer.

The verdict is pass, wrong, crash, timeout or does not compile. A run is stopped,
with its children, at the time limit or after 1 MiB of output.

The program runs with your rights and in no sandbox: check only code that you trust.`,
		Example: `  snakelab check snake.py
  snakelab check Main.java --lang ko --save failing.in --html failing.html
  snakelab check snake.cpp --input my-games.in --json
  snakelab check -- ruby snake.rb`,
		Args: checkArgs,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.IntVar(&c.options.Games, "games", 0, "try `N` games (default 600 for C, C++, Go and Rust, else 340)")
	flags.IntVar(&c.options.Seed, "seed", 1, "choose the generated games by seed `N`")
	flags.DurationVar(&c.options.Limit, "timeout", 2*time.Second, "the time limit of one run")
	flags.StringArrayVar(&c.inputs, "input", nil, "also try the games in this `FILE`, or in a folder's .in files; may be repeated")
	flags.BoolVar(&c.json, "json", false, "print the report as JSON")
	flags.StringVar(&c.lang, "lang", "", "write the report in this `LANGUAGE`, en or ko (default from the locale)")
	flags.StringVar(&c.save, "save", "", "write the failing input to `FILE`")
	flags.StringVar(&c.html, "html", "", "write a replay of the failing input to `FILE`")
	completeWith(cmd, "lang", []string{"en", "ko"})
	return cmd
}

func checkArgs(cmd *cobra.Command, args []string) error {
	if dash := cmd.ArgsLenAtDash(); dash == 0 && len(args) > 0 || dash < 0 && len(args) == 1 {
		return nil
	}
	return errors.New("check takes one source FILE, or a COMMAND after --")
}

func (c *checker) run(cmd *cobra.Command, args []string) (err error) {
	if err := c.checkFlags(cmd, args); err != nil {
		return err
	}
	if c.options.Inputs, err = loadInputs(c.inputs); err != nil {
		return err
	}
	c.options.Korean = strings.HasPrefix(cmp.Or(c.lang, os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")), "ko")
	report, err := c.judge(cmd, args)
	if err != nil {
		return err
	}
	text := report.Text(tty.TakesColour(cmd.OutOrStdout()))
	if c.json {
		text = report.JSON("")
	} else if report.Input != "" && c.save == "" && c.html == "" {
		text += "\n\n" + c.say(
			"Add --save FILE to keep this input, or --html FILE for a replay in the browser.",
			"이 입력을 파일로 저장하려면 --save FILE, 브라우저에서 재생하려면 --html FILE 옵션을 붙이세요.")
	}
	if _, err := fmt.Fprintln(cmd.OutOrStdout(), text); err != nil || report.Verdict == judge.Pass {
		return err
	}
	return cmp.Or(c.keep(cmd, report.Input), errReported)
}

func (c *checker) say(english, korean string) string {
	if c.options.Korean {
		return korean
	}
	return english
}

func (c *checker) checkFlags(cmd *cobra.Command, args []string) error {
	switch games, limit := c.options.Games, c.options.Limit; {
	case cmd.Flags().Changed("games") && (games < 1 || games > maxCheckGames):
		return usagef("--games is %d, and must be from 1 to %d", games, maxCheckGames)
	case limit <= 0 || limit > maxCheckTimeout:
		return usagef("--timeout is %v, and must be above 0 and at most %v", limit, maxCheckTimeout)
	case !slices.Contains([]string{"", "en", "ko"}, c.lang):
		return usagef("--lang is %q, and must be en or ko", c.lang)
	case c.save != "" && c.save == c.html:
		return usagef("--save and --html name the same file")
	}
	for _, read := range slices.Concat(args, c.inputs) {
		if isSameFile(read, c.save) || isSameFile(read, c.html) {
			return usagef("the failing input would overwrite %s", read)
		}
	}
	return nil
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// judge builds and checks the program, and has cleaned up by the time it returns, after Ctrl-C too.
func (c *checker) judge(cmd *cobra.Command, args []string) (result judge.Report, err error) {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	defer func() {
		if errors.Is(err, context.Canceled) {
			err = errors.New("interrupted")
		}
	}()
	if stderr := cmd.ErrOrStderr(); tty.IsScreen(stderr) {
		const clearLine = "\r\x1b[K"
		defer fmt.Fprint(stderr, clearLine)
		c.options.Progress = func(line string) { fmt.Fprint(stderr, clearLine+line) }
		c.options.Progress(c.say("building", "빌드하는 중"))
	}

	var program *solution.Program
	if cmd.ArgsLenAtDash() == 0 {
		program, err = solution.Command(args)
	} else {
		program, err = solution.File(ctx, args[0])
	}
	if refusal, ok := errors.AsType[*solution.CompileError](err); ok {
		return judge.Try(ctx, judge.Program{Refusal: cmp.Or(refusal.Message, "(no message)")}, c.options)
	} else if err != nil {
		return judge.Report{}, err
	}
	defer program.Close()
	return judge.Try(ctx, judge.Program{Run: program.Run, Native: program.Native}, c.options)
}

// keep writes the files that --save and --html ask for, if a game failed.
func (c *checker) keep(cmd *cobra.Command, input string) error {
	if input == "" {
		return nil
	}
	game, _ := core.Parse(input) // the scenario carries the error
	page, err := draw.HTML(game)
	if err != nil {
		return err
	}
	for _, file := range []struct{ path, text string }{{c.save, input}, {c.html, page}} {
		if file.path == "" {
			continue
		}
		if err := atomicwriter.WriteFile(file.path, []byte(file.text), 0o644); err != nil {
			return fmt.Errorf("cannot write %s: %w", file.path, err)
		}
		cmd.PrintErrln("snakelab: wrote", file.path)
	}
	return nil
}
