// Command cells is the module that runs the cells of a notebook's page, in a Web Worker.
package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval"
	"snakelab/notebook/internal/literate"
)

// outputLimit is what a page can take from one cell, in bytes, and stay quick enough to be stopped.
const outputLimit = 2 << 20

// A Cell is one on the page.
type Cell struct {
	Key    int // stays the same when cells are added above it
	Code   string
	Silent bool // it shows no output
}

// An Event is news of one cell.
type Event struct {
	Kind  string // "begin", "stream", "display", "progress", "end" or "fail"
	Key   int
	HTML  string   // the coloured source for begin, else an output
	Text  string   // the line of progress; for fail, the variables that were lost
	ID    string   // of a display that may be updated, perhaps by a later cell
	Names []string // for end: all that the cells have declared
}

// A Page is a session, with what the page's cells have done in it.
type Page struct {
	session  *eval.Session
	tell     func(Event)
	setBy    map[string]run // the run that last gave each name a value
	declared map[string]bool
}

type run struct {
	key  int
	code string
}

// Start returns a page that has run nothing.
func Start(tell func(Event)) (*Page, error) {
	session, err := eval.Start(eval.Options{Rich: true, Progress: true, OutputLimit: outputLimit})
	return &Page{session, tell, map[string]run{}, map[string]bool{}}, err
}

// Close ends the session.
func (p *Page) Close() error { return p.session.Close() }

// Run runs the last of the cells, after the earlier ones that it needs. It
// leaves one out if all that it set still has the value that it gave.
func (p *Page) Run(ctx context.Context, cells []Cell) {
	list, stale := footprints(cells), map[string]bool{}
	for _, i := range needed(list) {
		f, this := list[i], run{cells[i].Key, cells[i].Code}
		current := i < len(cells)-1
		for name := range f.sets {
			current = current && p.setBy[name] == this
		}
		for name := range f.uses {
			current = current && !stale[name]
		}
		if current || ctx.Err() != nil {
			continue
		}
		if !p.run(ctx, cells[i], i+1, f) {
			this = run{} // it is tried again
		}
		for name := range f.sets {
			p.setBy[name], stale[name] = this, true
		}
	}
}

// run names the cell by its place, as a notebook's stored outputs do.
func (p *Page) run(ctx context.Context, c Cell, place int, f footprint) (ok bool) {
	p.tell(Event{Kind: "begin", Key: c.Key, HTML: literate.GoHTML(c.Code)})
	err := p.session.Run(ctx, c.Code, eval.IO{Name: fmt.Sprint("cell ", place), Emit: func(o eval.Output) {
		switch o.Kind {
		case eval.Progress:
			p.tell(Event{Kind: "progress", Key: c.Key, Text: o.Text})
		case eval.Stdout, eval.Stderr:
			p.tell(Event{Kind: "stream", Key: c.Key, HTML: literate.OutputHTML(o)})
		default:
			p.tell(Event{Kind: "display", Key: c.Key, HTML: literate.OutputHTML(o), ID: o.ID})
		}
	}})
	if failure, failed := errors.AsType[*eval.Error](err); failed {
		event := Event{Kind: "fail", Key: c.Key, HTML: literate.FailureHTML(failure)}
		if i := slices.IndexFunc(failure.Trace, func(line string) bool { return strings.HasPrefix(line, "Variables lost") }); i >= 0 {
			event.Text = failure.Trace[i]
			clear(p.setBy)
		}
		p.tell(event)
		return false
	}
	if strings.Contains(c.Code, ":reset") {
		clear(p.setBy)
	}
	for _, name := range f.declared {
		p.declared[name] = true
	}
	p.tell(Event{Kind: "end", Key: c.Key, Names: slices.Sorted(maps.Keys(p.declared))})
	return true
}
