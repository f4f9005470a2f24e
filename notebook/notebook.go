// Package notebook holds the ways to work with the game interactively: the REPL,
// the Jupyter kernel and the notebook runner. It is what
// the snakelab command calls; to play games from Go, use package core.
//
// The written notebooks lie in this folder, each as Markdown and as an executed
// .ipynb, and are built into the program. Start with timing-rule.md.
package notebook

import (
	"context"
	"embed"
	"io"
	"os"

	"snakelab/internal/tty"
	"snakelab/notebook/internal/eval"
	"snakelab/notebook/internal/kernel"
	"snakelab/notebook/internal/literate"
	"snakelab/notebook/internal/repl"
)

// The .ipynb files are left out: exporting the Markdown gives the same bytes.
//
//go:embed *.md *.pictures
var builtins embed.FS

var library = literate.Library{FS: builtins}

type (
	// A Book is an open notebook. It can be shown (Text), run (Refresh, Check) and converted (Encode, Export).
	Book = literate.Notebook
	// A View says how to show a notebook in a terminal.
	View = literate.View
	// A Format is "md", "ipynb" or "html".
	Format = literate.Format
)

// Builtins returns the sorted names of the notebooks that are built into the program.
func Builtins() []string { return library.Names() }

// Open reads a built-in notebook, or a .md or .ipynb file. Unless warn is nil, it is told of what is
// amiss but stops nothing, such as a missing picture, and of each backup that is made.
func Open(name string, warn func(message string)) (*Book, error) { return library.Open(name, warn) }

// ServeIfWorker must be the first call in main. Cells run in a second copy of the
// program, and in that copy the call serves them and never returns.
func ServeIfWorker() { eval.ServeIfWorker() }

// REPL runs cells from stdin until it ends, with a line editor if it is a terminal.
// A failed cell is reported on stderr and does not stop the later ones; unless a
// person typed it, it also makes ok false.
// Given the name of a Go file, it runs that as its only cell, with stdin for its input.
func REPL(ctx context.Context, file string, stdin io.Reader, stdout, stderr io.Writer) (ok bool, err error) {
	return repl.Run(ctx, repl.Options{File: file, In: stdin, Out: stdout, Err: stderr, Library: library, Language: tty.Language()})
}

// ServeKernel is the Jupyter kernel. It listens where the connection file says
// until it is shut down, and reports on log the messages that it drops.
func ServeKernel(ctx context.Context, connectionFile, version string, log io.Writer) error {
	return kernel.Run(ctx, connectionFile, kernel.Options{Version: version, Log: log, Library: library})
}

// InstallKernel registers the running program with Jupyter, for the user or under
// an environment's prefix, and returns the kernelspec's folder. A program that
// "go run" started is about to vanish, and is copied into that folder.
func InstallKernel(prefix string) (dir string, copied bool, err error) {
	program, err := os.Executable()
	if err != nil {
		return "", false, err
	}
	if dir, err = kernel.Dir(prefix); err != nil {
		return "", false, err
	}
	copied, err = kernel.Install(dir, program)
	return dir, copied, err
}

// UninstallKernel undoes InstallKernel, and returns the folder that it was in.
func UninstallKernel(prefix string) (dir string, err error) {
	if dir, err = kernel.Dir(prefix); err != nil {
		return "", err
	}
	return dir, kernel.Uninstall(dir)
}
