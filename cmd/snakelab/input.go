package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"snakelab/core"
	"snakelab/internal/files"
	"snakelab/internal/tty"
)

// input is the FILE argument of a command, or its standard input.
type input struct {
	*core.Reader
	io.Closer
	name string // as a prefix for messages
}

// openInput opens the file that args names. With none, or "-", it takes standard input.
func openInput(cmd *cobra.Command, args []string) (input, error) {
	if len(args) == 0 || args[0] == "-" {
		stdin := cmd.InOrStdin()
		if tty.Is(stdin) {
			cmd.PrintErrln("Paste the input, then press Ctrl-D on an empty line (on Windows, Ctrl-Z and Enter).")
		}
		return input{newReader(stdin), io.NopCloser(stdin), ""}, nil
	}
	file, err := os.Open(args[0])
	if err != nil {
		return input{}, err
	}
	return input{newReader(file), file, args[0] + ": "}, nil
}

// newReader decodes r in large pieces. The decoder's own are so small that they would slow a batch by a third.
func newReader(r io.Reader) *core.Reader {
	return core.NewReader(fullReader{files.Reader(bufio.NewReaderSize(r, 64<<10))})
}

// A fullReader fills each buffer that it is given, as far as its input goes.
type fullReader struct{ io.Reader }

func (r fullReader) Read(p []byte) (n int, err error) {
	for more := 0; n < len(p) && err == nil; n += more {
		more, err = r.Reader.Read(p[n:])
	}
	return n, err
}

// game reads the only game of the input, and says on stderr what it skipped.
func (in input) game(cmd *cobra.Command) (core.Scenario, error) {
	s, err := in.Game()
	if err != nil {
		return s, fmt.Errorf("%s%w", in.name, err)
	}
	in.reportSkipped(cmd)
	return s, nil
}

func (in input) reportSkipped(cmd *cobra.Command) {
	for _, notice := range in.NoticesIn(tty.Language()) {
		cmd.PrintErrf("snakelab: %s%s\n", in.name, notice)
	}
}

// readGame reads one game from the FILE argument or from standard input.
func readGame(cmd *cobra.Command, args []string) (core.Scenario, error) {
	in, err := openInput(cmd, args)
	if err != nil {
		return core.Scenario{}, err
	}
	defer in.Close()
	return in.game(cmd)
}

// rulesFlag is the value of --rule, which may be repeated and may list names with commas.
type rulesFlag struct{ core.Rules }

// addRuleFlag gives cmd the flag --rule.
func addRuleFlag(cmd *cobra.Command) *rulesFlag {
	flag := new(rulesFlag)
	cmd.Flags().Var(flag, "rule", "play by these misreadings, joined by commas (listed in 'snakelab solve --help')")
	completeWith(cmd, "rule", ruleNames())
	return flag
}

func ruleNames() []string {
	var names []string
	for _, rule := range core.AllMisreadings() {
		names = append(names, rule.String())
	}
	return names
}

// Set adds the named misreadings.
func (f *rulesFlag) Set(names string) (err error) {
	f.Rules, err = core.ParseRules(strings.Join(append(f.Names(), names), ","))
	return err
}

// GetSlice marks the flag as one that collects a list.
func (f *rulesFlag) GetSlice() []string { return f.Names() }

// Type names the flag's value in the help.
func (*rulesFlag) Type() string { return "NAMES" }

// completeWith offers the choices to the shell's completion of a flag that cmd has.
func completeWith(cmd *cobra.Command, flag string, choices []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}
