package eval

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"snakelab/internal/files"
	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/ipc"
)

// Every later release has to read the format of a saved session.
// After a header, each cell stands as it was typed below a separator:
//
//	// snakelab session: run it with "snakelab repl FILE" or ":load FILE".
//
//	// %%
//	s := Sample(1)
//
//	// %% failed after 1
//	n := 0
//	ratio := 1 / n
//
// A cell that failed runs only as far as it got, here one statement. A line of a
// cell that looks like a separator is saved with one more %.
const (
	savedMark   = "// snakelab session"
	savedHeader = savedMark + `: run it with "snakelab repl FILE" or ":load FILE".` + "\n"
)

var (
	separator = regexp.MustCompile(`^// %%(?: failed after (\d{1,9}))?\s*$`)
	lookalike = regexp.MustCompile(`(?m)^// %%`)
	escaped   = regexp.MustCompile(`(?m)^// %%%`)
)

// isSaved reports whether source is a saved session.
func isSaved(source string) bool { return strings.HasPrefix(source, savedMark) }

// formatSaved returns the text of a session.
func formatSaved(cells []ipc.Cell) string {
	var source strings.Builder
	source.WriteString(savedHeader)
	for _, c := range cells {
		source.WriteString("\n// %%")
		if c.Cut {
			fmt.Fprint(&source, " failed after ", c.Steps)
		}
		source.WriteString("\n" + lookalike.ReplaceAllString(strings.Trim(c.Code, "\n"), "// %%%") + "\n")
	}
	return source.String()
}

// savedCells yields the cells of a session, all under one name. Each has blank lines in front,
// which keep its positions true to the file. What stands above the first separator is a cell too.
func savedCells(name, source string) iter.Seq[ipc.Cell] {
	return func(yield func(ipc.Cell) bool) {
		lines := strings.Split(source, "\n")
		next, first := ipc.Cell{Name: name}, 1
		for i, line := range append(lines, "// %%") {
			match := separator.FindStringSubmatch(line)
			if match == nil {
				continue
			}
			next.Code = strings.Repeat("\n", first) + escaped.ReplaceAllString(strings.Join(lines[first:i], "\n"), "// %%")
			if !yield(next) {
				return
			}
			steps, err := strconv.Atoi(match[1])
			next, first = ipc.Cell{Name: name, Cut: err == nil, Steps: steps}, i+1
		}
	}
}

// save keeps a backup of any session that it replaces, unless that is just what this one last wrote there.
func (r *run) save(argument string) error {
	if len(r.history) == 0 {
		return text.Errorf("there is nothing to save yet")
	}
	path, source := r.Path(argument), formatSaved(r.history)
	old, err := readFile(path)
	var notice string
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case old != "" && !isSaved(old):
		return text.Errorf("%s exists and is not a saved session, so it is left alone", argument)
	case old == r.saved[path]:
		err = files.Write(path, []byte(source))
	default:
		notice, err = files.Replace(path, []byte(source))
	}
	if err != nil {
		return text.Errorf("saving %s: %v", argument, err)
	}
	if notice != "" {
		r.println(notice)
	}
	r.saved[path] = strings.ReplaceAll(source, "\r\n", "\n")
	r.println(r.say("Saved %s to %s.", cells(len(r.history)), argument))
	return nil
}

func cells(n int) text.Message { return text.Count(n, "%d cell", "%d cells") }

func (r *run) reset(string) error {
	r.dropWorker()
	r.forgetNames()
	r.history, r.stdin, r.program = nil, nil, nil
	r.timed = timedFunctions{}
	clear(r.saved) // those files now hold work that the session does not
	return nil
}

// restore runs the history from nothing, so that no cell sees a later one. It goes on past a cell that
// now fails, unless that was interrupted or lost the worker again. Then the rest are only declared.
func (r *run) restore(string) error {
	history, saved, timed := r.history, maps.Clone(r.saved), r.timed
	defer func() { r.history, r.saved, r.timed = history, saved, timed }()
	_ = r.reset("") // it cannot fail
	quiet := &run{Session: r.Session, ctx: r.ctx, io: IO{ReadLine: r.io.ReadLine, Stdin: r.io.Stdin}, name: r.name}
	ran := 0
	for i, c := range history {
		err := quiet.cell(c)
		if stopped(err) {
			if quiet.declared {
				i++
			}
			r.declareOnly(history[i:])
			return err
		}
		if err != nil {
			r.warn(r.say("%s failed this time: %v", c.Name, err))
			continue
		}
		ran++
	}
	r.println(r.say("Ran %s again, without showing the output.", cells(ran)))
	return nil
}

func (r *run) declareOnly(history []ipc.Cell) {
	uninterrupted := &run{Session: r.Session, ctx: context.WithoutCancel(r.ctx)}
	for _, c := range history {
		if !isCommand(c.Code) {
			_ = uninterrupted.cell(declarationsOf(c)) // the history keeps one that fails
		}
	}
}
