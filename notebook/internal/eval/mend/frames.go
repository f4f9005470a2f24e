package mend

import (
	"math"
	"reflect"
	"slices"

	"snakelab/notebook/internal/eval/native"
)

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
	refers := slices.Contains([]string{"getIndexArray", "getIndexSeq", "getPtrIndexSeq", "getIndexSeqField", "deref"}, operation(*nodeMakeStep.of(n)))
	if refers && slices.Contains([]string{"indexExpr", "selectorExpr", "sliceExpr", "addressExpr"}, kindOf(user)) {
		frame[i] = reflect.TypeFor[struct{}]()
	}
}

// explainBounds does a failed index or slice expression again in compiled code. It returns if the bounds were not the trouble.
//
// yaegi's panic gives neither the index nor the length, and a check in interpreted code takes longer than the indexing.
func explainBounds(failed site, frame *private) {
	var operands []reflect.Value
	op := operation(failed.makeStep)
	if op != "getIndexArray" && op != "slice" && op != "slice0" {
		return
	}
	for _, child := range *nodeChildren.of(failed.node) {
		operands = append(operands, valueIn(frame, child))
	}
	x, at := reflect.Indirect(operands[0]), operands[1:]
	if !x.IsValid() {
		return
	}
	if op == "slice0" {
		at = slices.Insert(at, 0, reflect.ValueOf(0))
	}
	if op != "getIndexArray" && len(at) == 1 {
		at = append(at, reflect.ValueOf(x.Len()))
	}
	if slices.ContainsFunc(at, func(v reflect.Value) bool { return v.CanUint() && v.Uint() > math.MaxInt64 }) {
		native.CheckBounds[uint64](x, at)
	} else {
		native.CheckBounds[int64](x, at)
	}
}

// checkPointer has the step for *p panic if p is nil.
//
// yaegi goes on with no value, which reads as the string "<invalid Value>" and deletes the key of a map.
func checkPointer(n *private, run step) step {
	return func(frame *private) step {
		next := run(frame)
		valueIn(frame, n).Type() // which panics as any other use of a nil pointer does
		return next
	}
}
