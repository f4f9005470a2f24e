package eval

func (*run) judge(string) error { return errNoCompiler }
