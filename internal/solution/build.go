// Package solution turns a source file into a program, with the user's own
// toolchain and in a temporary folder.
package solution

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"snakelab/core/judge"
	"snakelab/internal/solution/process"
)

// compileLimit is long enough for a first Go build with an empty cache on a busy machine.
const compileLimit = 3 * time.Minute

// A Program is ready to run until it is closed.
type Program struct {
	Native bool // machine code, which starts in about a millisecond

	command process.Command
	folder  string
	names   *strings.Replacer // from the copy's name to the user's
}

// A CompileError holds the compiler's own words.
type CompileError struct{ Message string }

func (e *CompileError) Error() string { return "does not compile:\n" + e.Message }

// Command makes a Program of a command line, which runs in the current folder.
func Command(args []string) (*Program, error) {
	if _, err := exec.LookPath(args[0]); err != nil {
		return nil, fmt.Errorf("cannot run %q: %w", args[0], errors.Unwrap(err))
	}
	folder, err := newFolder()
	if err != nil {
		return nil, err
	}
	return &Program{command: process.Command{Args: args}, folder: folder, names: strings.NewReplacer()}, nil
}

// File builds a source file, whose extension tells its language.
// The error is a *CompileError if the source is at fault.
func File(ctx context.Context, path string) (*Program, error) {
	src, err := readSource(path)
	if err != nil {
		return nil, err
	}
	tool, err := src.language.findTool(ctx)
	if err != nil {
		return nil, err
	}
	folder, err := newFolder()
	if err != nil {
		return nil, err
	}
	p := &Program{Native: src.language.native, folder: folder}
	if err := p.build(ctx, src, src.language.recipes(tool, src, folder)); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func newFolder() (string, error) {
	folder, err := os.MkdirTemp("", "snakelab-check-")
	if err != nil {
		return "", err
	}
	return filepath.Abs(folder)
}

// build follows the first recipe that compiles. If none does, the first one's complaint counts.
func (p *Program) build(ctx context.Context, src source, recipes []recipe) error {
	p.linkStdin()
	var first error
	for _, r := range recipes {
		err := p.follow(ctx, src, r)
		if _, refused := errors.AsType[*CompileError](err); !refused {
			return err
		}
		if first == nil {
			first = err
		}
	}
	return first
}

// linkStdin serves the many solutions that read "./dev/stdin", which works on a
// judge that runs them in the root folder. Where links cannot be made, they crash and say why.
func (p *Program) linkStdin() {
	if dev := filepath.Join(p.folder, "dev"); os.Mkdir(dev, 0o700) == nil {
		_ = os.Symlink("/dev/stdin", filepath.Join(dev, "stdin"))
	}
}

func (p *Program) follow(ctx context.Context, src source, r recipe) error {
	copied := filepath.Join(p.folder, r.file)
	if err := os.WriteFile(copied, src.text, 0o600); err != nil {
		return err
	}
	name := filepath.Base(src.path)
	p.names = strings.NewReplacer(copied, name, "./"+r.file, name, r.file, name, p.folder, ".")
	p.command = process.Command{Args: r.run, Dir: p.folder, Env: r.env}

	// An interrupted compiler leaves its scratch files where Close finds them.
	env := append([]string{"TMPDIR=" + filepath.Join(p.folder, "scratch")}, r.env...)
	if err := os.MkdirAll(filepath.Join(p.folder, "scratch"), 0o700); err != nil {
		return err
	}
	result, err := process.Command{Args: r.compile, Dir: p.folder, Env: env}.Run(ctx, nil, compileLimit)
	switch {
	case err != nil:
		return err
	case result.End == judge.TimedOut:
		return fmt.Errorf("%s did not finish compiling in %v", r.compile[0], compileLimit)
	case result.End != judge.Finished:
		return &CompileError{p.names.Replace(strings.TrimSpace(result.Stdout + result.Stderr))}
	}
	return nil
}

// Run runs the program on one input, until its time limit. Runs may overlap.
func (p *Program) Run(ctx context.Context, input string, limit time.Duration) (judge.Result, error) {
	// A file, unlike a pipe, is all there at once, however the program reads it.
	file, err := os.CreateTemp(p.folder, "input-")
	if err != nil {
		return judge.Result{}, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if _, err := file.WriteString(input); err != nil {
		return judge.Result{}, err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return judge.Result{}, err
	}
	result, err := p.command.Run(ctx, file, limit)
	result.Stderr = p.names.Replace(result.Stderr)
	return result, err
}

// Close removes the program's temporary folder.
func (p *Program) Close() error { return os.RemoveAll(p.folder) }
