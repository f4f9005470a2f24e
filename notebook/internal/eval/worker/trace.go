package worker

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"
	"sync"

	"snakelab/notebook/internal/eval/compile"
)

// mostFrames bounds a trace, and what recovered panics leave behind.
const mostFrames = 20

// A trace gathers the calls that a panic has unwound, innermost first.
// It is told which functions those are, and knows which line each had reached.
type trace struct {
	mu     sync.Mutex
	slots  map[string]slot
	frames []string
	depth  int // of the calls unwound, repeats included
}

type slot struct {
	line           *int
	function, file string
}

func (t *trace) track(line *int, name, function, file string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.slots == nil {
		t.slots = map[string]slot{}
	}
	t.slots[name] = slot{line, function, file}
}

// unwound records that a panic has left the function that owns the named slot.
//
// yaegi panics anew in each call that it leaves, which takes time quadratic in their
// number. So a deep panic is announced early, and an interrupt cuts it short.
func (r *cellRuntime) unwound(slot string) {
	const slowDepth = 2000
	if depth, frames := r.trace.add(slot); depth == slowDepth {
		notice := "warning: a panic is leaving deep recursion, which is slow; an interrupt skips the wait"
		r.warn(strings.Join(append([]string{notice}, frames...), "\n  "))
	}
	r.tick()
}

// add makes one frame of a run of recursive calls, since they share a slot.
func (t *trace) add(name string) (depth int, frames []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.depth++
	s := t.slots[name]
	if s.line == nil || *s.line == 0 || len(t.frames) == mostFrames {
		return t.depth, t.frames
	}
	frame := frameAt(s.file, *s.line)
	if s.function != "" {
		frame += ", in " + s.function
	}
	t.frames = slices.Compact(append(t.frames, frame))
	return t.depth, t.frames
}

func frameAt(file string, line int) string { return fmt.Sprintf("at %s:%d", file, line) }

func (t *trace) take() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	frames := t.frames
	t.frames, t.depth = nil, 0
	return frames
}

func (t *trace) reset() { t.take() }

// panicLog is yaegi's standard error. For each call that a panic unwinds, yaegi
// writes "file:line:column: panic: ...", with the place at which the function starts.
// That names the function, whose slot holds the line that it had reached.
type panicLog struct {
	runtime *cellRuntime
	files   sync.Map // by name: the functions of the file, each after those that enclose it
}

// A function spans lines of the text that yaegi was given.
type function struct {
	first, last int
	slot        string
}

func (l *panicLog) index(fset *token.FileSet, file *ast.File) {
	var functions []function
	for n := range ast.Preorder(file) {
		var body *ast.BlockStmt
		switch n := n.(type) {
		case *ast.FuncDecl:
			body = n.Body
		case *ast.FuncLit:
			body = n.Body
		}
		if body != nil && len(body.List) > 0 {
			functions = append(functions, function{fset.Position(body.List[0].Pos()).Line, fset.Position(body.End()).Line, slotOf(body)})
		}
	}
	l.files.Store(fset.Position(file.Pos()).Filename, functions)
}

func slotOf(body *ast.BlockStmt) (slot string) {
	ast.Inspect(body, func(n ast.Node) bool {
		if assign, ok := n.(*ast.AssignStmt); ok && slot == "" {
			if name, ok := assign.Lhs[0].(*ast.Ident); ok && compile.IsSlot(name.Name) {
				slot = name.Name
			}
		}
		_, literal := n.(*ast.FuncLit)
		return slot == "" && !literal
	})
	return slot
}

func (l *panicLog) Write(entry []byte) (int, error) {
	name, rest, _ := strings.Cut(string(entry), ":")
	number, _, _ := strings.Cut(rest, ":")
	line, _ := strconv.Atoi(number)
	stored, _ := l.files.Load(name)
	functions, _ := stored.([]function)
	innermost := ""
	for _, f := range functions {
		if f.first <= line && line <= f.last {
			innermost = f.slot
		}
	}
	l.runtime.unwound(innermost)
	return len(entry), nil
}
