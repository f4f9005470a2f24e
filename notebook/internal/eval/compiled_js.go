package eval

var errNoCompiler = &Error{Name: NoCompiler, Message: "a browser cannot start one"}

func (*run) goCompiled(argument) error { return errNoCompiler }

func (*run) bench(string) error { return errNoCompiler }
