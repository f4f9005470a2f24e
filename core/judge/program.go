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

	Native bool          // it starts in about a millisecond, and so is tried on more games
	Limit  time.Duration // its time limit unless the options name one; 0 is two seconds
	Memory int           // the MiB to which Run holds it, for the report

	Language  string        // its usual extension, such as "py", for the line of code that a report suggests
	BuildTime time.Duration // already spent on it, out of the check's two minutes

	// Refusal is the compiler's message, if the solution does not compile as it is.
	// Run is then nil, or runs a build that works round the Obstacles.
	Refusal   string
	Obstacles []Obstacle

	// WorkRound, if set, is asked after the first failure, with its input. It returns the
	// solution with more obstacles worked round, and names those, or it returns nil.
	WorkRound func(ctx context.Context, input string) (*Program, error)

	// Remarks, if set, is asked what the compiler warned of, and what sanitizers say of the smallest failing input.
	Remarks func(ctx context.Context, input string) (warnings, sanitizer string, err error)

	isFunc bool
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
	OutOfMemory
)

// A Result is what one run did.
type Result struct {
	End    End
	Status string // such as "exit status 1", if Failed
	Stdout string
	Stderr string        // its start and its end, if it is long
	CPU    time.Duration // processor time, without that of children that it did not wait for
}
