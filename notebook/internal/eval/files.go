package eval

import (
	"os"
	"path/filepath"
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

// path resolves a command's argument, which may be quoted, as the worker would.
func (r *run) path(argument string) string {
	argument = unquote(argument)
	if rest, ok := strings.CutPrefix(argument, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if filepath.IsAbs(argument) {
		return argument
	}
	return filepath.Join(r.options.Dir, argument)
}

// readFile drops the carriage returns that an editor or git may have added. Go ignores them too, even in raw strings.
func readFile(path string) (string, error) {
	code, err := files.ReadText(path, largestFile)
	return strings.ReplaceAll(code, "\r\n", "\n"), err
}

func (r *run) load(argument string) error {
	return r.file(unquote(argument), r.path(argument))
}

func (r *run) file(name, path string) error {
	if r.loading == deepestLoads {
		return text.Errorf("%s loads itself", name)
	}
	r.loading++
	defer func() { r.loading-- }()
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
