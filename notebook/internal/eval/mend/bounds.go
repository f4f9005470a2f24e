package mend

import (
	"reflect"
	"unsafe"

	"github.com/traefik/yaegi/interp"

	"snakelab/notebook/internal/eval/native"
)

// ExplainBounds has the index and slice expressions of a compiled program panic with their numbers,
// once the session has used recover and so can read the text of a panic. It comes after TrimFrames.
//
// yaegi's panic gives neither the index nor the length, and a check in interpreted code takes longer than
// the indexing. So this wraps the steps in yaegi's private tree, and reads the operands only after one fails.
func (m *Mender) ExplainBounds(program *interp.Program) {
	if m.readsPanics {
		explain(rootOf(program))
	}
}

// A step is yaegi's func(*frame) bltn. It runs one node, and returns the next step.
type step func(frame unsafe.Pointer) step

func explain(n node) {
	n.field("exec").SetZero() // a function literal has its steps already, and yaegi now makes them again
	switch n.operation() {
	case "interp.getIndexArray":
		n.onPanic(native.Index)
	case "interp.slice":
		n.onPanic(native.Reslice)
	case "interp.slice0":
		n.onPanic(func(x reflect.Value, bounds ...reflect.Value) {
			native.Reslice(x, append([]reflect.Value{reflect.ValueOf(0)}, bounds...)...)
		})
	}
	for _, child := range n.children() {
		explain(child)
	}
}

// onPanic has redo called with the operands of n if its step panics. A panic in redo takes the place of that one.
func (n node) onPanic(redo func(x reflect.Value, bounds ...reflect.Value)) {
	gen, exec := (*func(unsafe.Pointer))(n.field("gen").Addr().UnsafePointer()), (*step)(n.field("exec").Addr().UnsafePointer())
	failed := func(frame unsafe.Pointer) {
		var operands []reflect.Value
		for _, child := range n.children() {
			operands = append(operands, child.valueIn(node{reflect.NewAt(n.field("exec").Type().In(0).Elem(), frame).Elem()}))
		}
		redo(operands[0], operands[1:]...)
	}
	generate := *gen
	*gen = func(self unsafe.Pointer) {
		generate(self)
		run := *exec
		*exec = func(frame unsafe.Pointer) step {
			done := false
			defer func() {
				if !done {
					failed(frame)
				}
			}()
			next := run(frame)
			done = true
			return next
		}
	}
}

// valueIn returns the value of an expression that has been evaluated in frame.
func (n node) valueIn(frame node) reflect.Value {
	if constant := n.field("rval").Interface().(reflect.Value); constant.IsValid() {
		return constant
	}
	index, level := n.field("findex").Int(), n.field("level").Int()
	if symbol := n.node("sym"); symbol.value.IsValid() {
		if index = symbol.field("index").Int(); symbol.field("global").Bool() {
			level = -1
		}
	}
	if level < 0 {
		frame = frame.node("root")
	}
	for range level {
		frame = frame.node("anc")
	}
	return frame.field("data").Interface().([]reflect.Value)[index]
}
