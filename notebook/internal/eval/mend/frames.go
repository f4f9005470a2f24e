package mend

import (
	"math"
	"reflect"
	"slices"
	"unsafe"

	"github.com/traefik/yaegi/interp"

	"snakelab/notebook/internal/eval/native"
)

// Adjust makes the two changes to a compiled program that no rewriting of its source could: see trim and explainBounds.
func Adjust(program *interp.Program) { adjust(rootOf(program), nil) }

// Prune lets go of the cell's entry and of the functions that it has replaced. They stay in memory as long as other code calls them.
//
// yaegi would keep the tree of every cell for its debugger, which is some 50 KB for a small function.
func (m *Mender) Prune(out *Output, entry string) {
	yaegi := (*private)(unsafe.Pointer(m.interpreter))
	main := (*packageScopes.of(yaegi))["main"]
	for _, root := range *allTrees.of(yaegi) {
		*nodeChildren.of(root) = nil // or each variable would lead to the functions of its cell
	}
	*allTrees.of(yaegi), *scopeChildren.of(main) = nil, nil
	for _, name := range append(out.replaced, entry) {
		if !m.inTemplates[name] {
			delete(*scopeSymbols.of(main), name)
		}
	}
}

// adjust visits n, which is in a function whose variables have the types in frame.
func adjust(n *private, frame []reflect.Type) {
	if own := *nodeTypes.of(n); own != nil {
		frame = own
	}
	*nodeStep.of(n) = nil // a function literal has its steps already, and yaegi now makes them again
	switch op := operation(n); op {
	case "interp.getIndexArray":
		explainBounds(n, op)
		trim(n, frame)
	case "interp.getIndexSeq", "interp.getPtrIndexSeq", "interp.getIndexSeqField", "interp.deref":
		trim(n, frame)
	case "interp.slice", "interp.slice0":
		explainBounds(n, op)
	}
	for _, child := range *nodeChildren.of(n) {
		adjust(child, frame)
	}
}

// trim spares a function the variable for n, if that is an array or a struct which the code only reaches into.
//
// On each call yaegi allocates a variable for every subexpression: for g.board[r][c] a whole board
// and a row. It never uses those two, but puts references in their place. So they get a type of no size.
func trim(n *private, frame []reflect.Type) {
	i := *nodeIndex.of(n)
	if *nodeLevel.of(n) != 0 || i < 0 || i >= len(frame) || frame[i] == nil || frame[i].Kind() != reflect.Array && frame[i].Kind() != reflect.Struct {
		return
	}
	user := *nodeParent.of(n)
	for kindOf(user) == "parenExpr" {
		user = *nodeParent.of(user)
	}
	if slices.Contains([]string{"indexExpr", "selectorExpr", "sliceExpr", "addressExpr"}, kindOf(user)) {
		frame[i] = reflect.TypeFor[struct{}]()
	}
}

// explainBounds has an index or slice expression panic with its numbers.
//
// yaegi's panic gives neither the index nor the length, and a check in interpreted code takes
// longer than the indexing. So this wraps the step of n, and reads the operands only after it fails.
func explainBounds(n *private, operation string) {
	makeStep := *nodeMakeStep.of(n)
	*nodeMakeStep.of(n) = func(*private) {
		makeStep(n)
		run := *nodeStep.of(n)
		*nodeStep.of(n) = func(frame *private) step {
			done := false
			defer func() {
				if !done {
					panicWithNumbers(n, frame, operation)
				}
			}()
			next := run(frame)
			done = true
			return next
		}
	}
}

// panicWithNumbers does the operation again in compiled code. It returns if the bounds were not the trouble.
func panicWithNumbers(n, frame *private, operation string) {
	children := *nodeChildren.of(n)
	x := reflect.Indirect(valueIn(frame, children[0]))
	if !x.IsValid() {
		return
	}
	var at []reflect.Value
	if operation == "interp.slice0" {
		at = append(at, reflect.ValueOf(0))
	}
	for _, child := range children[1:] {
		at = append(at, valueIn(frame, child))
	}
	if operation != "interp.getIndexArray" && len(at) == 1 {
		at = append(at, reflect.ValueOf(x.Len()))
	}
	if slices.ContainsFunc(at, func(v reflect.Value) bool { return v.CanUint() && v.Uint() > math.MaxInt64 }) {
		native.CheckBounds[uint64](x, at)
	} else {
		native.CheckBounds[int64](x, at)
	}
}
