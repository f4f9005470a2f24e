package native

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"sync"
)

// Types knows the types and methods of one session. Goroutines of earlier
// cells read it while later cells add to it.
type Types struct {
	display func(string) string

	mu      sync.Mutex
	locals  map[*types.TypeName]int
	latest  map[string]*types.Named // the last declaration under each key
	byKey   map[string]*Type
	byType  map[types.Type]*Type
	methods map[string]reflect.Value // by the receiver's key and the name
}

// NewTypes returns an empty table. display gives the name that the user typed
// for the name that a type was checked under.
func NewTypes(display func(string) string) *Types {
	return &Types{
		display: display,
		locals:  map[*types.TypeName]int{},
		latest:  map[string]*types.Named{},
		byKey:   map[string]*Type{},
		byType:  map[types.Type]*Type{},
		methods: map[string]reflect.Value{},
	}
}

// A Type is a type at run time. Identical types share one *Type.
type Type struct {
	key               string
	name              string
	table             *Types
	static            types.Type
	plain, comparable bool
	methods           map[string]*method // found so far, nil for a missing one; guarded by table.mu
}

// Key identifies t in its session.
func (t *Type) Key() string { return t.key }

// Of returns the run-time type for t.
func (ts *Types) Of(t types.Type) *Type {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	return ts.of(t)
}

func (ts *Types) of(t types.Type) *Type {
	if known := ts.byType[t]; known != nil {
		return known
	}
	key := namer(ts.unique).name(t)
	if ts.byKey[key] == nil {
		ts.byKey[key] = &Type{
			key: key, name: namer(ts.shown).name(t), table: ts,
			static: types.Unalias(t), plain: IsPlain(t), comparable: types.Comparable(t), methods: map[string]*method{},
		}
	}
	ts.byType[t] = ts.byKey[key]
	return ts.byKey[key]
}

func (ts *Types) unique(obj *types.TypeName) string {
	switch {
	case obj.Pkg() == nil:
		return obj.Name()
	case IsGlobal(obj) || !IsUsers(obj):
		return obj.Pkg().Path() + "." + obj.Name()
	case ts.locals[obj] == 0:
		ts.locals[obj] = len(ts.locals) + 1
	}
	return fmt.Sprint(obj.Name(), "#", ts.locals[obj])
}

func (ts *Types) shown(obj *types.TypeName) string {
	if obj.Pkg() == nil {
		return obj.Name()
	}
	return obj.Pkg().Name() + "." + ts.display(obj.Name())
}

// Define makes fn, which takes the receiver first, the method name of recv.
func (ts *Types) Define(recv *types.Named, name string, fn reflect.Value) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	key := ts.of(recv).key
	ts.latest[key] = recv
	ts.methods[key+"."+name] = fn
	for _, t := range ts.byKey {
		clear(t.methods)
	}
}

// A method says how to reach and call a method from a value of some type.
type method struct {
	name      string
	signature *Type
	path      []int         // the embedded fields that lead to the receiver
	fn        reflect.Value // invalid if the receiver is compiled or an interface
	byPointer bool
}

// method returns the method in the method set of t, or nil.
func (t *Type) method(name string) *method {
	t.table.mu.Lock()
	defer t.table.mu.Unlock()
	m, known := t.methods[name]
	if !known {
		m = t.table.find(t.static, name)
		t.methods[name] = m
	}
	return m
}

var userPackage = types.NewPackage("main", "main")

// Lookup finds the field or method name of a t, as a cell sees it, and the
// indexes of the fields that lead to it.
func Lookup(t types.Type, addressable bool, name string) (types.Object, []int) {
	obj, index, _ := types.LookupFieldOrMethod(t, addressable, userPackage, name)
	return obj, index
}

// Deref returns what t points to, or t if it is no pointer.
func Deref(t types.Type) (elem types.Type, isPointer bool) {
	if p, ok := t.Underlying().(*types.Pointer); ok {
		return types.Unalias(p.Elem()), true
	}
	return types.Unalias(t), false
}

func (ts *Types) find(t types.Type, name string) *method {
	obj, index := Lookup(ts.current(t), false, name)
	fn, ok := obj.(*types.Func)
	if !ok {
		return nil
	}
	m := &method{name: name, signature: ts.of(fn.Signature())}
	t, _ = Deref(t)
	for _, i := range index[:len(index)-1] {
		if IsCompiled(t) {
			break
		}
		m.path = append(m.path, i)
		t, _ = Deref(t.Underlying().(*types.Struct).Field(i).Type())
	}
	m.fn = ts.methods[ts.of(t).key+"."+name]
	_, m.byPointer = Deref(fn.Signature().Recv().Type())
	return m
}

// current returns t with the methods that later cells gave it.
func (ts *Types) current(t types.Type) types.Type {
	if p, ok := t.(*types.Pointer); ok {
		return types.NewPointer(ts.current(p.Elem()))
	}
	if named := ts.latest[ts.of(t).key]; named != nil {
		return named
	}
	return t
}

// call calls m on v. The last argument of a variadic method is a slice.
func (m *method) call(v reflect.Value, in ...reflect.Value) []reflect.Value {
	for _, i := range m.path {
		v = reflect.Indirect(v).Field(i)
	}
	if !m.fn.IsValid() {
		if v.Kind() == reflect.Interface {
			return callMethod(v.Interface(), m.name, in)
		}
		if v.Kind() != reflect.Pointer && v.CanAddr() {
			v = v.Addr()
		}
		return forward(v.MethodByName(m.name), in)
	}
	switch isPointer := v.Kind() == reflect.Pointer; {
	case m.byPointer && !isPointer:
		v = v.Addr()
	case !m.byPointer && isPointer:
		v = v.Elem()
	}
	return forward(m.fn, append([]reflect.Value{v}, in...))
}

// has reports whether t has the method with the signature that %T would print.
func (t *Type) has(name, signature string) bool {
	m := t.method(name)
	return m != nil && m.signature.name == signature
}

// Reaches reports whether any part of t matches, at any depth.
func (ts *Types) Reaches(t types.Type, match func(types.Type) bool) bool {
	seen := map[*Type]bool{}
	var search func(types.Type) bool
	search = func(t types.Type) bool {
		if seen[ts.Of(t)] {
			return false
		}
		seen[ts.Of(t)] = true
		return match(t) || slices.ContainsFunc(Parts(t), search)
	}
	return slices.ContainsFunc(Parts(t), search)
}
