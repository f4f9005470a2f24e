package solution

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"snakelab/core/judge"
	"snakelab/internal/process"
)

// A workspace is the temporary folder of one check. Each build has a folder inside it.
type workspace struct {
	folder  string
	tool    string // the compiler or interpreter
	forkers []*process.Forker
	host    Host // if set, it stands in for all of those
}

// stackSize is deep enough for a call a second, as a judge's stack is.
const stackSize = 72 << 20

func newWorkspace() (*workspace, error) {
	process.GrowStack(stackSize)
	folder, err := os.MkdirTemp("", "snakelab-check-")
	if err != nil {
		return nil, err
	}
	folder, err = filepath.Abs(folder)
	return &workspace{folder: folder}, err
}

func (w *workspace) close() {
	for _, f := range w.forkers {
		f.Close()
	}
	os.RemoveAll(w.folder)
}

// build follows the first recipe that compiles; the program is nil if none does. The refusal is
// the compiler's complaint about the first, and is empty if a judge would take the program.
func (w *workspace) build(ctx context.Context, src source) (p *program, refusal string, err error) {
	if w.host != nil {
		return w.host.build(src)
	}
	folder, err := os.MkdirTemp(w.folder, "build-")
	if err != nil {
		return nil, "", err
	}
	linkStdin(folder)
	for _, r := range src.language.recipes(w.tool, src, folder) {
		name := filepath.Base(src.path)
		p := &program{
			source: src, recipe: r, folder: folder, memory: src.language.memory,
			names: strings.NewReplacer(filepath.Join(folder, r.file), name, "./"+r.file, name, r.file, name, folder, "."),
		}
		if r.forks {
			p.forker = &process.Forker{Command: func() *exec.Cmd { return p.command(folder, r.run) }}
			w.forkers = append(w.forkers, p.forker)
		}
		if err := p.unpack(); err != nil {
			return nil, "", err
		}
		message, ok, err := p.compile(ctx, r.compile)
		switch {
		case err != nil:
			return nil, "", err
		case ok && (len(r.obstacles) == 0 || r.onJudge != nil):
			return p, "", nil
		case ok:
			return p, refusal, nil
		}
		refusal = cmp.Or(refusal, message, "(no message)")
	}
	return nil, refusal, nil
}

// linkStdin serves the many solutions that read "./dev/stdin", which works on a
// judge that runs them in the root folder. Where links cannot be made, they crash and say why.
func linkStdin(folder string) {
	if dev := filepath.Join(folder, "dev"); os.Mkdir(dev, 0o700) == nil {
		_ = os.Symlink("/dev/stdin", filepath.Join(dev, "stdin"))
	}
}

// unpack writes the source, and what its recipe adds to it.
func (p *program) unpack() error {
	for _, file := range append([]extra{{p.recipe.file, p.source.text}}, p.recipe.extras...) {
		path := filepath.Join(p.folder, file.name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(file.text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// compile runs a compiler in the program's folder, and returns what it said.
func (p *program) compile(ctx context.Context, args []string) (message string, ok bool, err error) {
	// An interrupted compiler leaves its scratch files where they are removed with the rest.
	scratch := filepath.Join(p.folder, "scratch")
	if err := os.MkdirAll(scratch, 0o700); err != nil {
		return "", false, err
	}
	result, err := toolLimits.Run(ctx, p.command(p.folder, args, "TMPDIR="+scratch))
	return p.names.Replace(strings.TrimSpace(result.Stdout + result.Stderr)), result.End == process.Finished, err
}

// toolLimits leave the time of a compiler to its context.
var toolLimits = process.Limits{Time: 2 * buildTime, Output: judge.MaxOutput}
