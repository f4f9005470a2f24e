package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"snakelab/core"
	"snakelab/internal/files"
	"snakelab/internal/tty"
)

// readInput gives read the file that args names or, with none or "-", standard input.
// It then names on stderr what was skipped. Its messages begin with the file's name.
func readInput(cmd *cobra.Command, args []string, read func(*core.Reader) error) error {
	in, prefix := cmd.InOrStdin(), ""
	if len(args) > 0 && args[0] != "-" {
		file, err := os.Open(args[0])
		if err != nil {
			return err
		}
		defer file.Close()
		in, prefix = file, args[0]+": "
	} else if tty.Is(in) {
		cmd.PrintErrln("Paste the input, then press Ctrl-D on an empty line (on Windows, Ctrl-Z and Enter).")
	}
	reader := core.NewReader(in)
	err := read(reader)
	for _, notice := range reader.NoticesIn(tty.Language()) {
		cmd.PrintErrf("snakelab: %s%s\n", prefix, notice)
	}
	if err != nil {
		return fmt.Errorf("%s%w", prefix, err)
	}
	return nil
}

// readGame reads the only game of the input.
func readGame(cmd *cobra.Command, args []string, strict bool) (game core.Scenario, err error) {
	err = readInput(cmd, args, func(reader *core.Reader) error {
		reader.Strict = strict
		game, err = reader.Game()
		return err
	})
	return game, err
}

// writeOutput is [files.Output], and tells on stderr of a backup.
func writeOutput(cmd *cobra.Command, path, kind, content string) error {
	notice, err := files.Output(path, kind, []byte(content))
	if notice != "" {
		cmd.PrintErrln("snakelab:", notice)
	}
	return err
}

// rulesFlag is the value of --rule, which may be repeated and may list names with commas.
type rulesFlag struct{ core.Rules }

// addRuleFlag gives cmd the flag --rule.
func addRuleFlag(cmd *cobra.Command) *rulesFlag {
	flag := new(rulesFlag)
	cmd.Flags().Var(flag, "rule", "play by these misreadings, joined by commas (listed in 'snakelab solve --help')")
	completeWith(cmd, "rule", (^core.Official).Names()) // every misreading
	return flag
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
