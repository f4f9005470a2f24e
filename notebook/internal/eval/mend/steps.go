package mend

import (
	"cmp"
	"go/ast"
	"go/token"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"unsafe"
)

// yaegi compiles each node into a step, which runs the node and returns the next step. It cannot say which step has
// panicked, and it can stop a loop only in a way that leaves every earlier closure returning zero. So the steps run here.

// A Place is where a function of the user's was when a panic left it.
type Place struct {
	Function string    // as typed: T.M, f.func for a literal in f, or "" for a cell's own statements
	Start    token.Pos // of the function
	At       token.Position
}

// An origin is what is known of a statement of mended code.
type origin struct {
	Place
	opens, ticks bool // whether it is the body of a function, and of one that an interrupt may stop
}

// origins returns the origin of each statement of parsed, which has those of the mended functions in their order.
func (u *unit) origins(parsed *ast.File) map[token.Pos]origin {
	copies := slices.DeleteFunc(slices.Collect(ast.Preorder(parsed)), func(n ast.Node) bool { return !isA[ast.Stmt](n) })
	origins := map[token.Pos]origin{}
	for _, fn := range u.queue {
		ast.PreorderStack(fn.FuncDecl, nil, func(n ast.Node, stack []ast.Node) bool {
			if isA[ast.Stmt](n) {
				parent := stack[len(stack)-1]
				origins[copies[0].Pos()] = origin{u.place(fn, append(stack, n)), isA[*ast.FuncLit](parent) || parent == fn.FuncDecl, u.ticking[n]}
				copies = copies[1:]
			}
			return true
		})
	}
	return origins
}

// place returns the place of the innermost statement of a path from fn downwards.
func (u *unit) place(fn function, path []ast.Node) Place {
	place, at := Place{Function: fn.typed, Start: fn.Body.Lbrace}, token.NoPos
	for _, n := range path {
		lit, _ := n.(*ast.FuncLit)
		switch {
		case u.untraced[n]:
			return Place{}
		case lit != nil && lit.Body.Lbrace.IsValid(): // one that a pass has made counts as part of the function around it
			place = Place{Function: strings.TrimPrefix(place.Function+".func", "."), Start: lit.Body.Lbrace}
		case isA[ast.Stmt](n):
			at = cmp.Or(n.Pos(), at)
		}
	}
	place.At = u.Fset.Position(at)
	return place
}

// A routine is a function as yaegi has compiled it.
type routine struct {
	*Host
	start *private
	ticks bool
	frame []reflect.Type          // the types of its variables
	sites map[unsafe.Pointer]site // by the address of each step
}

// A site is the node that a step runs.
type site struct {
	node     *private
	makeStep func(*private)
	place    *Place
}

func (s step) address() unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&s)) }

// adjust makes the changes to n, and to the nodes below it, that no rewriting of source could.
func adjust(n *private, origins map[token.Pos]origin, in *routine, place *Place) {
	if from, ok := origins[*nodePosition.of(n)]; ok {
		place = &from.Place
		if from.opens {
			in = &routine{in.Host, *nodeStart.of(n), from.ticks, *nodeTypes.of(*nodeParent.of(n)), map[unsafe.Pointer]site{}}
		}
	}
	if in.start != nil {
		trim(n, in.frame)
		in.watch(site{n, *nodeMakeStep.of(n), place})
	}
	for _, child := range *nodeChildren.of(n) {
		adjust(child, origins, in, place)
	}
}

// watch notes the step that yaegi is going to make for a node, and gives it a tick if it begins a loop.
func (r *routine) watch(at site) {
	made := nodeStep.of(at.node)
	*made = nil // a function literal has its steps already, and yaegi now makes them again
	*nodeMakeStep.of(at.node) = func(n *private) {
		jumpBack := *made // what yaegi has given a later step, for want of this one
		at.makeStep(n)
		if operation(at.makeStep) == "deref" {
			*made = checkPointer(n, *made)
		}
		if run := *made; jumpBack != nil {
			*made = func(frame *private) step {
				r.Tick()
				return run(frame)
			}
		}
		r.sites[jumpBack.address()], r.sites[made.address()] = at, at
		if n == r.start {
			*made = r.runFrom(*made)
		}
	}
}

// runFrom returns one step that runs all of the function.
func (r *routine) runFrom(first step) step {
	return func(frame *private) step {
		next := first
		defer func() {
			if next == nil || !panicking() {
				return
			}
			if at, known := r.sites[next.address()]; known {
				r.Unwound(*at.place)
				explainBounds(at, frame)
			}
		}()
		if r.ticks {
			r.Tick()
		}
		for next != nil {
			next = next(frame)
		}
		return nil
	}
}

// panicking reports whether it was a panic that made the deferred call of its caller, and not runtime.Goexit.
// To recover and panic again would take time quadratic in the depth of the stack.
func panicking() bool {
	caller, _, _, _ := runtime.Caller(2)
	return runtime.FuncForPC(caller).Name() == "runtime.gopanic"
}

// canTraceSteps tries what address and panicking assume of Go: that closures
// from one literal have addresses of their own, and that a panic can be seen on the stack.
func canTraceSteps() (ok bool) {
	a, b := checkPointer(nil, nil), checkPointer(nil, nil)
	defer func() {
		ok = panicking() && a.address() != b.address()
		_ = recover()
	}()
	panic("a trial")
}
