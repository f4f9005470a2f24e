// Package solution takes somebody's program as they keep it, builds it with their own
// toolchain in a temporary folder, and hands it to the judge.
package solution

import (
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

func (o Options) note(p text.Phrase, args ...any) {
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

// The limits of a program in an unknown language are above those of any that is known.
const (
	mostTime   = 5 * time.Second
	mostMemory = 1024 // MiB
)

// CheckCommand judges a command line, which runs in the current folder.
func CheckCommand(ctx context.Context, args []string, o Options) (judge.Report, error) {
	if _, err := exec.LookPath(args[0]); err != nil {
		return judge.Report{}, text.Errorf("cannot run %q: %v", args[0], errors.Unwrap(err))
	}
	w, err := newWorkspace()
	if err != nil {
		return judge.Report{}, err
	}
	defer w.close()
	p := &program{folder: w.folder, memory: mostMemory, names: strings.NewReplacer()}
	run := func(ctx context.Context, input string, limit time.Duration) (judge.Result, error) {
		return p.runAs(ctx, p.command("", args), input, limit)
	}
	return judge.Try(ctx, judge.Program{Run: run, Limit: mostTime}, o.Options)
}

// buildTime is what a check's two minutes leave for all its builds.
const buildTime = 90 * time.Second

func check(ctx context.Context, name string, src source, o Options) (judge.Report, error) {
	if o.Progress != nil {
		o.Progress(o.Language().Say("building"))
	}
	w, err := newWorkspace()
	if err != nil {
		return judge.Report{}, err
	}
	defer w.close()
	started := time.Now()
	building, cancel := context.WithTimeout(ctx, buildTime)
	defer cancel()
	if w.tool, err = src.language.findTool(building); err != nil {
		return judge.Report{}, err
	}
	p, refusal, err := w.build(building, src)
	if err == nil && p != nil && src.withHelpers != nil && p.needsHelpers(ctx) {
		src.text, src.note = src.withHelpers.text, src.withHelpers.note
		p, refusal, err = w.build(building, src)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = text.Errorf("%s did not finish compiling in %v seconds", w.tool, buildTime.Seconds())
	}
	if err != nil {
		return judge.Report{}, err
	}
	if src.note.String() != "" {
		o.note("%s: %s", name, src.note)
	}
	var entry judge.Program
	if p != nil {
		entry = w.entry(p, o.Limit)
	}
	entry.Refusal, entry.BuildTime = refusal, time.Since(started)
	return judge.Try(ctx, entry, o.Options)
}

// entry is the program as a real judge would run it, with the ways round its obstacles.
func (w *workspace) entry(p *program, limit time.Duration) judge.Program {
	entry := p.entry()
	entry.WorkRound = func(ctx context.Context, input string) (*judge.Program, error) {
		return w.supplyFiles(ctx, p, input, limit)
	}
	if p.recipe.onJudge == nil {
		return entry
	}
	judged := *p
	judged.recipe.run, judged.recipe.obstacles = p.recipe.onJudge, nil
	first := judged.entry()
	first.WorkRound = func(context.Context, string) (*judge.Program, error) { return &entry, nil }
	return first
}

// needsHelpers reports whether a notebook's cell, run alone, lacks a name or is never called.
func (p *program) needsHelpers(ctx context.Context) bool {
	result, _ := p.run(ctx, core.Sample(1).Input(), p.source.language.limit) // the judge meets any error again
	return strings.Contains(result.Stderr, "NameError") || result.End == judge.Finished && result.Stdout == ""
}
