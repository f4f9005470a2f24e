// Package solution takes somebody's program as they keep it, builds it with their own
// toolchain in a temporary folder, and hands it to the judge.
package solution

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"strings"
	"time"

	"snakelab/core"
	"snakelab/core/judge"
	"snakelab/internal/text"
)

// Options say how to check a solution.
type Options struct {
	judge.Options

	// Note, if set, is told what was chosen for the user, such as one of several programs in a file.
	Note func(line string)
}

// Tell passes a phrase to Note, in the report's language.
func (o Options) Tell(p text.Phrase, args ...any) {
	if o.Note != nil {
		o.Note(o.Language().Say(p, args...))
	}
}

// CheckFile judges the program in a file.
func CheckFile(ctx context.Context, path string, o Options) (judge.Report, error) {
	src, err := readSource(path)
	if err != nil {
		return judge.Report{}, err
	}
	return check(ctx, path, src, o)
}

// CheckGo judges a Go program that is in no file. Messages call it by name.
func CheckGo(ctx context.Context, name, code string, o Options) (judge.Report, error) {
	return check(ctx, name, source{path: name, text: code, language: languageNamed("go")}, o)
}

// unknown is the language of a command. Its limits are above those of any that is known.
var unknown = &language{tags: []string{""}, limit: 5 * time.Second, memory: 1024}

// CheckCommand judges a command line, which runs in the current folder.
func CheckCommand(ctx context.Context, args []string, o Options) (judge.Report, error) {
	if _, err := exec.LookPath(args[0]); err != nil {
		return judge.Report{}, text.Errorf("cannot run %q: %v", args[0], errors.Unwrap(err))
	}
	p := &program{source: source{language: unknown}, recipe: recipe{run: args}, names: strings.NewReplacer()}
	return judge.Try(ctx, p.built().Program, o.Options)
}

// buildTime is what a check's two minutes leave for all its builds.
const buildTime = 90 * time.Second

func check(ctx context.Context, name string, src source, o Options) (judge.Report, error) {
	if o.Progress != nil {
		o.Progress(o.Language().Say("building"))
	}
	started := time.Now()
	building, cancel := context.WithTimeout(ctx, buildTime)
	defer cancel()
	tool, err := src.language.findTool(building)
	if err != nil {
		return judge.Report{}, err
	}
	w := &workspace{tool: tool}
	defer w.close()
	b, err := w.build(building, src)
	if b.Run != nil && src.withHelpers != nil && needsHelpers(ctx, b) {
		src.text, src.note = src.withHelpers.text, src.withHelpers.note
		b, err = w.build(building, src)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = text.Errorf("%s did not finish compiling in %v seconds", tool, buildTime.Seconds())
	}
	if err != nil {
		return judge.Report{}, err
	}
	if src.note.String() != "" {
		o.Tell("%s: %s", name, src.note)
	}
	b.BuildTime = time.Since(started)
	return b.try(ctx, src, w.build, o)
}

// needsHelpers reports whether a notebook's cell, run alone, lacks a name or is never called.
func needsHelpers(ctx context.Context, b build) bool {
	result, _ := b.Run(ctx, core.Sample(1).Input(), b.Limit) // the judge meets any error again
	return strings.Contains(result.Stderr, "NameError") || result.End == judge.Finished && result.Stdout == ""
}

// A builder builds a source, with a toolchain or on a [Host].
type builder func(context.Context, source) (build, error)

// A build is a solution that is ready to run, unless its Run is nil.
type build struct {
	judge.Program
	// beside runs it in a folder of its own, with an input file unless file is empty, and returns its output file too.
	beside  func(ctx context.Context, stdin, file string, limit time.Duration) (result judge.Result, written string, err error)
	onJudge func(ctx context.Context, stdin string, limit time.Duration) (judge.Result, error) // see [recipe]
}

// try hands the build to the judge as a real one would run it, with the ways round its obstacles.
func (b build) try(ctx context.Context, src source, rebuild builder, o Options) (judge.Report, error) {
	b.WorkRound = func(ctx context.Context, input string) (*judge.Program, error) {
		return b.supplyFiles(ctx, src, rebuild, input, cmp.Or(o.Limit, b.Limit))
	}
	first := b.Program
	if b.onJudge != nil {
		first.Run, first.Obstacles = b.onJudge, nil
		first.WorkRound = func(context.Context, string) (*judge.Program, error) { return &b.Program, nil }
	}
	return judge.Try(ctx, first, o.Options)
}
