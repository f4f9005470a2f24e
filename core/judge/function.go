package judge

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"snakelab/core"
)

// Check judges a function that is given a game and returns its answer, as "snakelab check"
// judges a program. A panic is the verdict crash, and a call of over two seconds is timeout.
//
// The function is called once at a time. Compiled Go cannot stop a call that hangs:
// that call is left running, and is the last.
func Check(f func(core.Scenario) int) Report {
	program := Func(func(_ context.Context, s core.Scenario) int { return f(s) })
	report, _ := Try(context.Background(), program, Options{Seed: 1}) // nothing here is cancelled or has to start
	return report
}

// Func makes a program of a function. Calls come one at a time, each on a goroutine of its own
// and with a context that is done at the time limit. A call that outlasts that by a second is the last.
func Func(f func(ctx context.Context, s core.Scenario) int) Program {
	return Program{Run: (&function{f: f}).run, isFunc: true}
}

// errStuck ends a check early, with what it has found.
var errStuck = errors.New("an earlier call of the function is still running")

type function struct {
	f     func(context.Context, core.Scenario) int
	stuck bool
}

func (fn *function) run(ctx context.Context, input string, limit time.Duration) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if fn.stuck {
		return Result{}, errStuck
	}
	s, err := core.Parse(input)
	if err != nil {
		return Result{}, err
	}
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	ended := make(chan Result, 1)
	go fn.call(timed, s, ended)
	select {
	case result := <-ended:
		if timed.Err() == nil {
			return result, nil
		}
	case <-timed.Done():
		select {
		case <-ended:
		case <-time.After(time.Second):
			fn.stuck = true
		}
	}
	return Result{End: TimedOut, CPU: limit}, ctx.Err()
}

func (fn *function) call(ctx context.Context, s core.Scenario, ended chan<- Result) {
	result := Result{End: Failed, Status: "runtime.Goexit"}
	defer func() {
		if value := recover(); value != nil {
			result = Result{End: Failed, Status: "panic", Stderr: fmt.Sprint("panic: ", value)}
		}
		ended <- result
	}()
	result = Result{Stdout: strconv.Itoa(fn.f(ctx, s))}
}
