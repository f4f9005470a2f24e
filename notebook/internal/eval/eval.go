// Package eval is the evaluator behind the REPL, the kernel and the notebook runner: a cell in, outputs out.
//
// A Session holds the commands and the history. A Go cell goes to a worker process, which may be lost and replaced:
//
//	worker   receives it, and has the next two prepare it for yaegi
//	compile  checks it against the earlier cells, and lowers it to a plain Go file
//	mend     rewrites what yaegi would get wrong
package eval

import (
	"io"

	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/ipc"
)

// Options configure a Session.
type Options struct {
	Dir         string        // the working directory of cells; empty for the current one
	Rich        bool          // whether values come with Data
	Progress    bool          // whether long work sends outputs of the kind Progress
	OutputLimit int           // bytes that one cell may print or display before the rest is dropped; 0 for no limit
	MemoryLimit int64         // bytes; 0 for $SNAKELAB_MEMORY_MIB, or else 2 GiB
	Language    text.Language // until :lang sets another
	Commands    []Command     // the front's own, which it intercepts; :help lists them, and they are completed

	// Notebooks extends :load. Given its argument and the path that this stands for,
	// it returns the cells of that notebook, or nil if it is none.
	Notebooks func(name, path string) ([]Cell, error)
}

// A Cell is a cell of a notebook.
type Cell struct {
	Name, Code string
	MayFail    bool
}

// A Command describes a colon command, such as ":load", "FILE", "run a file".
type Command struct {
	Name, Args string
	Summary    text.Phrase
}

// IO connects one cell to a front.
type IO struct {
	// Emit is called on the goroutine that called Run. While it blocks, so does the cell.
	Emit func(ipc.Output)
	// Declare, if set, is told each name that the cell declares.
	Declare func(name string)
	// ReadLine returns a line of input without its newline, or an error at the end of input. It is called on
	// a goroutine of its own, which an interrupted Run does not wait for. If it is nil, input is empty.
	ReadLine func() (string, error)
	// Stdin, if set, is read in place of ReadLine, on such a goroutine too. Cells see a regular file as one.
	Stdin io.Reader
	// Unsaved keeps the cell out of the count of cells, and of the history that :save and :restore use.
	Unsaved bool
	// Name is what positions in the cell carry. The default is "cell N".
	Name string
}

// NoCompiler is the Name of the Error with which a browser refuses what needs a compiler.
const NoCompiler = "no compiler"
