// Command snakelab is a laboratory for the Snake problem (Baekjoon 3190).
// Run "snakelab help" for its commands.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"snakelab/internal/tty"
	"snakelab/notebook"
)

func main() {
	notebook.ServeIfWorker()
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "snakelab",
		Short: "A laboratory for the Snake problem (Baekjoon 3190)",
		Long: `snakelab is a laboratory for the Snake problem (Baekjoon 3190): given a board,
apples and timed turns, in which second does the snake die?

With no command it starts the REPL. Results go to stdout and all else to stderr.
The exit status is 0 if all is well, 1 for bad input, a failed cell or a failed
check, and 2 for wrong usage.`,
		RunE:          runREPL,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("snakelab {{.Version}}\n")
	root.AddCommand(
		replCommand(),
		kernelCommand(),
		solveCommand(),
		replayCommand(),
		checkCommand(),
		genCommand(),
		benchCommand(),
		notebookCommand(),
		versionCommand(),
	)
	for _, cmd := range root.Commands() {
		if cmd.HasSubCommands() {
			cmd.Args, cmd.RunE = cobra.NoArgs, needsCommand
		}
	}
	return root
}

// A usageError is a fault in the command line, not in what the command read. Its exit status is 2.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported makes the exit status 1 when the command has already said what failed.
var errReported = errors.New("the failure was reported")

// run is the whole program, and returns its exit status.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := rootCommand()
	root.SetArgs(append([]string{}, args...)) // nil would make cobra read os.Args
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	started := false // every error before a command's own work is about the command line
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) (err error) {
		if !cmd.DisableFlagParsing { // which it is in a request for completions
			err = tty.RefuseRepeats(cmd.Flags(), args)
		}
		started = err == nil
		return err
	}

	cmd, err := root.ExecuteC()
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errReported):
		return 1
	case !started || errors.As(err, new(usageError)):
		fmt.Fprintf(stderr, "snakelab: %v\nUsage: %s\nRun '%s --help' for more.\n", err, cmd.UseLine(), cmd.CommandPath())
		return 2
	default:
		fmt.Fprintf(stderr, "snakelab: %v\n", tty.Language().Error(err))
		return 1
	}
}

// needsCommand is the work of a command that only groups others. Without it, cobra would print the help and succeed.
func needsCommand(cmd *cobra.Command, _ []string) error {
	var names []string
	for _, sub := range cmd.Commands() {
		names = append(names, sub.Name())
	}
	return usagef("%s needs a command: %s", cmd.Name(), strings.Join(names, ", "))
}
