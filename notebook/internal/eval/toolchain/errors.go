package toolchain

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/ipc"
)

// additions matches what a unit and its module add to the names of things and of cells.
var additions = regexp.MustCompile(`_pkg_(\w+_)?|` + compile.OwnSuffix + `\b|(\./|` + moduleName + `/)?` + mainFolder + `/(copy\d+_\d+/)?`)

func asTyped(text string) string { return additions.ReplaceAllString(text, "") }

func compileError(output string, status error) error {
	var lines []string
	for line := range strings.Lines(asTyped(output)) {
		if !strings.HasPrefix(line, "#") && !slices.Contains(lines, line) { // each copy has the same errors
			lines = append(lines, line)
		}
	}
	message := strings.TrimSpace(strings.Join(lines, ""))
	if !position.MatchString(message) {
		return text.Errorf("go build failed, and it takes Go %s or later: %s", goVersion, cmp.Or(message, status.Error()))
	}
	return &ipc.Error{Name: ipc.CompileError, Message: message}
}

var (
	position = regexp.MustCompile(`^.*:\d+:(\d+:)? `)
	// crashOpening begins the runtime's report of a crash.
	crashOpening = regexp.MustCompile(`(panic|fatal error): |runtime: goroutine stack exceeds`)
	crashCause   = regexp.MustCompile(`(?s)(?:panic|fatal error): (.*?)\n(?:\[signal |\n)`)
	// userFrame is a call in a trace: the function, and below it the file and line.
	userFrame = regexp.MustCompile(`(?m)^(?:main|.*/copy\d+_\d+)\.(.*)\(.*\)\n\t(?:\./)?(.*:\d+)( \+0x.*)?$`)
	// decoration is what a trace adds to the name of a function.
	decoration = regexp.MustCompile(`[(*)]|\[\.\.\.\]|-range\d+|^(` + entry + `|init)\b\.?`)
)

// deepestTrace is how many calls an error lists.
const deepestTrace = 10

// crashError puts the runtime's report as a cell's panic is put, or returns nil if it is no such report.
func crashError(report string) error {
	cause := crashCause.FindStringSubmatch(report)
	if cause == nil {
		return nil
	}
	e := &ipc.Error{Name: ipc.Panic, Message: strings.ReplaceAll(cause[1], "\n\t", "\n")}
	for _, frame := range userFrame.FindAllStringSubmatch(report, -1) {
		line := "at " + asTyped(frame[2])
		if function := asTyped(decoration.ReplaceAllString(frame[1], "")); function != "" {
			line += ", in " + function
		}
		if len(e.Trace) < deepestTrace && !slices.Contains(e.Trace, line) && !strings.HasPrefix(line, "at "+generatedFile+":") {
			e.Trace = append(e.Trace, line)
		}
	}
	return e
}
