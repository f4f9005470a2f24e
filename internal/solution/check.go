// Package solution takes somebody's program as they keep it, builds it with their own
// toolchain in a temporary folder, and hands it to the judge.
package solution

import (
	"context"
	"errors"
	"fmt"
	"os/exec"

	"snakelab/core/judge"
)

// Options say how to check a solution.
type Options struct {
	judge.Options

	// Note, if set, is told what was chosen for the user, such as one of several programs in a file.
	Note func(line string)
}

// Say chooses by the report's language.
func (o Options) Say(english, korean string) string {
	if o.Korean {
		return korean
	}
	return english
}

func (o Options) note(line string) {
	if o.Note != nil {
		o.Note(line)
	}
}

// CheckFile judges the program in a file.
func CheckFile(ctx context.Context, path string, o Options) (judge.Report, error) {
	src, err := readSource(path)
	if err != nil {
		return judge.Report{}, err
	}
	if src.note != "" {
		o.note(path + ": " + src.note)
	}
	return check(ctx, src, o)
}

// CheckGo judges a Go program that is in no file. Messages call it by name.
func CheckGo(ctx context.Context, name, text string, o Options) (judge.Report, error) {
	return check(ctx, source{path: name, text: text, language: languageNamed("go")}, o)
}

// CheckCommand judges a command line, which runs in the current folder.
func CheckCommand(ctx context.Context, args []string, o Options) (judge.Report, error) {
	if _, err := exec.LookPath(args[0]); err != nil {
		return judge.Report{}, fmt.Errorf("cannot run %q: %w", args[0], errors.Unwrap(err))
	}
	w, err := newWorkshop()
	if err != nil {
		return judge.Report{}, err
	}
	defer w.close()
	p := &program{folder: w.folder, command: command{args: args}}
	return judge.Try(ctx, judge.Program{Run: p.run}, o.Options)
}

func check(ctx context.Context, src source, o Options) (judge.Report, error) {
	if o.Progress != nil {
		o.Progress(o.Say("building", "빌드하는 중"))
	}
	w, err := newWorkshop()
	if err != nil {
		return judge.Report{}, err
	}
	defer w.close()
	if w.tool, err = src.language.findTool(ctx); err != nil {
		return judge.Report{}, err
	}
	p, refusal, err := w.build(ctx, src)
	if err != nil {
		return judge.Report{}, err
	}
	entry := judge.Program{Refusal: refusal}
	if p != nil {
		entry = p.entry()
		entry.Refusal, entry.Obstacles = refusal, p.recipe.obstacles
		entry.WorkRound = func(ctx context.Context, input string) (*judge.Program, error) {
			return w.supplyFiles(ctx, p, input, o.Limit)
		}
	}
	return judge.Try(ctx, entry, o.Options)
}
