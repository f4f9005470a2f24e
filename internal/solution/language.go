package solution

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"snakelab/core/judge"
	"snakelab/internal/solution/process"
)

type language struct {
	name       string
	extensions []string
	tools      []string // the first that works is used
	probe      []string // arguments with which a working tool succeeds
	native     bool
	recipes    func(tool string, src source, folder string) []recipe
}

var languages = []language{
	{"Python", []string{".py"}, []string{"python3", "python", "py", "pypy3"}, []string{"-c", printInterpreter}, false, python},
	{"C", []string{".c"}, []string{"gcc", "clang", "cc"}, []string{"--version"}, true, cFamily("solution.c", "gnu11", "gnu2x")},
	{"C++", []string{".cpp", ".cc", ".cxx", ".c++"}, []string{"g++", "clang++", "c++"}, []string{"--version"}, true, cFamily("solution.cpp", "gnu++17", "gnu++2a")},
	{"Java", []string{".java"}, []string{"javac"}, []string{"-version"}, false, java},
	{"JavaScript", []string{".js", ".cjs", ".mjs"}, []string{"node", "nodejs"}, []string{"-p", "process.execPath"}, false, javaScript},
	{"Go", []string{".go"}, []string{"go"}, []string{"version"}, true, golang},
	{"Rust", []string{".rs"}, []string{"rustc"}, []string{"--version"}, true, rust},
}

// printInterpreter fails in Python 2.
const printInterpreter = "import sys; print(sys.executable, end='')"

func languageOf(path string) (language, error) {
	var known []string
	for _, l := range languages {
		if slices.Contains(l.extensions, strings.ToLower(filepath.Ext(path))) {
			return l, nil
		}
		known = append(known, l.extensions[0])
	}
	return language{}, fmt.Errorf("cannot tell the language of %s, which ends in none of %s; run anything else as: snakelab check -- COMMAND",
		path, strings.Join(known, " "))
}

// findTool tries each tool, because macOS, Windows and version managers put stubs
// on the PATH, and a stub's failure must not be blamed on the user's source.
func (l language) findTool(ctx context.Context) (string, error) {
	problem := fmt.Sprintf("%s is not on the PATH; install it", l.tools[0])
	for _, name := range l.tools {
		tool, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		result, err := process.Command{Args: append([]string{tool}, l.probe...)}.Run(ctx, nil, compileLimit)
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		if err != nil || result.End != judge.Finished {
			problem = fmt.Sprintf("%s does not work; repair it", tool)
			continue
		}
		// An interpreter says where it is. A version manager's shim can take five times as long to start.
		if direct := strings.TrimSpace(result.Stdout); filepath.IsAbs(direct) {
			if _, err := os.Stat(direct); err == nil {
				return direct, nil
			}
		}
		return tool, nil
	}
	return "", fmt.Errorf("no %s toolchain: %s, or run the program your own way with: snakelab check -- COMMAND", l.name, problem)
}
