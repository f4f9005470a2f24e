package judge

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"snakelab/core"
	"snakelab/internal/text"
)

// A Verdict is the result of a check in a word.
type Verdict string

// The verdicts.
const (
	Pass           Verdict = "pass"
	Wrong          Verdict = "wrong"
	Crash          Verdict = "crash"
	Timeout        Verdict = "timeout"
	DoesNotCompile Verdict = "does not compile"
)

var verdicts = map[Verdict]text.Phrase{Pass: "pass", Wrong: "wrong", Crash: "crash", Timeout: "timeout", DoesNotCompile: "does not compile"}

const unexplained text.Phrase = "%s, cause unknown"

// A Report is all that a check found. It prints as the whole story.
type Report struct {
	Verdict   Verdict    // what a real judge would say
	Obstacles []Obstacle // what a real judge would reject, and the check worked round
	Logic     Verdict    // the verdict once the obstacles are worked round
	Diagnosis core.Rules // the fewest misreadings that predict all of the program's answers; Official if none do
	Games     int        // those tried, up to and including the first on which the logic failed
	Input     string     // the smallest input found on which the logic fails, or else one that an obstacle spoils

	language  text.Language
	traceLine string // the line of code that would write a second to stderr
	planned   int    // games
	isFunc    bool
	seed      int
	limit     time.Duration
	memory    int
	refusal   string

	rejected *trial  // the first run at which a real judge would stop
	excused  int     // games that could not be judged for debug output
	first    *trial  // the first failure of the logic
	failure  *trial  // the smallest found
	cutShort bool    // shrinking ran out of its budget
	moment   *moment // of the failure

	nearest  core.Rules // misreadings that the program has, beside a fault of another kind
	predicts int        // how many runs the diagnosis or the nearest misreadings predict
	runs     int
	crashes  int
	twin     *clue // other mistakes that give the same answers as the misreadings
	clues    []clue

	warnings, sanitizer string
}

// In returns the report in another language.
func (r Report) In(language text.Language) Report {
	r.language = language
	return r
}

// String returns the whole report, which is safe to show in a terminal.
func (r Report) String() string { return r.Text(false) }

// Text is [Report.String], with the verdict in a terminal's colours if colour is set.
func (r Report) Text(colour bool) string {
	const boldRed, boldGreen, plain = "\x1b[1;31m", "\x1b[1;32m", "\x1b[0m"
	word := r.say(verdicts[r.Verdict])
	if colour && r.Verdict == Pass {
		word = boldGreen + word + plain
	} else if colour {
		word = boldRed + word + plain
	}
	return word + ": " + strings.Join(r.story(false), "\n\n")
}

// Mistakes returns a short name for each thing that the author must change, in the report's
// language. Programs with the same mistake get the same name, so that a class can be counted.
func (r Report) Mistakes() []string {
	logic := (r.Diagnosis | r.nearest).Names()
	for _, c := range r.clues {
		logic = append(logic, r.sayLines(c.name))
	}
	switch {
	case r.Logic == DoesNotCompile:
		logic = append(logic, r.say(verdicts[DoesNotCompile]))
	case r.Logic != Pass && r.Diagnosis == core.Official && len(r.clues) == 0:
		logic = append(logic, r.say(unexplained, verdicts[r.Logic]))
	}
	return slices.Concat(r.obstacleNames(), logic)
}

func (r Report) obstacleNames() []string {
	return mapped(r.Obstacles, func(o Obstacle) string { return o.Name })
}

// Summary says in one line what the check found, beside the verdict.
func (r Report) Summary() string {
	parts := r.Mistakes()
	switch {
	case r.Verdict == Pass:
		return r.say("right on %d of %d games", r.Games, r.planned)
	case r.twin != nil:
		parts = slices.Insert(parts, len(parts)-len(r.clues), r.sayLines(r.twin.name))
	case r.Logic == Pass:
		parts = append(parts, r.say("the logic is right"))
	}
	return strings.Join(parts, "; ")
}

// shown is the run on Input, or nil.
func (r Report) shown() *trial { return cmp.Or(r.failure, r.rejected) }

// allClues puts the twin first.
func (r Report) allClues() []clue {
	if r.twin == nil {
		return r.clues
	}
	return append([]clue{*r.twin}, r.clues...)
}
