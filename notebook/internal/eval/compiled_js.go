package eval

import "errors"

var errNoCompiler = errors.New("this runs the Go compiler, and a browser cannot start a process; the installed snakelab can")

func (*run) goCompiled(argument) error { return errNoCompiler }

func (*run) bench(string) error { return errNoCompiler }
