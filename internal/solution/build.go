package solution

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"snakelab/core/judge"
	"snakelab/internal/process"
	"snakelab/internal/text"
)

// A workspace makes the builds of one check, each in a temporary folder.
type workspace struct {
	tool    string // the compiler or interpreter
	folders []string
	forkers []*process.Forker
}

func (w *workspace) close() {
	for _, f := range w.forkers {
		f.Close()
	}
	for _, folder := range w.folders {
		os.RemoveAll(folder)
	}
}

// build follows the first recipe that compiles. Unless a judge would take that, the refusal is the compiler's complaint about the first.
func (w *workspace) build(ctx context.Context, src source) (build, error) {
	temporary, _ := filepath.Abs(os.TempDir()) // if it fails, so does the next
	folder, err := os.MkdirTemp(temporary, "snakelab-check-")
	if err != nil {
		return build{}, err
	}
	w.folders = append(w.folders, folder)
	// Many solutions read "./dev/stdin", which works on a judge that runs them in the root folder.
	if dev := filepath.Join(folder, "dev"); os.Mkdir(dev, 0o700) == nil {
		_ = os.Symlink("/dev/stdin", filepath.Join(dev, "stdin")) // where links cannot be made, they crash and say why
	}
	name, refusal := filepath.Base(src.path), ""
	for _, r := range src.language.recipes(w.tool, src, folder) {
		p := &program{src, r, folder, strings.NewReplacer(filepath.Join(folder, r.file), name, "./"+r.file, name, r.file, name, folder, ".")}
		if r.forker != nil {
			w.forkers = append(w.forkers, r.forker)
		}
		if err := p.unpack(); err != nil {
			return build{}, err
		}
		message, ok, err := p.compile(ctx, r.compile)
		if err != nil {
			return build{}, err
		}
		if ok {
			b := p.built()
			if len(r.obstacles) > 0 {
				b.Refusal = refusal
			}
			return b, nil
		}
		refusal = cmp.Or(refusal, message, "(no message)")
	}
	return build{Program: judge.Program{Refusal: refusal}}, nil
}

// unpack writes the source, and what its recipe adds to it.
func (p *program) unpack() error {
	for _, file := range append([]extra{{p.recipe.file, p.source.text}}, p.recipe.extras...) {
		path := filepath.Join(p.folder, file.name)
		_ = os.MkdirAll(filepath.Dir(path), 0o700) // if it fails, so does the next
		if err := os.WriteFile(path, []byte(file.text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// toolLimits protect the machine from a source that expands without end.
var toolLimits = process.Limits{Time: buildTime, Memory: 3 << 30}

// compile runs a compiler in the program's folder, and returns what it said.
func (p *program) compile(ctx context.Context, args []string) (message string, ok bool, err error) {
	// An interrupted compiler leaves its scratch files where they are removed with the rest.
	scratch, err := os.MkdirTemp(p.folder, "scratch-")
	if err != nil {
		return "", false, err
	}
	cmd := p.command(p.folder, args)
	cmd.Env = append(cmd.Env, "TMPDIR="+scratch)
	result, err := toolLimits.Run(ctx, cmd)
	if result.End == judge.OutOfMemory {
		err = text.Errorf("%s needed more than %d MiB of memory to compile the source", args[0], toolLimits.Memory>>20)
	}
	return p.names.Replace(strings.TrimSpace(result.Stdout + result.Stderr)), result.End == judge.Finished && err == nil, err
}
