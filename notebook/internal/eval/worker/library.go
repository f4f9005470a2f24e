package worker

import (
	"log"
	"reflect"
	"slices"

	"snakelab/core/lab"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/native"
	"snakelab/notebook/internal/eval/os/exec"
)

// slow are the packages whose functions may compute for long, and change nothing. An interrupt does not wait for them.
var slow = []string{"snakelab/core/lab", "snakelab/core/draw"}

// adaptLibrary fits the values of a library package to life in a cell: nothing in it
// may end the worker, outlast an interrupt, or use the worker's own standard streams.
func (r *cellRuntime) adaptLibrary(path string, symbols library.Symbols) {
	for name, value := range r.replacements()[path] {
		isVariable := symbols[name].CanAddr()
		if symbols[name] = reflect.ValueOf(value); isVariable {
			symbols[name] = symbols[name].Elem()
		}
	}
	isFunc := func(t reflect.Type) bool { return t.Kind() == reflect.Func }
	for name, fn := range symbols {
		// A function that calls back into a cell meets a tick there.
		if slices.Contains(slow, path) && isFunc(fn.Type()) && !fn.CanAddr() && !slices.ContainsFunc(slices.Collect(fn.Type().Ins()), isFunc) {
			symbols[name] = r.abandonable(fn)
		}
	}
	if path == "text/scanner" {
		r.streams.Relay()
	}
}

func (r *cellRuntime) abandonable(fn reflect.Value) reflect.Value {
	return reflect.MakeFunc(fn.Type(), func(args []reflect.Value) (results []reflect.Value) {
		r.await(func() { results = native.Forward(fn, args) })
		return results
	})
}

// replacements returns, by package, the values that cells have in place of the library's.
func (r *cellRuntime) replacements() map[string]map[string]any {
	all := r.streams.Replacements()
	all["os"]["Exit"] = r.exit
	all["os/exec"] = map[string]any{"Cmd": (*exec.Cmd)(nil), "Command": exec.Command, "CommandContext": exec.CommandContext}
	all["time"] = map[string]any{"Sleep": r.sleep, "AfterFunc": r.afterFunc}
	all["log"] = map[string]any{
		"Fatal":   func(a ...any) { log.Print(a...); r.exit(1) },
		"Fatalln": func(a ...any) { log.Println(a...); r.exit(1) },
		"Fatalf":  func(format string, a ...any) { log.Printf(format, a...); r.exit(1) },
	}
	all["snakelab/core/lab"] = map[string]any{"Tabulate": func(data any) lab.Sheet { return lab.Tabulate(native.Tabular(data)) }}
	all["snakelab/core/judge"] = map[string]any{"Check": r.check}
	all[library.Runtime] = map[string]any{
		"Show": ipc.Screen(r.display).Show, "Live": ipc.Screen(r.display).Live, "View": (*ipc.View)(nil),
		"Echo": r.echo, "Report": r.report, "Label": func(text string) any { return ipc.Label(text) },
		"Finished": r.finished, "Quit": r.quit,
		"Abandonable": r.abandonableWait, "Guarded": r.guardedStart,
		"Function": r.note, "Snapshot": r.snapshot,
		"Return": r.returnValue, "Summarize": r.summarize, "StartClock": r.startClock,
	}
	return all
}
