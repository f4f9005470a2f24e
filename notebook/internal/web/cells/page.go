// Command cells is the evaluator as a module, for a Web Worker of its own. It runs
// the cell that a notebook's page sends it, and tells the page what to show.
package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"snakelab/notebook/internal/eval"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/literate"
)

// What a page can take from one cell, and stay quick enough to be stopped.
const (
	maxBytes = 2 << 20
	maxLines = 5000
)

// A request comes from the page. assets/evaluator.js has the other end of these types.
type request struct {
	Kind   string // "run", "stop", "complete" or "solve"
	Code   string // a cell, or its text before the cursor
	Number int    // of the cell to run, from 1; or of the question, for its answer to repeat
	Afresh bool   // forget all earlier runs first

	Solution job
}

// An event goes to the page. A run ends with "done", "failed" or "needsCompiler".
type event struct {
	Kind    string // those, "ready", "stream", "display", "progress", "matches" or "solved"
	HTML    string
	Text    string      // the line of progress, or the word that the matches replace
	ID      string      // of a display that may be updated, perhaps by a later cell
	Lines   map[int]int // where a failure happened: a line for each cell that it names
	Lost    bool        // whether the failure took the variables with it
	Number  int
	Names   []string // what a run declared
	Matches []eval.Match
	Solved  outcome `json:",omitzero"`
}

// A page is the session of a notebook's page.
type page struct {
	session *eval.Session
	tell    func(event)
}

func start(tell func(event)) (*page, error) {
	session, err := eval.Start(eval.Options{Rich: true, Progress: true, OutputLimit: maxBytes})
	return &page{session, tell}, err
}

// run names the cell by its number, as a notebook's stored outputs do.
func (p *page) run(ctx context.Context, r request) {
	if r.Afresh {
		_ = p.session.Run(ctx, ":reset", eval.IO{}) // it cannot fail
	}
	var names []string
	declare := func(name string) { names = append(names, name) }
	err := p.session.Run(ctx, r.Code, eval.IO{Name: fmt.Sprint("cell ", r.Number), Emit: p.emitter(), Declare: declare})
	switch failure, failed := errors.AsType[*ipc.Error](err); {
	case !failed:
		p.tell(event{Kind: "done", Names: names})
	case failure.Name == eval.NoCompiler:
		p.tell(event{Kind: "needsCompiler"})
	default:
		p.tell(event{Kind: "failed", Names: names, HTML: literate.FailureHTML(failure), Lines: linesOf(failure), Lost: p.session.Lost()})
	}
}

// emitter returns a function that shows the outputs of one run, with up to maxLines of what it prints.
func (p *page) emitter() func(ipc.Output) {
	room := maxLines
	return func(o ipc.Output) {
		switch {
		case o.Kind == ipc.Progress:
			p.tell(event{Kind: "progress", Text: o.Text})
		case o.Kind != ipc.Stdout && o.Kind != ipc.Stderr:
			p.tell(event{Kind: "display", HTML: literate.OutputHTML(o), ID: o.ID})
		case room >= 0:
			lines := strings.SplitAfterN(o.Text, "\n", room+1)
			if room -= len(lines) - 1; room == 0 && lines[len(lines)-1] != "" {
				lines[len(lines)-1], room = p.session.Language().Say("[The rest is left out: a page shows %v lines of a cell.]", maxLines), -1
			}
			o.Text = strings.Join(lines, "")
			p.tell(event{Kind: "stream", HTML: literate.OutputHTML(o)})
		}
	}
}

var position = regexp.MustCompile(`\bcell (\d+):(\d+)`)

// linesOf returns the first line that a failure names in each cell, which is the innermost call there.
func linesOf(failure *ipc.Error) map[int]int {
	lines := map[int]int{}
	for _, match := range position.FindAllStringSubmatch(failure.Error(), -1) {
		if cell, _ := strconv.Atoi(match[1]); lines[cell] == 0 {
			lines[cell], _ = strconv.Atoi(match[2])
		}
	}
	return lines
}

func (p *page) complete(r request) {
	found := p.session.Complete(r.Code, len(r.Code))
	p.tell(event{Kind: "matches", Number: r.Number, Text: r.Code[found.Start:], Matches: found.Matches})
}
