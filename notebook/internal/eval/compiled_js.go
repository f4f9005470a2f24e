package eval

import (
	"snakelab/bench"
	"snakelab/notebook/internal/eval/ipc"
)

var errNoCompiler = &ipc.Error{Name: NoCompiler, Message: "a browser cannot start one"}

// timedFunctions stays empty in a browser.
type timedFunctions map[string]struct{}

func (*run) goCompiled(string) error { return errNoCompiler }

func (*run) judge(string) error { return errNoCompiler }

func (*run) profile(string) error { return errNoCompiler }

func (*run) measureCompiled(bench.Plan, []string) (bench.Result, error) { return nil, errNoCompiler }
