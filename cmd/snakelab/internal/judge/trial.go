package judge

import (
	"regexp"
	"strconv"
	"strings"

	"snakelab/cmd/snakelab/internal/judge/process"
	"snakelab/cmd/snakelab/internal/judge/suite"
)

// A Fault is what is wrong with one run.
type Fault int

// The faults.
const (
	None        Fault = iota
	WrongNumber       // the output is one number, and not the answer
	TextBefore        // the right answer comes after other output
	TextAfter         // other output follows the right answer
	Garbled           // the output is anything else
	Silent
	Flooded
	Crashed
	TimedOut
)

func (f Fault) verdict() Verdict {
	switch f {
	case None:
		return Pass
	case Crashed:
		return Crash
	case TimedOut:
		return Timeout
	default:
		return Wrong
	}
}

// A Trial is one run of the program on one game.
type Trial struct {
	Game     suite.Game
	Expected int
	Got      string // the output, without the white space around it
	Run      process.Result
	Fault    Fault
}

func newTrial(game suite.Game, run process.Result) Trial {
	t := Trial{Game: game, Expected: game.Run().Seconds, Got: strings.TrimSpace(run.Stdout), Run: run}
	switch run.End {
	case process.Failed:
		t.Fault = Crashed
	case process.TimedOut:
		t.Fault = TimedOut
	case process.Flooded:
		t.Fault = Flooded
	default:
		t.Fault = compare(t.Got, strconv.Itoa(t.Expected))
	}
	return t
}

var wholeNumber = regexp.MustCompile(`^(0|-?[1-9][0-9]*)$`)

func compare(got, want string) Fault {
	// A prompt or a label may run straight into the answer, but a sign or more digits make another number.
	before, last := strings.CutSuffix(got, want)
	switch {
	case got == want:
		return None
	case got == "":
		return Silent
	case wholeNumber.MatchString(got):
		return WrongNumber
	case last && strings.TrimRight(before, "0123456789.+-") == before:
		return TextBefore
	case strings.Fields(got)[0] == want:
		return TextAfter
	default:
		return Garbled
	}
}
