// Package transcript holds the suite of conversations that the evaluator must be able to have,
// for its own tests and those of its fronts. Each file in testdata is a series of sessions:
//
//	== a name
//	> a cell
//	. and its further lines
//	what it prints, displays and fails with, in which ... stands for any text
//
// Lines that begin with # are comments.
package transcript

import (
	"embed"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

//go:embed testdata/*.txt
var files embed.FS

// A Session is a series of cells that starts from nothing.
type Session struct {
	Name  string // "file/name"
	Cells []Cell
}

// A Cell is code, and the text that running it gives.
type Cell struct {
	Where string // "file:line"
	Code  string
	Want  string // each line ends with a newline
}

// Matches reports whether got is what the cell should give.
func (c Cell) Matches(got string) bool {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(c.Want), `\.\.\.`, ".*")
	return regexp.MustCompile("(?s)^" + pattern + "$").MatchString(got)
}

// Sessions returns the whole suite.
func Sessions() (all []Session, err error) {
	entries, err := files.ReadDir("testdata")
	for _, entry := range entries {
		text, readErr := files.ReadFile("testdata/" + entry.Name())
		sessions, parseErr := parse(entry.Name(), string(text))
		all, err = append(all, sessions...), errors.Join(err, readErr, parseErr)
	}
	return all, err
}

// ForFronts returns the sessions that a front's tests run: those about values or, since
// the whole suite is slow, all of them only if $SNAKELAB_RELEASE is 1.
func ForFronts() ([]Session, error) {
	all, err := Sessions()
	if os.Getenv("SNAKELAB_RELEASE") == "1" {
		return all, err
	}
	return slices.DeleteFunc(all, func(s Session) bool { return !strings.HasPrefix(s.Name, "values/") }), err
}

func parse(file, text string) (sessions []Session, err error) {
	var cell *Cell
	var blanks string // they count only if more output follows
	for i, line := range strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n") {
		where := fmt.Sprint(file, ":", i+1)
		switch {
		case line == "":
			blanks += "\n"
			continue
		case strings.HasPrefix(line, "# "):
		case strings.HasPrefix(line, "== "):
			sessions, cell = append(sessions, Session{Name: strings.TrimSuffix(file, ".txt") + "/" + line[3:]}), nil
		case strings.HasPrefix(line, "> ") && len(sessions) > 0:
			cells := &sessions[len(sessions)-1].Cells
			*cells = append(*cells, Cell{Where: where, Code: line[2:]})
			cell = &(*cells)[len(*cells)-1]
		case cell == nil:
			return nil, fmt.Errorf("%s: this line belongs to no cell", where)
		case cell.Want == "" && (line == "." || strings.HasPrefix(line, ". ")):
			cell.Code += "\n" + line[min(2, len(line)):]
		default:
			cell.Want += blanks + line + "\n"
		}
		blanks = ""
	}
	return sessions, nil
}
