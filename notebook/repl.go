package notebook

import (
	"context"
	"io"

	"snakelab/notebook/internal/eval"
	"snakelab/notebook/internal/repl"
)

// ServeIfWorker must be the first call in main. Cells run in a second copy of the
// program, and in that copy the call serves them and never returns.
func ServeIfWorker() { eval.ServeIfWorker() }

// REPL runs cells from stdin until it ends, with a line editor if it is a terminal.
// A failed cell is reported on stderr and does not stop the later ones; unless a
// person typed it, it also makes ok false.
func REPL(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer) (ok bool, err error) {
	return repl.Run(ctx, repl.Streams{In: stdin, Out: stdout, Err: stderr})
}

// RunGoFile runs a Go file as one cell. If that fails, it says why on stderr and
// ok is false.
func RunGoFile(ctx context.Context, path string, stdin io.Reader, stdout, stderr io.Writer) (ok bool, err error) {
	return repl.RunFile(ctx, path, repl.Streams{In: stdin, Out: stdout, Err: stderr})
}
