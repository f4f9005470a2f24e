package solution

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"snakelab/core"
	"snakelab/core/judge"
)

func TestAHostStandsInForAToolchain(t *testing.T) {
	t.Parallel()
	errGone := errors.New("the host has gone")
	// The host solves each game itself, and takes from the source only where the game is and where the answer goes.
	host := func(job Job) (result judge.Result, written string, err error) {
		has := func(code string) bool { return strings.Contains(job.Source, code) }
		input := job.Stdin
		if has("stdin = open") {
			input = job.File
		}
		switch s, _ := core.Parse(input); {
		case has(")("):
			result = judge.Result{End: judge.Failed, Stderr: "SyntaxError"}
		case job.CompileOnly:
		case has("leave"):
			err = errGone
		case input == "":
			result = judge.Result{End: judge.Failed, Stderr: "FileNotFoundError"}
		case has("stdout = open"):
			written = fmt.Sprint(s.Run().Seconds)
		default:
			result.Stdout = fmt.Sprint(s.Run().Seconds)
		}
		return result, written, err
	}
	for code, want := range map[string]string{
		"":                        "pass [] pass",
		")(":                      "does not compile [] does not compile",
		"stdin = open('a')":       "crash [{input-file a}] pass",
		"stdout = open('b', 'w')": "wrong [{output-file b}] pass",
	} {
		r, err := CheckHosted(t.Context(), "a.py", code, host, 1, fewGames)
		if got := fmt.Sprint(r.Verdict, " ", r.Obstacles, " ", r.Logic); err != nil || got != want {
			t.Errorf("%q: got %s, %v; want %s", code, got, err, want)
		}
	}
	if _, err := CheckHosted(t.Context(), "a.py", "leave", host, 1, fewGames); !errors.Is(err, errGone) {
		t.Errorf("got %v, want the host's error", err)
	}
}
