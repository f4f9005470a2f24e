package toolchain

// This file alone is also compiled into each program, where it takes the place of
// the worker: it has the names that only cells have, and talks to the session.

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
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

// replyMark opens a line that holds a reply, in base64. Replies share standard output with
// what the program prints, so that the two stay in order and a crash loses neither.
const replyMark = "\x00snakelab "

// The files beside the program.
const (
	inputFile  = "input"
	planFile   = "plan.json"
	resultFile = "result.gob"
	cpuFile    = "cpu.prof"
	heapFile   = "heap.prof"
)

// guest is the state of a compiled program.
var guest struct {
	started sync.Once
	dir     string
	request ipc.Request
	copies  map[string][]func(core.Scenario) int

	sending sync.Mutex
	conn    *ipc.Conn[ipc.Reply, ipc.Request]
	reply   bytes.Buffer
	stdout  *os.File
}

// Start must come before any of the cells' code. It returns a value so that it can be a variable's initialiser.
func Start() bool {
	guest.started.Do(func() {
		guest.conn, guest.stdout = ipc.NewConn[ipc.Reply, ipc.Request](&guest.reply, os.Stdin), os.Stdout
		guest.dir, guest.copies = filepath.Dir(os.Args[0]), map[string][]func(core.Scenario) int{}
		var err error
		guest.request, err = guest.conn.Receive()
		check(err)
		os.Args = []string{"main"}
		os.Stdin, err = os.Open(filepath.Join(guest.dir, inputFile))
		check(err)
		go func() {
			_, _ = guest.conn.Receive() // nothing more is sent, so the session has gone
			os.RemoveAll(guest.dir)
			os.Exit(1)
		}()
		go limitMemory(guest.request.Settings.MemoryLimit)
		progress.Watch(showProgress)
	})
	return true
}

func limitMemory(limit int64) {
	debug.SetMemoryLimit(limit / 4 * 3) // garbage is collected before it can count
	debug.SetMaxStack(int(limit / 4))
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(50 * time.Millisecond) {
		if metrics.Read(heap); heap[0].Value.Uint64() > uint64(limit) {
			check(fmt.Errorf("out of memory: past the limit of %d MiB", limit>>20))
		}
	}
}

func send(reply ipc.Reply) {
	guest.sending.Lock()
	defer guest.sending.Unlock()
	_ = guest.conn.Send(reply) // to a buffer
	fmt.Fprintf(guest.stdout, "%s%s\n", replyMark, base64.StdEncoding.EncodeToString(guest.reply.Bytes()))
	guest.reply.Reset()
}

// check ends the program if there is an error.
func check(err error) {
	if err != nil {
		message := cmp.Or(guest.request.Language.Error(err), "an error with no message")
		send(ipc.Reply{Done: &ipc.Done{Error: &ipc.Error{Name: ipc.ReturnedError, Message: message}}})
		os.Exit(1)
	}
}

func readGob[T any](dir, name string) (value T, err error) {
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&value)
	}
	return value, err
}

func writeGob[T any](dir, name string, value T) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(value); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, name), data.Bytes(), 0o600)
}

// Restore gives a unit's variables the values in a file.
func Restore(name string, pointers, terms []any) {
	values, err := readGob[ipc.Snapshot](guest.dir, name)
	check(err)
	check(values.Restore(pointers, terms))
}

func showProgress(line string) { send(ipc.Reply{Output: &ipc.Output{Kind: ipc.Progress, Text: line}}) }

func display(kind ipc.Kind, id string, values ...any) {
	output := &ipc.Output{Kind: kind, ID: id, Text: rich.Text(guest.request.Language, values...)}
	if guest.request.Settings.Rich && len(values) == 1 {
		output.Data = rich.Of(guest.request.Language, values[0])
	}
	send(ipc.Reply{Output: output})
}

// Echo shows the values of the expression.
func Echo(_ bool, values ...any) { display(ipc.Result, "", values...) }

// Report ends the program with the error that the expression returned.
func Report(_ bool, _ string, err error) { check(err) }

// Show is the cells' Show.
func Show(v any) { display(ipc.Display, "", v) }

// A View is the cells' View.
type View struct{ id string }

// Live is the cells' Live.
func Live(v any) *View {
	view := &View{rand.Text()}
	display(ipc.Display, view.id, v)
	return view
}

// Update replaces what the view shows.
func (view *View) Update(v any) { display(ipc.Update, view.id, v) }

// Enter gives an entrant of the session's plan a copy of its function.
func Enter(name string, f func(core.Scenario) int) {
	guest.copies[name] = append(guest.copies[name], f)
}

func readPlan() (plan bench.Plan) {
	data, err := os.ReadFile(filepath.Join(guest.dir, planFile))
	check(cmp.Or(err, json.Unmarshal(data, &plan)))
	for i, e := range plan.Entrants {
		plan.Entrants[i].Copies = guest.copies[e.Name]
	}
	plan.Progress = showProgress
	return plan
}

// MeasurePlan carries out the plan, and writes its result.
func MeasurePlan() {
	result, err := readPlan().Measure(context.Background())
	check(err)
	check(writeGob(guest.dir, resultFile, result))
}

const (
	cpuProfileTime  = 3 * time.Second
	heapProfileTime = 200 * time.Millisecond
)

// ProfilePlan checks the plan's only entrant and, if it is right, writes its profiles. Then it writes the check's result.
func ProfilePlan() {
	runtime.MemProfileRate = 0
	plan := readPlan()
	result, err := plan.Verify(context.Background())
	check(err)
	if isRight(result) {
		showProgress(plan.Language.Say("profiling %s", plan.Entrants[0].Name))
		play := player(plan)
		var cpu, heap bytes.Buffer
		check(pprof.StartCPUProfile(&cpu))
		play(cpuProfileTime)
		pprof.StopCPUProfile()
		debug.SetGCPercent(-1) // a collection empties pools, and lines that reuse memory would seem to allocate
		play(0)
		runtime.MemProfileRate = 1 // every allocation, which is too slow for the CPU profile
		play(heapProfileTime)
		runtime.GC() // the profile ends at the last collection
		check(pprof.Lookup("allocs").WriteTo(&heap, 0))
		check(os.WriteFile(filepath.Join(guest.dir, cpuFile), cpu.Bytes(), 0o600))
		check(os.WriteFile(filepath.Join(guest.dir, heapFile), heap.Bytes(), 0o600))
	}
	check(writeGob(guest.dir, resultFile, result))
}

func isRight(result bench.Result) bool {
	return !slices.ContainsFunc(result, func(row bench.Row) bool { return row.Problem != "" })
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
