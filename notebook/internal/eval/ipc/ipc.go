// Package ipc is the protocol between a session and its children, which are its worker and the programs that :go compiles.
//
// Requests go to a child's standard input. Its standard output is what it prints, and each Reply stands in that text
// behind a mark, so that the two keep their order. Both ends have the same source, so the format is gob and may change freely.
package ipc

import (
	"io/fs"
	"strings"
	"time"

	"snakelab/core"
	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/scope"
)

// Settings configure a child.
type Settings struct {
	Mark        string // what opens a Reply; random, so that no cell prints it
	Rich        bool
	MemoryLimit int64
}

// A Request goes to a child. The first has the Settings, and a compiled program gets no other.
type Request struct {
	Settings Settings
	Language text.Language

	Plan   []byte     // for a program to measure or profile; in JSON, which scenarios have
	Values []Snapshot // of each unit of a program

	Cell      *Cell
	Stdin     Stdin // of Cell
	Input     *Input
	Interrupt bool
}

// A Cell is Go source to run, and the name that positions in it carry.
type Cell struct {
	Name, Code string

	// Cut stops the cell after its first Steps statements. All its declarations take effect even so.
	Cut   bool
	Steps int
	// Redeclared says that a lost worker ran the cell, so its variables are lost and its warnings are old.
	Redeclared bool
}

// Stdin describes a cell's standard input.
type Stdin struct {
	Mode      fs.FileMode // if it is that of a regular file, the first Input is all of it
	Continued bool        // the cell reads on from where the last one stopped
}

// Input answers a Reply that wants input. Empty text is the end of input.
type Input struct {
	Serial int
	Text   string
}

// A Reply comes from a child. One field is set.
type Reply struct {
	Output    *Output
	Switch    bool          // the text that follows is on the other stream; it begins on Stdout
	Declared  *scope.Change // sent before the cell runs, so that it outlives a crash
	WantInput int           // a serial number, from 1, for the answer to repeat
	Done      *Done
}

// Done ends a cell or a program.
type Done struct {
	Steps     int      // the statements that finished, if the cell failed
	Defined   []string // the variables that received their value
	Completed bool     // whether it ran to its end
	Error     *Error
	Stuck     bool // a goroutine would not stop, so the worker has to

	// What the session has asked for, by a call of the runtime.
	Texts    []string
	Games    []core.Parts
	Snapshot Snapshot
	Dir      string
	Env      []string
	Took     time.Duration

	// What a program has made of its Plan.
	Result    any    // a bench.Result
	CPU, Heap []byte // profiles
}

// Kind says what an Output is.
type Kind int

// The kinds of output.
const (
	Stdout   Kind = iota // text that the cell printed
	Stderr               // the same on standard error, and warnings
	Result               // the value of the cell's last expression
	Display              // a value shown along the way
	Update               // a new value for the Display with the same ID
	Progress             // one line on how far long work has got, which replaces the last; empty when the work is over
)

// An Output is one thing that a cell printed or displayed.
type Output struct {
	Kind Kind
	Text string            // whole UTF-8 characters; a value has no final newline
	Data map[string]string // other renderings of a value, by MIME type
	ID   string            // names a Display that may be updated
}

// The names that an Error can have.
const (
	CompileError  = "compile error"
	Panic         = "panic"
	ReturnedError = "error"
	Interrupted   = "interrupted"
	Exit          = "exit"
	WorkerLost    = "worker lost"
)

// Stopped is the Message for an interrupt.
const Stopped text.Phrase = "the cell was stopped"

// StackOverflow is the Message for runaway recursion.
const StackOverflow = "stack overflow: recursion went too deep, or never ends"

// An Error says why a cell failed.
type Error struct {
	Name    string
	Message string
	Trace   []string // further lines: where it happened, innermost first, or what was lost
}

// Error returns the whole report, trace included.
func (e *Error) Error() string {
	head := e.Name + ": " + e.Message
	if e.Name == CompileError || e.Name == Exit {
		head = e.Message
	}
	return strings.Join(append([]string{head}, e.Trace...), "\n  ")
}
