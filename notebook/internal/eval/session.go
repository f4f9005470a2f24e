package eval

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"go/token"
	"os"
	"strconv"
	"strings"
	"sync"

	"snakelab/core"
	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/scope"
)

// A Session runs cells, one at a time, each seeing what the earlier ones declared.
type Session struct {
	options  Options
	settings ipc.Settings

	running      sync.Mutex // held throughout a cell; guards the fields below it
	count        int
	history      []ipc.Cell        // the cells that succeeded, and those that failed after declaring something
	declarations []ipc.Cell        // the cells that a new worker has to compile, in order to know what the last one knew
	stdin        *string           // what every cell reads, if :stdin has set it
	program      *ipc.Cell         // the last package main
	saved        map[string]string // by path, what :save last wrote
	timed        timedFunctions
	loading      int // how deep files are loading files

	mu       sync.Mutex   // guards the fields below it, which are read while a cell runs
	scope    *scope.Scope // a copy of the worker's; only the running cell changes it, so that may read it without the lock
	link     *workerLink  // nil when the worker is lost
	language text.Language
	closed   bool
}

// Start returns a session at once, while its worker is still starting.
func Start(options Options) (*Session, error) {
	var err error
	if options.MemoryLimit == 0 {
		if options.MemoryLimit, err = memoryLimit(); err != nil {
			return nil, err
		}
	}
	s := &Session{options: options, scope: scope.New(), timed: timedFunctions{}, language: options.Language, saved: map[string]string{}}
	s.settings = ipc.Settings{Mark: "\x00" + rand.Text(), Rich: options.Rich, MemoryLimit: options.MemoryLimit}
	if _, _, err := s.worker(); err != nil {
		return nil, err
	}
	return s, nil
}

func memoryLimit() (int64, error) {
	const variable, least, usual = "SNAKELAB_MEMORY_MIB", 64, 2048
	value := os.Getenv(variable)
	if value == "" {
		return usual << 20, nil
	}
	mib, err := strconv.ParseInt(value, 10, 32)
	if err != nil || mib < least {
		return 0, fmt.Errorf("%s is %q, but must be a whole number of at least %d", variable, value, least)
	}
	return mib << 20, nil
}

// Language returns the language of reports, pictures and messages.
func (s *Session) Language() text.Language {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.language
}

// Close ends the worker, and with it any running cell.
func (s *Session) Close() error {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.dropWorker()
	return nil
}

// Lost reports whether the last cell ended the worker, and with it the variables.
func (s *Session) Lost() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.link == nil
}

// worker returns the worker, and whether it has just been started.
func (s *Session) worker() (p *workerLink, fresh bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, false, errors.New("the session is closed")
	}
	if fresh = s.link == nil; fresh {
		s.link, err = startWorker(s.options.Dir, s.settings)
	}
	return s.link, fresh, err
}

func (s *Session) dropWorker() {
	s.mu.Lock()
	p := s.link
	s.link = nil
	s.mu.Unlock()
	if p != nil {
		p.kill()
	}
}

// Run runs a cell: Go, a pasted game, or colon commands, which Go may follow.
// Cancelling ctx interrupts it. Every error is an *ipc.Error.
func (s *Session) Run(ctx context.Context, code string, io IO) error {
	if strings.TrimSpace(code) == "" {
		return nil
	}
	return s.begin(ctx, io, func(r *run) error { return r.cell(ipc.Cell{Name: r.name, Code: code}) })
}

// RunFile runs a file as one cell, or cell by cell if :save wrote it.
func (s *Session) RunFile(ctx context.Context, path string, io IO) error {
	return s.begin(ctx, io, func(r *run) error { return r.file(path, path) })
}

// Load runs a notebook's cells as :load does, but leaves their :stdin and :lang in force.
func (s *Session) Load(ctx context.Context, cells []Cell, io IO) error {
	return s.begin(ctx, io, func(r *run) error { return r.quietly(cells) })
}

// Games returns the value of an expression of type Scenario, or the two games of a Divergence.
func (s *Session) Games(ctx context.Context, expr string) (games []core.Scenario, err error) {
	err = s.begin(ctx, IO{Name: "expression"}, func(r *run) error {
		r.at = token.Position{Filename: r.name, Line: 1, Column: 1}
		games, err = r.games(expr, true)
		return err
	})
	return games, err
}

func (s *Session) begin(ctx context.Context, io IO, do func(*run) error) error {
	s.running.Lock()
	defer s.running.Unlock()
	s.count++
	if io.Unsaved {
		defer func(history []ipc.Cell) { s.count, s.history = s.count-1, history }(s.history)
	}
	r := &run{Session: s, ctx: ctx, io: io, name: io.Name}
	if r.name == "" {
		r.name = fmt.Sprint("cell ", s.count)
	}
	if err := do(r); err != nil {
		return r.failure(err)
	}
	return nil
}

// failure puts any error as a front shows it.
func (s *Session) failure(err error) *ipc.Error {
	if failure, ok := errors.AsType[*ipc.Error](err); ok {
		return failure
	}
	return &ipc.Error{Name: ipc.ReturnedError, Message: s.Language().Error(err)}
}

// withScope calls f with the session's names, which no cell changes meanwhile.
func (s *Session) withScope(f func(*scope.Scope)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f(s.scope)
}

// forgetNames empties the session's names, and returns the cells that had declared them.
func (s *Session) forgetNames() []ipc.Cell {
	s.mu.Lock()
	defer s.mu.Unlock()
	old := s.declarations
	s.scope, s.declarations = scope.New(), nil
	return old
}
