package main

import (
	"errors"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"snakelab/notebook"
)

func TestMain(m *testing.M) {
	notebook.ServeIfWorker() // for tests that call run in this process
	testscript.Main(m, map[string]func(){"snakelab": main})
}

// TestScripts runs the transcripts in testdata/script. Beside testscript's own
// commands they have "status N PROGRAM ARGS...", which is exec with an exact exit status.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus},
		Setup: func(env *testscript.Env) error {
			for _, cache := range []string{"XDG_CACHE_HOME", "LocalAppData"} { // for the receipts of outputs
				env.Setenv(cache, t.TempDir())
			}
			return nil
		},
	})
}

func expectStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N program [args...]")
	}
	got := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// need returns the path of a program, and skips the test without it.
func need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		t.Skip(err)
	}
	return path
}
