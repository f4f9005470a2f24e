package native

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"
)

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

// numMethod counts the exported methods of t.
func (t *Type) numMethod() (n int) {
	t.table.mu.Lock()
	defer t.table.mu.Unlock()
	for m := range types.NewMethodSet(t.table.current(t.static, nil)).Methods() {
		if m.Obj().Exported() || types.IsInterface(t.static) {
			n++
		}
	}
	return n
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
	obj, index := Lookup(ts.current(t, nil), false, name)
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

// current returns a copy of t for looking up methods. It has those that later cells gave to t
// and to the types that t embeds. outer lists the types that embed t, to end a cycle.
func (ts *Types) current(t types.Type, outer []*Type) types.Type {
	if p, ok := t.(*types.Pointer); ok {
		return types.NewPointer(ts.current(p.Elem(), outer))
	}
	if named := ts.latest[ts.of(t).key]; named != nil {
		t = named
	}
	s, ok := t.Underlying().(*types.Struct)
	if !ok || IsCompiled(t) || slices.Contains(outer, ts.of(t)) {
		return t
	}
	fields := slices.Collect(s.Fields())
	for i, f := range fields {
		if f.Embedded() {
			fields[i] = types.NewField(f.Pos(), f.Pkg(), f.Name(), ts.current(f.Type(), append(outer, ts.of(t))), true)
		}
	}
	var methods []*types.Func
	if named, ok := types.Unalias(t).(*types.Named); ok {
		methods = slices.Collect(named.Methods())
	}
	return types.NewNamed(types.NewTypeName(token.NoPos, userPackage, "current", nil), types.NewStruct(fields, nil), methods)
}

// call calls m on v. The last argument of a variadic method is a slice.
func (m *method) call(v reflect.Value, in ...reflect.Value) []reflect.Value {
	for _, i := range m.path {
		v = reflect.Indirect(v).Field(i)
	}
	if !m.fn.IsValid() {
		if v.CanAddr() && v.Kind() != reflect.Pointer && v.Kind() != reflect.Interface {
			v = v.Addr()
		}
		return Dispatch(m.name, m.signature)(nil, append([]reflect.Value{v}, in...))
	}
	switch isPointer := v.Kind() == reflect.Pointer; {
	case m.byPointer && !isPointer:
		v = v.Addr()
	case !m.byPointer && isPointer:
		v = v.Elem()
	}
	return Forward(m.fn, append([]reflect.Value{v}, in...))
}

// method returns the method of v with the signature that %T would print, or nil.
func (v value) method(name, signature string) Method {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if u, ok := v.typ.(userType); ok {
		if m := u.t.method(name); m != nil && m.signature.name == signature {
			return func(in []reflect.Value) []reflect.Value { return m.call(v.bare, in...) }
		}
	} else if v.IsValid() {
		if m := v.MethodByName(name); m.IsValid() && m.Type().String() == signature {
			return m.Call
		}
	}
	return nil
}
