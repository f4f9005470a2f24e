package kernel

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"snakelab/internal/files"
)

const (
	specFile = "kernel.json"
	logoFile = "logo-svg.svg"
)

//go:embed logo-svg.svg
var logo []byte

// Dir returns the folder by which Jupyter finds the kernel: the one under an environment's prefix, or
// the user's own if prefix is empty.
func Dir(prefix string) (string, error) {
	data := filepath.Join(prefix, "share", "jupyter")
	if prefix == "" {
		var err error
		if data, err = userData(runtime.GOOS, os.Getenv); err != nil {
			return "", err
		}
	}
	return filepath.Abs(filepath.Join(data, "kernels", "snakelab"))
}

// userData returns the folder that "jupyter --data-dir" prints.
func userData(goos string, getenv func(string) string) (string, error) {
	under := func(variable string, path ...string) string {
		if getenv(variable) == "" {
			return ""
		}
		return filepath.Join(getenv(variable), filepath.Join(path...))
	}
	off := []string{"", "no", "n", "false", "off", "0", "0.0"}
	platformDirs := !slices.Contains(off, strings.ToLower(getenv("JUPYTER_PLATFORM_DIRS")))
	var usual string
	switch {
	case goos == "darwin" && platformDirs:
		usual = under("HOME", "Library", "Application Support", "Jupyter")
	case goos == "darwin":
		usual = under("HOME", "Library", "Jupyter")
	case goos == "windows" && platformDirs:
		usual = under("LOCALAPPDATA", "Jupyter")
	case goos == "windows":
		usual = cmp.Or(under("APPDATA", "jupyter"), under("USERPROFILE", ".jupyter", "data"))
	default:
		usual = cmp.Or(under("XDG_DATA_HOME", "jupyter"), under("HOME", ".local", "share", "jupyter"))
	}
	if dir := cmp.Or(getenv("JUPYTER_DATA_DIR"), usual); dir != "" {
		return dir, nil
	}
	return "", errors.New("cannot find your home folder: set JUPYTER_DATA_DIR, or give a prefix")
}

// goRunFolder matches where "go run" keeps a program: in its temporary folder, or
// in the build cache, which is trimmed.
var goRunFolder = regexp.MustCompile(`/(go-build\d+|[0-9a-f]{64}-d)/`)

// Install writes a kernelspec into dir that starts the program at the given
// absolute path. A program that will not stay there is copied into dir, and
// Install reports so.
func Install(dir, program string) (copied bool, err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return false, err
	}
	if copied = goRunFolder.MatchString(filepath.ToSlash(program)); copied {
		if err := copyProgram(copyIn(dir), program); err != nil {
			return false, err
		}
		program = copyIn(dir)
	}
	spec, err := json.MarshalIndent(object{
		"argv":           []string{program, "kernel", "run", "{connection_file}"},
		"display_name":   "Go (snakelab)",
		"language":       "go",
		"interrupt_mode": "message",
	}, "", "  ")
	return copied, cmp.Or(err, files.Write(filepath.Join(dir, logoFile), logo), files.Write(filepath.Join(dir, specFile), append(spec, '\n')))
}

func copyIn(dir string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(dir, "snakelab.exe")
	}
	return filepath.Join(dir, "snakelab")
}

func copyProgram(to, from string) error {
	program, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return cmp.Or(files.Write(to, program), os.Chmod(to, 0o755))
}

// Uninstall removes what Install wrote, and dir itself unless it holds more.
func Uninstall(dir string) error {
	if err := os.Remove(filepath.Join(dir, specFile)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("no kernel is installed in %s", dir)
	} else if err != nil {
		return err
	}
	for _, path := range []string{filepath.Join(dir, logoFile), copyIn(dir)} {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	os.Remove(dir) // fails, rightly, if the user keeps files of their own there
	return nil
}
