package mend

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"slices"

	"github.com/traefik/yaegi/interp"
)

// TrimFrames spares the functions of a compiled program the arrays and structs that they only reach into.
//
// On each call yaegi allocates a variable for every subexpression: for g.board[r][c] a whole board
// and a row. It never uses those two, but puts references in their place. No way of writing the
// expression avoids them, so this goes into yaegi's private tree, and gives them a type of no size.
func TrimFrames(program *interp.Program) { trim(rootOf(program), nil) }

var (
	// referring are the operations of yaegi that replace their variable with a reference.
	referring = []string{"interp.getIndexArray", "interp.getIndexSeq", "interp.getPtrIndexSeq", "interp.getIndexSeqField", "interp.deref"}
	// reaching are the kinds of node that use their first operand where it is.
	reaching = []string{"indexExpr", "selectorExpr", "sliceExpr", "addressExpr"}
)

// trim visits n, which is in a function whose variables have the types in frame.
func trim(n node, frame []reflect.Type) {
	if own := n.field("types").Interface().([]reflect.Type); own != nil {
		frame = own
	}
	if i := int(n.field("findex").Int()); n.field("level").Int() == 0 && 0 <= i && i < len(frame) && isComposite(frame[i]) && n.isOnlyReached() {
		frame[i] = reflect.TypeFor[struct{}]()
	}
	for _, child := range n.children() {
		trim(child, frame)
	}
}

func isComposite(t reflect.Type) bool {
	return t != nil && (t.Kind() == reflect.Array || t.Kind() == reflect.Struct)
}

// A node is one of yaegi's private structs.
type node struct{ value reflect.Value }

func rootOf(program *interp.Program) node { return node{reflect.ValueOf(program).Elem()}.node("root") }

func (n node) field(name string) reflect.Value {
	f := n.value.FieldByName(name)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}

func (n node) node(name string) node { return node{n.field(name).Elem()} }
func (n node) kind() string          { return fmt.Sprint(n.field("kind")) }

// operation names the function of yaegi that makes the step of n.
func (n node) operation() string {
	return path.Base(runtime.FuncForPC(n.field("gen").Pointer()).Name())
}

func (n node) children() []node {
	list := n.field("child")
	all := make([]node, list.Len())
	for i := range all {
		all[i] = node{list.Index(i).Elem()}
	}
	return all
}

func (n node) isOnlyReached() bool {
	if !slices.Contains(referring, n.operation()) {
		return false
	}
	user := n.node("anc")
	for user.kind() == "parenExpr" {
		user = user.node("anc")
	}
	return slices.Contains(reaching, user.kind())
}
