//go:build unix

package eval

import "testing"

func TestFilesReachAnotherProcess(t *testing.T) {
	s := start(t, Options{Dir: t.TempDir()})
	expect(t, s, `func through(command func(w *os.File) *exec.Cmd) {
		r, w, _ := os.Pipe()
		defer r.Close()
		c := command(w)
		started := c.Start()
		w.Close()
		text, _ := io.ReadAll(r)
		fmt.Println(started, string(text), c.Wait())
	}
	func sh(script string) *exec.Cmd { return exec.Command("sh", "-c", script) }`, "")
	for _, body := range []string{
		`c := sh("printf h; printf i >&2"); c.Stdout, c.Stderr = w, w; return c`,
		`c := struct{ exec.Cmd }{exec.Cmd{Path: "/bin/sh", Args: []string{"sh", "-c", "printf hi"}, Stdout: w}}; return &c.Cmd`,
	} {
		expect(t, s, "through(func(w *os.File) *exec.Cmd { "+body+" })", "<nil> hi <nil>\n")
	}
	for _, c := range [][2]string{
		{`os.WriteFile("in", []byte("hi"), 0o600); f, _ := os.Open("in"); c := exec.Command("cat"); c.Stdin = f
			var job interface{ Start() error } = c; job.Start(); f.Close(); fmt.Printf("%T %v %v\n", c, c.Wait(), c.Stdin == f)`, "*exec.Cmd <nil> true\n"},
		{`c := sh("test -f /dev/stdin && echo file"); c.Stdin, _ = os.Open("in"); text, _ := c.Output(); fmt.Print(string(text))`, "file\n"},
		{`ctx, cancel := context.WithCancel(context.Background()); c := exec.CommandContext(ctx, "sleep", "60")
			c.Start(); cancel(); fmt.Println(c.Wait())`, "signal: killed\n"},
		{`os.StartProcess("/bin/sh", []string{"sh"}, &os.ProcAttr{Files: []*os.File{os.Stdin}})`, "cell ...:1:4: cells lack StartProcess: compile the code with :go or go run\n"},
		{`var c exec.Cmd; c.Path, c.Args = "/bin/sh", []string{"sh", "-c", "exit 3"}; c.Start(); wait := c.Wait; _ = wait(); c.ProcessState.ExitCode()`, "3\n"},
		{`c := sh("echo hi >&3"); c.ExtraFiles = []*os.File{os.Stdout}; c.Run()`, "cell ...: cells lack ExtraFiles: ...\n"},
		{`os.OpenRoot(".")`, "cell ...: cells lack OpenRoot: ...\n"},
		{`pipe, _ := sh("").StdoutPipe(); opened, _ := os.DirFS(".").Open("in")
			fmt.Println(pipe.(*os.File).Close(), opened.(*os.File).Close())`, "<nil> <nil>\n"},
	} {
		expect(t, s, c[0], c[1])
	}
}

func TestALinkToAStreamReachesIt(t *testing.T) {
	s := start(t, Options{Dir: t.TempDir()})
	expect(t, s, `os.Mkdir("d", 0o700); os.Symlink("/dev/stdin", "in"); os.Symlink("/dev/stdout", "out")
		os.Symlink("../out", "d/out"); os.Symlink("/dev/stderr", "err"); os.Symlink("loop", "loop")`, "")
	expect(t, s, `os.WriteFile("d/out", []byte("one\n"), 0o600); f, _ := os.Create("err"); f.WriteString("two\n")`, "one\ntwo\n")
	expect(t, s, ":stdin \"three\"\ntext, _ := os.ReadFile(\"in\"); string(text)", "\"three\"\n")
	expect(t, s, `_, err := os.Open("loop"); err != nil`, "true\n")
}
