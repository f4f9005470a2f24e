package judge

import (
	"context"
	"regexp"
	"strconv"
	"time"
)

// These obstacles show in the runs alone, so the judge works round them itself, in any language.
const (
	exitStatus = "exit-status" // it answers, and ends with a status other than 0
	testCount  = "test-count"  // it reads a number of games first
)

// chosenStatus matches a status that a program returns. Those of a crash on Windows are longer.
var chosenStatus = regexp.MustCompile(`^exit status \d{1,3}$`)

func endsByChoice(r Result) bool {
	return r.End == Failed && chosenStatus.MatchString(r.Status) && r.Stderr == ""
}

// withoutHabit returns the program with one such obstacle worked round, if that is why its first failure failed; else nil.
func (c *checker) withoutHabit(ctx context.Context, first *trial) (*Program, error) {
	p := c.program
	next := p
	next.WorkRound = nil
	switch {
	case p.isFunc:

	case endsByChoice(first.run) && first.answer != "" && (first.got == first.answer || first.answer == strconv.Itoa(first.expected)):
		next.Obstacles = []Obstacle{{exitStatus, first.run.Status}}
		next.Run = func(ctx context.Context, input string, limit time.Duration) (Result, error) {
			result, err := p.Run(ctx, input, limit)
			if endsByChoice(result) && result.Stdout != "" {
				result.End, result.Status = Finished, ""
			}
			return result, err
		}
		return &next, nil

	// A program that takes N for a count fails the first sample, and not with one clean number.
	case first.input == c.standard[0].Input() && !first.dear() && (first.fault != wrongNumber || first.noisy()):
		const one = "1\n"
		result, err := p.Run(ctx, one+first.input, c.Limit)
		if err != nil || newTrial(first.game, first.input, result, c.Limit).failed() {
			return nil, err
		}
		next.Obstacles = []Obstacle{{Name: testCount}}
		next.Run = func(ctx context.Context, input string, limit time.Duration) (Result, error) {
			return p.Run(ctx, one+input, limit)
		}
		if p.Remarks != nil {
			next.Remarks = func(ctx context.Context, input string) (string, string, error) { return p.Remarks(ctx, one+input) }
		}
		return &next, nil
	}
	return nil, nil
}
