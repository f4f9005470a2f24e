package toolchain

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/ipc"
)

// aliases matches what Assemble adds to the names that the user typed.
var aliases = regexp.MustCompile(`_pkg_(\w+_)?|` + ownSuffix + `\b`)

// asTyped takes the temporary folder and the aliases out of what Go printed.
func asTyped(text, dir string) string {
	for _, folder := range []string{dir + string(filepath.Separator), filepath.ToSlash(dir) + "/", module + "/" + mainFolder + "/"} {
		text = strings.ReplaceAll(text, folder, "")
	}
	return aliases.ReplaceAllString(text, "")
}

func compileError(output, dir string, status error) error {
	var lines []string
	for line := range strings.Lines(asTyped(output, dir)) {
		if !strings.HasPrefix(line, "#") {
			lines = append(lines, strings.TrimPrefix(line, "./"))
		}
	}
	message := strings.TrimSpace(strings.Join(lines, ""))
	if !position.MatchString(message) {
		return fmt.Errorf("go build failed, and it takes Go %s or later: %s", goVersion, cmp.Or(message, status.Error()))
	}
	return &ipc.Error{Name: ipc.CompileError, Message: message}
}

var (
	position = regexp.MustCompile(`^.*:\d+:(\d+:)? `)
	// crashOpening begins the runtime's report of a crash.
	crashOpening = regexp.MustCompile(`(panic|fatal error): |runtime: goroutine stack exceeds`)
	crashCause   = regexp.MustCompile(`(?s)(?:panic|fatal error): (.*?)\n(?:\[signal |\n)`)
	// userFrame is a call in a trace: the function, and below it the file and line.
	userFrame = regexp.MustCompile(`(?m)^main\.(.*)\(.*\)\n\t(?:\./)?(.*:\d+)( \+0x.*)?$`)
	// decoration is what a trace adds to the name of a function.
	decoration = regexp.MustCompile(`[(*)]|\[\.\.\.\]|-range\d+|^(main|init)\b\.?`)
)

// deepestTrace is how many calls an error lists.
const deepestTrace = 10

// crashError puts the runtime's report as a cell's panic is put, or returns nil if it is no such report.
func crashError(report, dir string) error {
	cause := crashCause.FindStringSubmatch(report)
	if cause == nil {
		return nil
	}
	e := &ipc.Error{Name: ipc.Panic, Message: strings.ReplaceAll(cause[1], "\n\t", "\n")}
	for _, frame := range userFrame.FindAllStringSubmatch(report, -1) {
		line := "at " + asTyped(frame[2], dir)
		if function := asTyped(decoration.ReplaceAllString(frame[1], ""), dir); function != "" {
			line += ", in " + function
		}
		if len(e.Trace) < deepestTrace && !slices.Contains(e.Trace, line) && !strings.HasPrefix(line, "at main.go:") {
			e.Trace = append(e.Trace, line)
		}
	}
	return e
}
