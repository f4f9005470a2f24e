package toolchain

// This file alone is also compiled into each program, where it takes the place of
// the worker: it has the names that only cells have, and talks to the session.

import (
	"bytes"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"snakelab/bench"
	"snakelab/core"
	"snakelab/core/engine"
	"snakelab/internal/progress"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/rich"
)

// inputFile lies beside the program, so that its standard input is a regular file.
const inputFile = "input"

// guest is the state of a compiled program.
var guest struct {
	ipc.Request
	*ipc.Writer
	started sync.Once
	copies  map[string][]func(core.Scenario) int
}

func init() { gob.Register(bench.Result{}) }

// Start must come before any of the cells' code. It returns a value so that it can be a variable's initialiser.
func Start() bool {
	guest.started.Do(func() {
		session, dir := os.Stdin, filepath.Dir(os.Args[0])
		err := gob.NewDecoder(session).Decode(&guest.Request)
		guest.Writer, guest.copies = ipc.NewWriter(replyFile{os.Stdout}, guest.Settings.Mark), map[string][]func(core.Scenario) int{}
		check(err)
		os.Args = []string{"main"}
		os.Stdin, err = os.Open(filepath.Join(dir, inputFile))
		check(err)
		go func() {
			_, _ = io.Copy(io.Discard, session) // nothing more is sent, so this ends when the session has gone
			os.RemoveAll(dir)
			os.Exit(1)
		}()
		debug.SetMaxStack(int(guest.Settings.MemoryLimit / 4))
		ipc.LimitMemory(context.Background(), guest.Settings.MemoryLimit, check)
		progress.Watch(showProgress)
	})
	return true
}

// A replyFile is the standard output, which the cells' code shares and so may close.
type replyFile struct{ file *os.File }

func (r replyFile) Write(reply []byte) (int, error) {
	n, err := r.file.Write(reply)
	if errors.Is(err, os.ErrClosed) {
		println("the code has closed os.Stdout, by which its result must come back")
		os.Exit(1)
	}
	return n, err
}

// check ends the program if there is an error.
func check(err error) {
	if err != nil {
		guest.Send(ipc.Reply{Done: &ipc.Done{Error: &ipc.Error{Name: ipc.ReturnedError, Message: guest.Language.Error(err)}}})
		os.Exit(1)
	}
}

// Restore gives the variables of the nth unit their values.
func Restore(n int, pointers, terms []any) { check(guest.Values[n].Restore(pointers, terms)) }

func showProgress(line string) {
	guest.Send(ipc.Reply{Output: &ipc.Output{Kind: ipc.Progress, Text: line}})
}

var screen ipc.Screen = func(kind ipc.Kind, id string, values ...any) {
	output := &ipc.Output{Kind: kind, ID: id, Text: rich.Text(guest.Language, values...)}
	if guest.Settings.Rich && len(values) == 1 {
		output.Data = rich.Of(guest.Language, values[0])
	}
	guest.Send(ipc.Reply{Output: output})
}

// These are the names of the package library.Runtime.
var (
	Show   = screen.Show
	Live   = screen.Live
	Echo   = screen.Echo
	Report = func(_ bool, _ string, err error) { check(err) }
)

// View is the cells' View.
type View = ipc.View

// Label is what the cells' function Label makes.
type Label = ipc.Label

// Enter gives an entrant of the session's plan a copy of its function.
func Enter(name string, f func(core.Scenario) int) {
	guest.copies[name] = append(guest.copies[name], f)
}

func readPlan() (plan bench.Plan) {
	check(json.Unmarshal(guest.Plan, &plan))
	guest.Plan, guest.Values = nil, nil // or the garbage collector would run less often than the functions make it
	for i, e := range plan.Entrants {
		plan.Entrants[i].Copies = guest.copies[e.Name]
	}
	plan.Progress = showProgress
	return plan
}

// MeasurePlan carries out the plan, and sends its result.
func MeasurePlan() {
	result, err := readPlan().Measure(context.Background())
	check(err)
	guest.Send(ipc.Reply{Done: &ipc.Done{Result: result}})
}

const (
	cpuProfileTime  = 3 * time.Second
	heapProfileTime = 200 * time.Millisecond
)

// ProfilePlan checks the plan's only entrant, and sends the result. If the entrant is right, its profiles go with that.
func ProfilePlan() {
	runtime.MemProfileRate = 0
	plan := readPlan()
	result, err := plan.Verify(context.Background())
	check(err)
	var cpu, heap bytes.Buffer
	if !slices.ContainsFunc(result, func(row bench.Row) bool { return row.Problem != "" }) {
		showProgress(plan.Language.Say("profiling %s", plan.Entrants[0].Name))
		play := player(plan)
		check(pprof.StartCPUProfile(&cpu))
		play(cpuProfileTime)
		pprof.StopCPUProfile()
		debug.SetGCPercent(-1) // a collection empties pools, and lines that reuse memory would seem to allocate
		play(0)
		runtime.MemProfileRate = 1 // every allocation, which is too slow for the CPU profile
		play(heapProfileTime)
		runtime.GC() // the profile ends at the last collection
		check(pprof.Lookup("allocs").WriteTo(&heap, 0))
	}
	guest.Send(ipc.Reply{Done: &ipc.Done{Result: result, CPU: cpu.Bytes(), Heap: heap.Bytes()}})
}

// player returns a function that has the plan's first entrant play for a time, which the cases share equally.
func player(plan bench.Plan) func(time.Duration) {
	entrant := plan.Entrants[0]
	builtIn, _ := engine.Named(entrant.Name) // Verify has seen to it that this or a function is there
	cases := make([][]engine.Play, len(plan.Cases))
	for i, c := range plan.Cases {
		for _, s := range c.Games {
			play := func() (core.Outcome, error) { return core.Outcome{Seconds: entrant.Copies[0](s)}, nil }
			if entrant.Copies == nil {
				var err error
				play, err = builtIn.Load(s)
				check(err)
			}
			cases[i] = append(cases[i], play)
		}
	}
	return func(total time.Duration) {
		for _, games := range cases {
			var over atomic.Bool
			time.AfterFunc(total/time.Duration(len(cases)), func() { over.Store(true) })
			for i := 0; i == 0 || !over.Load(); i++ {
				_, err := games[i%len(games)]()
				check(err)
			}
		}
	}
}
