package judge

import (
	"regexp"
	"strconv"
	"strings"

	"snakelab/core/judge/internal/suite"
)

// A fault is what is wrong with one run.
type fault int

// The faults.
const (
	noFault     fault = iota
	wrongNumber       // the output is one number, and not the answer
	textBefore        // the right answer comes after other output
	textAfter         // other output follows the right answer
	garbled           // the output is anything else
	silent
	flood
	crash
	hang
)

func (f fault) verdict() Verdict {
	switch f {
	case noFault:
		return Pass
	case crash:
		return Crash
	case hang:
		return Timeout
	default:
		return Wrong
	}
}

// A trial is one run of the program on one game.
type trial struct {
	game     suite.Game
	expected int
	got      string // the output, without the white space around it
	run      Result
	fault    fault
}

func newTrial(game suite.Game, run Result) trial {
	t := trial{game: game, expected: game.Run().Seconds, got: strings.TrimSpace(run.Stdout), run: run}
	switch run.End {
	case Failed:
		t.fault = crash
	case TimedOut:
		t.fault = hang
	case Flooded:
		t.fault = flood
	default:
		t.fault = compare(t.got, strconv.Itoa(t.expected))
	}
	return t
}

var wholeNumber = regexp.MustCompile(`^(0|-?[1-9][0-9]*)$`)

func compare(got, want string) fault {
	// A prompt or a label may run straight into the answer, but a sign or more digits make another number.
	before, last := strings.CutSuffix(got, want)
	switch {
	case got == want:
		return noFault
	case got == "":
		return silent
	case wholeNumber.MatchString(got):
		return wrongNumber
	case last && strings.TrimRight(before, "0123456789.+-") == before:
		return textBefore
	case strings.Fields(got)[0] == want:
		return textAfter
	default:
		return garbled
	}
}
