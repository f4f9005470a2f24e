package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"snakelab/internal/tty"
	"snakelab/notebook"
)

func notebookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "notebook",
		Short: "Read, run, check and convert notebooks, without Jupyter",
		Long: `A notebook is an .ipynb file, or a .md file in which each block of Go is a cell.
NOTEBOOK is such a file, or a name from 'snakelab notebook list'.

Run and check execute the cells, in the notebook's folder and with your rights.
Show and export execute nothing.`,
		Example: `  snakelab notebook show timing-rule
  snakelab notebook export timing-rule.ko -o timing-rule.ko.html
  snakelab notebook run lesson.md`,
	}
	cmd.AddCommand(notebookList(), notebookShow(), notebookRun(), notebookCheck(), notebookExport())
	return cmd
}

func openBook(cmd *cobra.Command, name string) (*notebook.Book, error) {
	return notebook.Open(name, func(warning string) { cmd.PrintErrf("snakelab: %s\n", warning) })
}

func notebookList() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the built-in notebooks",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, name := range notebook.Builtins() {
				book, err := notebook.Open(name, nil)
				if err != nil {
					return err
				}
				fmt.Fprintf(table, "%s\t%s\n", name, book.Title())
			}
			return table.Flush()
		},
	}
}

func notebookShow() *cobra.Command {
	var section string
	cmd := &cobra.Command{
		Use:               "show NOTEBOOK",
		Short:             "Print a notebook, with its pictures as text",
		Long:              "Show prints a notebook and executes nothing. On a terminal it pages, with $PAGER or less if there is one.",
		Example:           "  snakelab notebook show what-if\n  snakelab notebook show timing-rule --section tail-is-free",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeNotebook,
		RunE: func(cmd *cobra.Command, args []string) error {
			view := notebook.View{Width: tty.ProseWidth(cmd.OutOrStdout()), Colour: tty.TakesColour(cmd.OutOrStdout()), Section: section}
			book, err := openBook(cmd, args[0])
			if err != nil {
				return err
			}
			text, err := book.Text(view)
			if err != nil {
				return err
			}
			return tty.Page(cmd.OutOrStdout(), text)
		},
	}
	cmd.Flags().StringVar(&section, "section", "", "print only the section under this `HEADING`, or the folded answer of this name")
	return cmd
}

func notebookRun() *cobra.Command {
	return &cobra.Command{
		Use:   "run FILE...",
		Short: "Execute a notebook and store its outputs in it",
		Long: `Run executes the cells of each .md or .ipynb file and refreshes their outputs.
All else in the file is kept. The pictures of NAME.md go in the folder NAME.pictures.
If a cell fails or you interrupt it, the file stays as it was.`,
		Args: cobra.MinimumNArgs(1),
		RunE: forEachNotebook(func(ctx context.Context, cmd *cobra.Command, book *notebook.Book, path string) error {
			changed, err := book.Refresh(ctx)
			if err == nil && changed {
				cmd.PrintErrf("snakelab: %s: updated\n", path)
			}
			return err
		}),
	}
}

func notebookCheck() *cobra.Command {
	return &cobra.Command{
		Use:   "check NOTEBOOK...",
		Short: "Execute a notebook and fail if a stored output is stale",
		Long: `Check executes the cells of each notebook and changes no notebook. If an output
or a picture is stale, it prints a diff and exits with status 1. A cell that is marked
as varying is executed and not compared.`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeNotebook,
		RunE: forEachNotebook(func(ctx context.Context, cmd *cobra.Command, book *notebook.Book, name string) error {
			diff, err := book.Check(ctx)
			if err != nil || diff == "" {
				return err
			}
			fmt.Fprint(cmd.OutOrStdout(), diff)
			return fmt.Errorf("%s is stale; 'snakelab notebook run' refreshes it", name)
		}),
	}
}

// forEachNotebook goes on to the next notebook after a failure, but not after an interrupt.
func forEachNotebook(do func(context.Context, *cobra.Command, *notebook.Book, string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, names []string) (failed error) {
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		for _, name := range names {
			if ctx.Err() != nil {
				return cmp.Or(failed, context.Cause(ctx))
			}
			book, err := openBook(cmd, name)
			if err == nil {
				err = do(ctx, cmd, book, name)
			}
			if err != nil {
				cmd.PrintErrf("snakelab: %v\n", err)
				failed = errReported
			}
		}
		return failed
	}
}

var notebookFormats = []string{"ipynb", "html", "md"}

func notebookExport() *cobra.Command {
	var path, format string
	cmd := &cobra.Command{
		Use:   "export NOTEBOOK",
		Short: "Write a notebook as .ipynb, self-contained HTML or Markdown",
		Long: `Export converts a notebook with the outputs that it has; run it first for fresh ones.
The format is that of the file after -o. With --format alone, the result goes to stdout.
A file that is replaced is kept as FILE.bak, unless it is an untouched earlier export.`,
		Example: `  snakelab notebook export lesson.md -o lesson.ipynb
  snakelab notebook export lesson.ipynb -o lesson.md
  snakelab notebook export lesson.ipynb --format html > lesson.html
  snakelab notebook export what-if -o what-if.md`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeNotebook,
		RunE: func(cmd *cobra.Command, args []string) error {
			format = cmp.Or(format, strings.TrimPrefix(strings.ToLower(filepath.Ext(path)), "."))
			if !slices.Contains(notebookFormats, format) {
				return usagef("give -o a file that ends in .ipynb, .html or .md, or give --format ipynb, html or md")
			}
			debug.SetMemoryLimit(256 << 20) // or the garbage of a large notebook doubles what it takes
			book, err := openBook(cmd, args[0])
			if err != nil {
				return err
			}
			if path != "" && path != "-" {
				return book.Export(path, notebook.Format(format))
			}
			data, err := book.Encode(notebook.Format(format))
			if err != nil {
				return err
			}
			_, err = cmd.OutOrStdout().Write(data)
			return err
		},
	}
	cmd.Flags().StringVarP(&path, "output", "o", "", "write to `FILE`")
	cmd.Flags().StringVar(&format, "format", "", "the `FORMAT` to write: ipynb, html or md")
	completeWith(cmd, "format", notebookFormats)
	return cmd
}

// completeNotebook offers the built-in names, and leaves files to the shell.
var completeNotebook = cobra.FixedCompletions(notebook.Builtins(), cobra.ShellCompDirectiveDefault)
