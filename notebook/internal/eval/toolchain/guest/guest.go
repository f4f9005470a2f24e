// Package guest is compiled into each program that is built from cells. It takes the
// place of the names that only cells have, and talks to the session.
package guest

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"snakelab/bench"
	"snakelab/core"
	"snakelab/internal/progress"
	"snakelab/notebook/internal/rich"
)

// Settings are what the session writes to the program's standard input, which it then holds open.
type Settings struct {
	Dir         string // the temporary folder
	Stdin       string // the file that the cells' code reads as its input
	Rich        bool
	MemoryLimit int64
	Plan        bench.Plan
}

// Mark opens a message, which is a line of JSON amid whatever the program prints.
const Mark = "\x00snakelab "

// A Message goes to the session.
type Message struct {
	Kind  Kind
	Text  string
	Data  map[string]string
	ID    string
	Times bench.Result
}

// Kind says what a Message is.
type Kind int

// The kinds of message. The first four are outputs of the same names.
const (
	Result Kind = iota
	Display
	Update
	Progress
	Failure
	Measured
)

var (
	settings Settings
	session  = os.Stdout
)

// Start must come before any of the cells' code. It returns a value so that it can be a variable's initialiser.
func Start() bool {
	lifeline := os.Stdin
	err := json.NewDecoder(lifeline).Decode(&settings)
	if err == nil {
		os.Stdin, err = os.Open(settings.Stdin)
	}
	check(err)
	go func() {
		_, _ = io.Copy(io.Discard, lifeline) // however it ends, the session has gone
		os.RemoveAll(settings.Dir)
		os.Exit(1)
	}()
	go limitMemory()
	progress.Watch(showProgress)
	return true
}

func limitMemory() {
	debug.SetMemoryLimit(settings.MemoryLimit / 4 * 3) // garbage is collected before it can count
	debug.SetMaxStack(int(settings.MemoryLimit / 4))
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(50 * time.Millisecond) {
		if metrics.Read(heap); heap[0].Value.Uint64() > uint64(settings.MemoryLimit) {
			check(fmt.Errorf("out of memory: past the limit of %d MiB", settings.MemoryLimit>>20))
		}
	}
}

func send(m Message) {
	line, _ := json.Marshal(m) // it holds only strings and finite numbers
	fmt.Fprintf(session, "%s%s\n", Mark, line)
}

func showProgress(line string) { send(Message{Kind: Progress, Text: line}) }

func display(kind Kind, id string, values ...any) {
	m := Message{Kind: kind, ID: id, Text: rich.Text(0, values...)}
	if settings.Rich && len(values) == 1 {
		m.Data = rich.Of(0, values[0])
	}
	send(m)
}

// Echo shows the values of the expression.
func Echo(_ bool, values ...any) { display(Result, "", values...) }

// Report ends the program with the error that the expression returned.
func Report(_ bool, _ string, err error) { check(err) }

func check(err error) {
	if err != nil {
		send(Message{Kind: Failure, Text: cmp.Or(err.Error(), "an error with no message")})
		os.Exit(1)
	}
}

// Show is the cells' Show.
func Show(v any) { display(Display, "", v) }

// A View is the cells' View.
type View struct{ id string }

// Live is the cells' Live.
func Live(v any) *View {
	view := &View{rand.Text()}
	display(Display, view.id, v)
	return view
}

// Update replaces what the view shows.
func (view *View) Update(v any) { display(Update, view.id, v) }

// Enter gives an entrant of the session's plan its function.
func Enter(name string, f func(core.Scenario) int) {
	for i, e := range settings.Plan.Entrants {
		if e.Name == name {
			settings.Plan.Entrants[i].Func = f
		}
	}
}

// Measure carries out the plan.
func Measure() {
	settings.Plan.Progress = showProgress
	result, err := settings.Plan.Measure(context.Background())
	check(err)
	send(Message{Kind: Measured, Times: result})
}
