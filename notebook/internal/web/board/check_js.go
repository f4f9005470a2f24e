//go:build !lean

package main

import (
	"context"
	"encoding/json"
	"syscall/js"
	"time"

	"snakelab/core/judge"
	"snakelab/internal/solution"
)

// A message goes between "Check my solution" and the judge's Web Worker.
type message struct {
	Kind string // "check" or "solved" to the judge; "solve", "progress", "checked" or "dead" from it
	Text string // the solution, a line of progress, the report as HTML, or the cause of death

	Name     string // of the solution's file
	Korean   bool
	Slowdown float64
	Report   string // as "snakelab check --json" prints it

	Solution solution.Job
	Solved   struct {
		End                             string // a key of ends, or "undecided"
		Status, Stdout, Stderr, Written string
		CPU                             time.Duration
	}
}

var ends = map[string]judge.End{
	"finished": judge.Finished, "failed": judge.Failed, "timed out": judge.TimedOut, "flooded": judge.Flooded, "out of memory": judge.OutOfMemory,
}

func post(m message) {
	encoded, _ := json.Marshal(m) // of strings and numbers
	js.Global().Call("postMessage", string(encoded))
}

func init() {
	inbox := make(chan message, 1) // the page sends one message, and waits for the next question
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		inbox <- decode[message](args[0].Get("data"))
		return nil
	}))
	go func() {
		for submission := range inbox {
			post(check(submission, inbox))
		}
	}()
}

// check has the page make the runs, one at a time.
func check(submission message, inbox <-chan message) message {
	host := func(job solution.Job) (judge.Result, string, error) {
		post(message{Kind: "solve", Solution: job})
		run := (<-inbox).Solved
		if run.End == "undecided" { // the check ends with what it has confirmed, as it does when its time is up
			return judge.Result{}, "", context.DeadlineExceeded
		}
		return judge.Result{End: ends[run.End], Status: run.Status, Stdout: run.Stdout, Stderr: run.Stderr, CPU: run.CPU}, run.Written, nil
	}
	options := judge.Options{Seed: 1, Workers: 1, Korean: submission.Korean, Progress: func(line string) { post(message{Kind: "progress", Text: line}) }}
	report, err := solution.CheckHosted(context.Background(), submission.Name, submission.Text, host, submission.Slowdown, solution.Options{Options: options})
	if err != nil {
		return message{Kind: "dead", Text: err.Error()}
	}
	return message{Kind: "checked", Text: report.HTML(), Report: report.JSON("")}
}
