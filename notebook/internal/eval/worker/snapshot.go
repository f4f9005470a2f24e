package worker

import (
	"cmp"
	"encoding/json"
	"fmt"
	"go/token"
	"os"
	"reflect"
	"strings"
	"sync"
	"unsafe"

	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/native"
	"snakelab/notebook/internal/eval/scope"
)

// snapshot sends the session what compiled code starts from: the values of some variables,
// whose names are separated by spaces, and the working directory and environment that cells have left.
func (r *cellRuntime) snapshot(names string, pointers ...any) {
	for i, pointer := range pointers {
		pointers[i] = native.Unbox(pointer)
	}
	dir, dirErr := os.Getwd()
	snapshot, err := ipc.TakeSnapshot(r, strings.Fields(names), pointers)
	if err = cmp.Or(err, dirErr); err != nil {
		r.report(true, "", err)
		return
	}
	r.change(func() { r.done.Snapshot, r.done.Dir, r.done.Env = *snapshot, dir, os.Environ() })
}

// Alone gives a goroutine that is about to end a moment to do so. The caller's counts as one.
func (r *cellRuntime) Alone() bool { return r.fallsTo(1, stopTimeout/4) }

// terms gives a cellRuntime the other methods of an [ipc.Interpreter].
type terms struct {
	functions sync.Map // from a closure's pointer to its ipc.Term, in JSON
	types     sync.Map // from a reflect.Type or a *native.Type to its ipc.Term
}

// note remembers the term of a function, and returns the function.
func (t *terms) note(f any, term string) any {
	variable := reflect.New(reflect.TypeOf(native.Unbox(f)))
	variable.Elem().Set(reflect.ValueOf(native.Unbox(f)))
	t.functions.Store(*(*unsafe.Pointer)(variable.UnsafePointer()), term)
	return f
}

func (t *terms) Function(closure unsafe.Pointer) (term ipc.Term, err error) {
	source, ok := t.functions.Load(closure)
	if !ok {
		return term, text.Errorf("a function that was made in a call or a block, and may have captured variables")
	}
	err = json.Unmarshal([]byte(source.(string)), &term)
	return term, err
}

func (*terms) Library(x any) string { return library.NameOf(x) }

// samples gives a value of each type that a cell cannot name, but often keeps in an interface.
var samples = map[string]string{
	"*errors.errorString": scope.Alias("errors") + `.New("")`,
	"*fmt.wrapError":      scope.Alias("fmt") + `.Errorf("%w", nil)`,
	"*rand.rngSource":     scope.Alias("math/rand") + ".NewSource(0)",
}

func (t *terms) Dynamic(x any) (any, ipc.Term, error) {
	bare, boxed := native.Unbox(x), native.TypeOf(x)
	key := any(reflect.TypeOf(bare))
	if boxed != nil {
		key = boxed
	}
	if term, ok := t.types.Load(key); ok {
		return bare, term.(ipc.Term), nil
	}
	source, ok := plainText(reflect.TypeOf(bare))
	if boxed != nil {
		source, ok = scope.TextOf(boxed.Static()), !boxed.IsLocal()
	}
	term := compile.PlainType(scope.Text(scope.Alias("reflect")) + ".TypeFor[" + source + "]()")
	if sample := samples[native.TypeName(x)]; sample != "" {
		term.Source = scope.Alias("reflect") + ".TypeOf(" + sample + ")"
	} else if !ok {
		return nil, term, text.Errorf("a value of type %s", native.TypeName(x))
	}
	t.types.Store(key, term)
	return bare, term, nil
}

// plainText spells a type that needs no box, and reports whether a cell could name it.
func plainText(t reflect.Type) (scope.Text, bool) {
	if path := t.PkgPath(); path != "" {
		_, err := library.Load(path)
		return scope.Text(scope.Alias(path) + "." + t.Name()), err == nil && token.IsExported(t.Name()) && token.IsIdentifier(t.Name())
	}
	prefix, ok := scope.Text(""), true
	switch t.Kind() {
	case reflect.Pointer:
		prefix = "*"
	case reflect.Slice:
		prefix = "[]"
	case reflect.Array:
		prefix = scope.Text(fmt.Sprintf("[%d]", t.Len()))
	case reflect.Map:
		prefix, ok = plainText(t.Key())
		prefix = "map[" + prefix + "]"
	default:
		return scope.Text(t.String()), !strings.Contains(strings.ReplaceAll(t.String(), "...", ""), ".")
	}
	elem, elemOK := plainText(t.Elem())
	return prefix + elem, ok && elemOK
}
