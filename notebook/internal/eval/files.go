package eval

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"snakelab/internal/files"
	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/ipc"
)

const (
	largestFile  = 16 << 20
	deepestLoads = 16
)

// unquote takes the quotes off a path. Backslashes stay, as in "C:\Users\me\new.in", which is how Explorer copies one.
func unquote(argument string) string {
	if last := len(argument) - 1; last > 0 && argument[0] == argument[last] && strings.ContainsRune("\"'`", rune(argument[0])) {
		return argument[1:last]
	}
	return argument
}

// Path resolves a command's argument, which may be quoted, as the worker would.
func (s *Session) Path(argument string) string {
	argument = unquote(argument)
	if rest, ok := strings.CutPrefix(argument, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if filepath.IsAbs(argument) {
		return argument
	}
	return filepath.Join(s.options.Dir, argument)
}

// readFile drops the carriage returns that an editor or git may have added. Go ignores them too, even in raw strings.
func readFile(path string) (string, error) {
	code, err := files.ReadText(path, largestFile)
	return strings.ReplaceAll(code, "\r\n", "\n"), err
}

func (r *run) load(argument string) error {
	name, path := unquote(argument), r.Path(argument)
	if r.loading == deepestLoads {
		return text.Errorf("%s loads itself", name)
	}
	r.loading++
	defer func() { r.loading-- }()
	if r.options.Notebooks == nil {
		return r.file(name, path)
	}
	cells, err := r.options.Notebooks(name, path)
	if err != nil {
		return err
	} else if cells == nil {
		return r.file(name, path)
	}

	// The reader asked for the notebook's names, not for its input or its language. Commands set these back, so that :save has that too.
	stdin, language := r.stdin, r.Language()
	err = r.quietly(cells)
	var undo string
	if r.Language() != language {
		undo += ":lang " + language.String() + "\n"
	}
	if r.stdin != stdin {
		undo += ":stdin "
		if stdin != nil {
			undo += strconv.Quote(*stdin)
		}
	}
	return cmp.Or(err, r.quietly([]Cell{{Name: r.name, Code: undo}}))
}

// quietly runs cells with no input, and shows only their progress. It stops at one that fails.
func (r *run) quietly(cells []Cell) error {
	quiet := &run{Session: r.Session, ctx: r.ctx, name: r.name, io: IO{Emit: func(output ipc.Output) {
		if output.Kind == ipc.Progress {
			r.emit(output)
		}
	}}}
	for _, c := range cells {
		err := quiet.cell(ipc.Cell{Name: c.Name, Code: c.Code})
		if err == nil || c.MayFail && r.ctx.Err() == nil {
			continue
		}
		failure := r.failure(err)
		failure.Trace = slices.Compact(append(failure.Trace, r.say("stopped at %s; the cells below it did not run", c.Name)))
		return failure
	}
	return nil
}

func (r *run) file(name, path string) error {
	code, err := readFile(path)
	if err != nil {
		return err
	}
	if !isSaved(code) {
		return r.cell(ipc.Cell{Name: name, Code: code})
	}
	for c := range savedCells(name, code) {
		if err := r.cell(c); err != nil {
			return err
		}
	}
	return nil
}
