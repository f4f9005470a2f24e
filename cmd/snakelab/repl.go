package main

import (
	"strings"

	"github.com/spf13/cobra"

	"snakelab/notebook"
)

func replCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "repl [FILE]",
		Short: `Ask "what if?" in Go, with the game preloaded`,
		Long: `repl runs Go a cell at a time, with the game's names preloaded. Type :help in it.

With piped input there is no banner and no prompt. An expression prints its value,
and a failed cell does not stop the later ones, but makes the exit status 1.

With FILE, it runs that Go file as one cell and exits. A package main program
reads stdin and prints what it would print compiled.`,
		Example: `  snakelab repl
  echo 'Sample(1).Turn(5, Left).Run()' | snakelab repl
  snakelab repl solution.go < game.in`,
		Args: cobra.MaximumNArgs(1),
		RunE: runREPL,
	}
}

func runREPL(cmd *cobra.Command, args []string) error {
	file := strings.Join(args, "") // there is at most one
	if len(args) > 0 && file == "" {
		return usagef("the file's name is empty")
	}
	ok, err := notebook.REPL(cmd.Context(), file, cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr())
	if err == nil && !ok {
		return errReported
	}
	return err
}
