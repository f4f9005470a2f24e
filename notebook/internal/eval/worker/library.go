package worker

import (
	"log"
	"reflect"
	"slices"

	"snakelab/core/lab"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/native"
	"snakelab/notebook/internal/eval/os/exec"
)

// slow are the packages whose functions may compute for long, and change nothing. An interrupt does not wait for them.
var slow = []string{"snakelab/core/lab", "snakelab/core/draw"}

// adaptLibrary fits the values of a library package to life in a cell: nothing in it
// may end the worker, outlast an interrupt, or use the worker's own standard streams.
func (r *cellRuntime) adaptLibrary(path string, symbols library.Symbols) {
	for name, value := range r.replacements(path) {
		symbols[name] = reflect.ValueOf(value)
	}
	for name, value := range symbols {
		if value.Kind() != reflect.Func || value.CanAddr() {
			continue
		}
		callsBack := slices.ContainsFunc(slices.Collect(value.Type().Ins()), func(t reflect.Type) bool { return t.Kind() == reflect.Func })
		if slices.Contains(slow, path) && !callsBack {
			symbols[name] = r.abandonable(value)
		}
	}
	r.Streams.Adapt(path, symbols)
}

func (r *cellRuntime) replacements(path string) map[string]any {
	switch path {
	case "snakelab/core/lab":
		return map[string]any{"Tabulate": func(data any) lab.Sheet { return lab.Tabulate(native.Tabular(data)) }}
	case "snakelab/core/judge":
		return map[string]any{"Check": r.check}
	case "os":
		return map[string]any{"Exit": r.exit}
	case "os/exec":
		return map[string]any{"Cmd": (*exec.Cmd)(nil), "Command": exec.Command, "CommandContext": exec.CommandContext}
	case "time":
		return map[string]any{"Sleep": r.sleep, "AfterFunc": r.afterFunc}
	case "log":
		return map[string]any{
			"Fatal":   func(a ...any) { log.Print(a...); r.exit(1) },
			"Fatalln": func(a ...any) { log.Println(a...); r.exit(1) },
			"Fatalf":  func(format string, a ...any) { log.Printf(format, a...); r.exit(1) },
		}
	}
	return nil
}

// abandonable is for pure functions that can run long without calling back into a tick.
func (r *cellRuntime) abandonable(fn reflect.Value) reflect.Value {
	return reflect.MakeFunc(fn.Type(), func(args []reflect.Value) []reflect.Value {
		var results []reflect.Value
		r.await(func() { results = native.Forward(fn, args) })
		return results
	})
}
