package judge

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"snakelab/core"
	"snakelab/internal/text"
)

// A fault is what is wrong with the logic of one run.
type fault int

const (
	noFault     fault = iota
	wrongNumber       // the answer is a number, and not the right one
	garbled           // no answer can be found in the output
	silent
	flood
	crash
	outOfMemory
	hang
)

// faults holds the verdict on each fault, and the words for it.
var faults = [...]struct {
	verdict    Verdict
	name, verb text.Phrase
}{
	noFault:     {verdict: Pass},
	wrongNumber: {Wrong, "wrong", "gives a wrong answer"},
	garbled:     {Wrong, "no number", "prints something that is no number"},
	silent:      {Wrong, "no output", "prints nothing"},
	flood:       {Wrong, "too much output", "prints without end"},
	crash:       {Crash, "crash", "crashes"},
	outOfMemory: {Crash, "out of memory", "runs out of memory"},
	hang:        {Timeout, "timeout", "runs out of time"},
}

// runaway reports whether a run with the fault goes on until it is stopped.
func (f fault) runaway() bool { return f == flood || f == outOfMemory || f == hang }

// A trial is one run of the program on one game.
type trial struct {
	game     game
	lines    int // its apples and turns
	limit    time.Duration
	run      Result
	expected int
	got      string // the output, without the white space around it
	answer   string // the number that the program gives in it, if any
	fault    fault
}

func newTrial(g game, run Result, limit time.Duration) *trial {
	t := &trial{game: g, lines: len(g.Apples()) + len(g.Turns()), limit: limit, run: run, expected: g.Run().Seconds}
	t.got = strings.TrimSpace(run.Stdout)
	t.answer = answerIn(t.got)
	if len(t.got) > 2*keptOutput { // a check may hold a thousand outputs
		t.got = t.got[:keptOutput] + "\n...\n" + t.got[len(t.got)-keptOutput:]
	}
	t.run.Stdout, t.answer = "", strings.Clone(t.answer)
	switch {
	case run.End != Finished:
		t.fault = map[End]fault{Failed: crash, TimedOut: hang, Flooded: flood, OutOfMemory: outOfMemory}[run.End]
	case t.got == "":
		t.fault = silent
	case t.answer == "":
		t.fault = garbled
	case !t.answers(t.expected):
		t.fault = wrongNumber
	}
	return t
}

// keptOutput is how many bytes are kept from each end of an output: more than a report shows.
const keptOutput = 8 << 10

func (t *trial) failed() bool { return t.fault != noFault }

// numeric reports whether the run ended well, and with a number.
func (t *trial) numeric() bool { return t.fault == noFault || t.fault == wrongNumber }

// number is the answer, or the nearest that an int can hold.
func (t *trial) number() int {
	n, _ := strconv.Atoi(t.answer)
	return n
}

func (t *trial) answers(seconds int) bool { return t.numeric() && t.answer == strconv.Itoa(seconds) }

// follows reports whether the answer is that of the game under the given misreadings.
func (t *trial) follows(rules core.Rules) bool {
	return t.numeric() && t.answers(t.game.Under(rules).Run().Seconds)
}

// noisy reports whether the program printed more than its answer.
func (t *trial) noisy() bool { return t.numeric() && t.got != t.answer }

// rejected reports whether a real judge would stop at this run.
func (t *trial) rejected() bool { return t.failed() || t.noisy() }

// verdict is a real judge's.
func (t *trial) verdict() Verdict {
	if t.noisy() {
		return Wrong
	}
	return faults[t.fault].verdict
}

// printsTooMuch reports whether printing the board in each second would explain why the run was stopped.
func (t *trial) printsTooMuch() bool {
	const widestCell = 20 // bytes
	return (t.fault == flood || t.fault == hang && len(t.got) > 2*keptOutput) && t.game.cellSeconds()*widestCell > MaxOutput
}

// provisional reports whether the run timed out under less than the whole limit.
func (t *trial) provisional(limit time.Duration) bool { return t.fault == hang && t.limit < limit }

var (
	anyNumber   = regexp.MustCompile(`[-+]?[0-9]+(\.[0-9]+)*`)
	stopwatch   = regexp.MustCompile(`[0-9] ?[mn]s\b`)
	wholeNumber = regexp.MustCompile(`^(0|-?[1-9][0-9]*)$`)
)

// answerIn finds the answer among debug prints and prompts. It is the number that ends the last
// line, or the only one in that line. If there is neither, or the line tells how long the
// run took, it is the last number on a line of its own.
func answerIn(output string) string {
	lines := strings.Split(output, "\n")
	last := lines[len(lines)-1]
	if numbers := anyNumber.FindAllString(last, -1); len(numbers) > 0 && !stopwatch.MatchString(last) {
		if n := numbers[len(numbers)-1]; wholeNumber.MatchString(n) && (len(numbers) == 1 || strings.HasSuffix(last, n)) {
			return n
		}
	}
	for _, line := range slices.Backward(lines) {
		if line = strings.TrimSpace(line); wholeNumber.MatchString(line) {
			return line
		}
	}
	return ""
}

// costly reports whether the run was stopped, or filled a Go stack, which takes as long.
func (t *trial) costly() bool {
	return t.fault.runaway() || t.fault == crash && strings.Contains(t.run.Stderr, "stack overflow")
}
