package judge

import (
	"context"
	"time"
)

// A Program is a solution as the judge sees it.
type Program struct {
	// Run runs it on one input, and stops it at the time limit. Runs may overlap.
	// The error is ctx's, or tells that the program could not be started.
	Run func(ctx context.Context, input string, limit time.Duration) (Result, error)

	Native  bool   // it starts in about a millisecond, and so is tried on more games
	Refusal string // the compiler's message, if it does not compile
}

// MaxOutput is how many bytes a program may print.
const MaxOutput = 1 << 20

// An End is the way in which a run ended.
type End int

// The ways in which a run ends.
const (
	Finished End = iota // with status 0
	Failed              // with another status, or by a signal
	TimedOut
	Flooded // with more than MaxOutput bytes of output
)

// A Result is what one run did.
type Result struct {
	End    End
	Status string // such as "exit status 1", if Failed
	Stdout string
	Stderr string        // its start and its end, if it is long
	CPU    time.Duration // processor time, without that of children that it did not wait for
}
