package eval

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/moby/sys/atomicwriter"

	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/saved"
)

const (
	largestFile  = 16 << 20
	deepestLoads = 16
)

// path resolves a command's argument, which may be quoted, as the worker would.
func (r *run) path(argument string) string {
	if unquoted, err := strconv.Unquote(argument); err == nil {
		argument = unquoted
	}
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
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, largestFile+1))
	if len(content) > largestFile {
		return "", fmt.Errorf("%s is larger than %d MiB", path, largestFile>>20)
	}
	return strings.ReplaceAll(strings.TrimPrefix(string(content), "\uFEFF"), "\r\n", "\n"), err
}

func (r *run) load(argument string) error {
	return r.file(strings.Trim(argument, "\"`"), r.path(argument))
}

func (r *run) file(name, path string) error {
	if r.loading == deepestLoads {
		return fmt.Errorf("%s loads itself", name)
	}
	r.loading++
	defer func() { r.loading-- }()
	text, err := readFile(path)
	if err != nil {
		return err
	}
	if !saved.Is(text) {
		return r.cell(ipc.Cell{Name: name, Code: text})
	}
	for c := range saved.Cells(name, text) {
		if err := r.cell(c); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) save(argument string) error {
	path := r.path(argument)
	if len(r.history) == 0 {
		return errors.New("there is nothing to save yet")
	}
	switch old, err := readFile(path); {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case old != "" && !saved.Is(old):
		return fmt.Errorf("%s exists and is not a saved session, so it is left alone", argument)
	}
	if err := atomicwriter.WriteFile(path, []byte(saved.Format(r.history)), 0o644); err != nil {
		return fmt.Errorf("saving %s: %w", argument, err)
	}
	r.println(fmt.Sprintf("Saved %s to %s.", cells(len(r.history)), argument))
	return nil
}

func cells(n int) string {
	if n == 1 {
		return "1 cell"
	}
	return fmt.Sprint(n, " cells")
}
