package bench

import (
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

var toolsDir = flag.String("tools", "", "build the C++ peer and snakelab in `dir`, unless they are there from an earlier run")

func TestMain(m *testing.M) {
	flag.Parse()
	if *toolsDir == "" {
		dir, err := os.MkdirTemp("", "snakelab-bench")
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		defer os.RemoveAll(dir)
		*toolsDir = dir
	}
	m.Run()
}

// tool returns the path of a program, which "builder... -o PATH source" makes on first use.
func tool(tb testing.TB, name, source string, builder ...string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	path := filepath.Join(*toolsDir, name)
	if _, err := os.Stat(path); err != nil {
		output(tb, nil, builder[0], append(builder[1:], "-o", path, source)...)
	}
	return path
}

// output runs a program on some input, and returns what it printed.
func output(tb testing.TB, input io.Reader, program string, args ...string) string {
	var stderr strings.Builder
	cmd := exec.CommandContext(tb.Context(), program, args...)
	cmd.Stdin, cmd.Stderr = input, &stderr
	stdout, err := cmd.Output()
	if err != nil {
		tb.Fatalf("%v: %v\n%s", cmd, err, &stderr)
	}
	return string(stdout)
}

// wantAnswers checks a program's answers, which are separated by white space.
func wantAnswers(tb testing.TB, answers string, count int, s suite) {
	got := strings.Fields(answers)
	if len(got) != count {
		tb.Fatalf("got %d answers, want %d", len(got), count)
	}
	for i, answer := range got {
		if want := s.want[i%len(s.want)].Seconds; answer != fmt.Sprint(want) {
			tb.Fatalf("game %d: got %s, want %d", i, answer, want)
		}
	}
}
