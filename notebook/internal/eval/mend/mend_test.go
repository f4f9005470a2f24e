package mend_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"snakelab/notebook/internal/eval"
	"snakelab/notebook/internal/eval/ipc"
)

var exhaustive = os.Getenv("SNAKELAB_RELEASE") != ""

func TestMain(m *testing.M) {
	eval.ServeIfWorker()
	os.Exit(m.Run())
}

// A result is what the user saw of some cells.
type result struct {
	stdout, stderr, all string
	err                 error
}

// run runs cells in a new session, up to the first that fails.
func run(t *testing.T, input string, cells ...string) (r result) {
	t.Helper()
	session, err := eval.Start(eval.Options{Dir: t.TempDir(), OutputLimit: 1 << 20})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	streams := eval.IO{Stdin: inputFile(t, input), Emit: func(out ipc.Output) {
		r.all += out.Text
		if out.Kind == ipc.Stderr {
			r.stderr += out.Text
		} else {
			r.stdout += out.Text
		}
	}}
	for _, cell := range cells {
		if r.err = session.Run(ctx, cell, streams); r.err != nil {
			break
		}
	}
	return r
}

func inputFile(t *testing.T, input string) *os.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(path, []byte(input), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	return file
}

// expect runs cells, which must print want and draw no warning.
func expect(t *testing.T, want, input string, cells ...string) {
	t.Helper()
	got := run(t, input, cells...)
	if got.stderr != "" || got.err != nil {
		t.Errorf("stderr: %s\nerror: %v", got.stderr, got.err)
	} else if got.stdout != want {
		t.Error(difference(got.stdout, want))
	}
}

// difference lists the lines in which two outputs differ.
func difference(got, want string) string {
	var report strings.Builder
	for line := 1; got != "" || want != ""; line++ {
		var g, w string
		g, got, _ = strings.Cut(got, "\n")
		if w, want, _ = strings.Cut(want, "\n"); g != w {
			fmt.Fprintf(&report, "line %d:\n got %s\nwant %s\n", line, g, w)
		}
	}
	return report.String()
}
