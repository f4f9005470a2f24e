package mend

import (
	"fmt"
	"go/token"
	"path"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"unsafe"

	"github.com/traefik/yaegi/interp"
)

// This file is the only way into yaegi's private structs. It finds each field by its name,
// and checks its kind and size. If one has changed, New fails and names it.

// What the fields mean cannot be checked, nor can the faults that the passes avoid. So New takes no other version.
const yaegiModule, yaegiVersion = "github.com/traefik/yaegi", "v0.16.3"

// checkInternals returns an error unless yaegi and Go are as this package assumes.
func checkInternals(build *debug.BuildInfo) error {
	for _, m := range build.Deps {
		if m.Path == yaegiModule && m.Version != yaegiVersion {
			return fmt.Errorf("cells need yaegi %s, and this program has %s: build it with that version", yaegiVersion, m.Version)
		}
	}
	if !canTraceSteps() {
		return fmt.Errorf("%s keeps closures or runs deferred calls in an unknown way: build snakelab with the Go of its go.mod", runtime.Version())
	}
	return errTree
}

// A private is one of yaegi's structs, such as a node or a frame.
type private struct{ _ byte }

// A step is yaegi's func(*frame) bltn. It runs one node, and returns the next step.
type step func(frame *private) step

var (
	programRoot = locate[*private](reflect.TypeFor[*interp.Program](), "root")

	nodeKind     = locate[uint](programRoot.typ, "kind")
	nodePosition = locate[token.Pos](programRoot.typ, "pos")
	nodeStart    = locate[*private](programRoot.typ, "start") // the node that runs first
	nodeParent   = locate[*private](programRoot.typ, "anc")
	nodeChildren = locate[[]*private](programRoot.typ, "child")
	nodeTypes    = locate[[]reflect.Type](programRoot.typ, "types") // of a function's variables
	nodeIndex    = locate[int](programRoot.typ, "findex")           // of its value in a frame
	nodeLevel    = locate[int](programRoot.typ, "level")            // how many frames out that is, or negative for the global one
	nodeConstant = locate[reflect.Value](programRoot.typ, "rval")
	nodeStep     = locate[step](programRoot.typ, "exec")
	nodeMakeStep = locate[func(*private)](programRoot.typ, "gen")
	nodeScope    = locate[*private](programRoot.typ, "scope")
	nodeSymbol   = locate[*private](programRoot.typ, "sym")

	symbolIndex  = locate[int](nodeSymbol.typ, "index")
	symbolGlobal = locate[bool](nodeSymbol.typ, "global")

	allTrees      = locate[[]*private](reflect.TypeFor[*interp.Interpreter](), "roots")
	packageScopes = locate[map[string]*private](reflect.TypeFor[*interp.Interpreter](), "scopes")
	scopeChildren = locate[[]*private](nodeScope.typ, "child")
	scopeSymbols  = locate[map[string]*private](nodeScope.typ, "sym")

	globalFrame = locate[*private](reflect.TypeFor[*interp.Interpreter](), "frame")
	frameRoot   = locate[*private](globalFrame.typ, "root")
	frameOuter  = locate[*private](globalFrame.typ, "anc")
	frameValues = locate[[]reflect.Value](globalFrame.typ, "data")

	errTree error // set by locate
)

// A field is a field of a private struct, which is like a T in memory.
type field[T any] struct {
	typ    reflect.Type
	offset uintptr
}

func locate[T any](pointer reflect.Type, name string) field[T] {
	if want := reflect.TypeFor[T](); pointer != nil && pointer.Elem().Kind() == reflect.Struct {
		if f, ok := pointer.Elem().FieldByName(name); ok && f.Type.Kind() == want.Kind() && f.Type.Size() == want.Size() {
			return field[T]{f.Type, f.Offset}
		}
	}
	if errTree == nil {
		errTree = fmt.Errorf("this version of yaegi has changed the field %s of %v: build snakelab with the version in its go.mod", name, pointer)
	}
	return field[T]{}
}

func (f field[T]) of(p *private) *T { return (*T)(unsafe.Add(unsafe.Pointer(p), f.offset)) }

func rootOf(program *interp.Program) *private {
	return *programRoot.of((*private)(unsafe.Pointer(program)))
}

func kindOf(n *private) string {
	return fmt.Sprint(reflect.ValueOf(*nodeKind.of(n)).Convert(nodeKind.typ))
}

// operation names a function with which yaegi makes steps.
func operation(makeStep func(*private)) string {
	return strings.TrimPrefix(path.Base(runtime.FuncForPC(reflect.ValueOf(makeStep).Pointer()).Name()), "interp.")
}

// valueIn returns the value of an expression that has been evaluated in frame.
func valueIn(frame, n *private) reflect.Value {
	if constant := *nodeConstant.of(n); constant.IsValid() {
		return constant
	}
	index, level := *nodeIndex.of(n), *nodeLevel.of(n)
	if symbol := *nodeSymbol.of(n); symbol != nil {
		if index = *symbolIndex.of(symbol); *symbolGlobal.of(symbol) {
			level = -1
		}
	}
	if level < 0 {
		frame = *frameRoot.of(frame)
	}
	for range level {
		frame = *frameOuter.of(frame)
	}
	return (*frameValues.of(frame))[index]
}
