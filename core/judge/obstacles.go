package judge

import (
	"context"
	"regexp"
	"strconv"
	"strings"
	"time"

	"snakelab/internal/text"
)

// An Obstacle is something beside the logic that a real judge would reject.
type Obstacle struct {
	Name   string
	Detail string // the file or the name that is at fault
}

// The names of the obstacles.
const (
	DebugOutput       = "debug-output"       // it prints more than the answer; the judge finds this one itself
	InputFile         = "input-file"         // it reads the game from a file
	OutputFile        = "output-file"        // it writes the answer to a file
	PrecompiledHeader = "precompiled-header" // it includes pch.h or stdafx.h
	VisualStudio      = "visual-studio"      // it uses what only Microsoft's compiler has
	MainClass         = "main-class"         // its main is not in a class Main outside any package

	// These show in the runs alone, so the judge works round them itself, in any language.
	exitStatus  = "exit-status"
	testCount   = "test-count"
	windowsEnds = "windows-line-ends"
)

// obstacles say what a real judge rejects, and what to change. Each is given its detail.
var obstacles = map[string]text.Phrase{
	DebugOutput:       "the program prints more than the answer.%.0s\nA judge reads all of the output: remove debug prints and prompts, or send them to stderr, and print the answer once.",
	InputFile:         "the program opens the file %s, which a judge does not have.\nRead standard input in its place before you submit.",
	OutputFile:        "the program writes its answer to the file %s, which a judge does not read.\nRemove that line before you submit, and print to standard output.",
	PrecompiledHeader: "the source includes %s, which only its Visual Studio project has.\nRemove that line before you submit, and include the standard headers that it stood for.",
	VisualStudio:      "the source uses %s, which only Microsoft's compiler has.\nUse standard C or C++ in its place before you submit.",
	MainClass:         "the program's class is %s, and a judge runs a class Main that is in no package.\nBefore you submit, name it Main and remove any package line.",
	exitStatus:        "the program prints its answer, and then ends with %s.\nA judge wants status 0: return 0 from main, or call exit(0).",
	testCount:         "the program reads a number of test cases first.%.0s\nThe input is one game, and begins with N: remove the loop over the cases.",
	windowsEnds:       "the program needs Windows line ends (\\r\\n), which a judge does not send.%.0s\nSplit the input at \\n, and trim each line.",
}

// workRound returns the program with more obstacles worked round, if they are why its first failure failed; else nil.
func (c *checker) workRound(ctx context.Context, first *trial) (next *Program) {
	if first == nil || c.err != nil || c.program.isFunc {
		return nil
	}
	if c.program.WorkRound != nil {
		if next, c.err = c.program.WorkRound(ctx, first.game.input); next != nil || c.err != nil {
			return next
		}
	}
	if endsByChoice(first.run) && first.answer != "" && (first.got == first.answer || first.answer == strconv.Itoa(first.expected)) {
		return c.program.ignoringStatus(first.run.Status)
	}
	if first.game.input != c.standard[0].input { // a program that misreads the format fails the first sample
		return nil
	}
	counted := c.program.rewriting(testCount, func(input string) string { return "1\n" + input })
	if !first.costly() && (first.fault != wrongNumber || first.noisy()) && c.passesAll(ctx, counted, c.standard[:1]) {
		return counted
	}
	// One sample is too few: a letter that keeps its \r can undo a swap of L and D.
	windows := c.program.rewriting(windowsEnds, strings.NewReplacer("\n", "\r\n").Replace)
	if c.passesAll(ctx, windows, samples()[:2]) {
		return windows
	}
	return nil
}

// passesAll gives each run the whole limit, even after a hang: a miss would blame the logic for the obstacle.
func (c *checker) passesAll(ctx context.Context, p *Program, games []game) bool {
	return c.err == nil && all(games, func(g game) bool {
		var result Result
		result, c.err = p.Run(ctx, g.input, c.Limit)
		return c.err == nil && !newTrial(g, result, c.Limit).failed()
	})
}

// chosenStatus matches a status that a program returns. Those of a crash on Windows are longer.
var chosenStatus = regexp.MustCompile(`^exit status \d{1,3}$`)

func endsByChoice(r Result) bool {
	return r.End == Failed && chosenStatus.MatchString(r.Status) && r.Stderr == ""
}

func (p Program) ignoringStatus(status string) *Program {
	run := func(ctx context.Context, input string, limit time.Duration) (Result, error) {
		result, err := p.Run(ctx, input, limit)
		if endsByChoice(result) && result.Stdout != "" {
			result.End, result.Status = Finished, ""
		}
		return result, err
	}
	return &Program{Run: run, Remarks: p.Remarks, Obstacles: []Obstacle{{exitStatus, status}}}
}

// rewriting returns the program with each input changed to the form that it expects.
func (p Program) rewriting(obstacle string, rewrite func(input string) string) *Program {
	next := &Program{Obstacles: []Obstacle{{Name: obstacle}}}
	next.Run = func(ctx context.Context, input string, limit time.Duration) (Result, error) {
		return p.Run(ctx, rewrite(input), limit)
	}
	if p.Remarks != nil {
		next.Remarks = func(ctx context.Context, input string) (string, string, error) { return p.Remarks(ctx, rewrite(input)) }
	}
	return next
}
