package native

import (
	"fmt"
	"go/types"
	"io"
	"reflect"
	"strings"
	"sync"
)

// Format prints the value as fmt would if its type were compiled.
func (b box) Format(state fmt.State, verb rune) {
	p := printer{
		State: state, table: b.typ.table, verb: verb, format: fmt.FormatString(state, verb),
		goSyntax: verb == 'v' && state.Flag('#'),
	}
	p.print(b.typ, reflect.ValueOf(b.value), top)
}

type printer struct {
	fmt.State
	table    *Types
	verb     rune
	format   string
	goSyntax bool
}

// A place is where a value lies in the operand. fmt follows a pointer only at
// the top, and calls no method on what lies under an unexported field.
type place int

const (
	top place = iota
	nested
	unexported
)

func (p printer) write(text string) { _, _ = io.WriteString(p, text) } // fmt's buffer cannot fail

// pick returns the punctuation for the verb in hand.
func (p printer) pick(usual, goSyntax string) string {
	if p.goSyntax {
		return goSyntax
	}
	return usual
}

func (p printer) part(t types.Type, v reflect.Value, at place) {
	p.print(p.table.Of(t), v, max(at, nested))
}

func (p printer) print(t *Type, v reflect.Value, at place) {
	if v.Kind() == reflect.Interface {
		p.dynamic(t, v.Interface(), at)
		return
	}
	if IsCompiled(t.static) {
		p.leaf(v.Interface(), at)
		return
	}
	if at != unexported && p.byMethod(t, v) {
		return
	}
	switch u := t.static.Underlying().(type) {
	case *types.Struct:
		p.fields(t, u, v, at)
	case *types.Map:
		p.entries(t, u, v, at)
	case *types.Pointer:
		p.pointer(t, u, v, at)
	case *types.Slice:
		p.elements(t, u.Elem(), v, at)
	case *types.Array:
		p.elements(t, u.Elem(), v, at)
	default:
		// A wrong verb and %#v name the type, which fmt knows only as its layout.
		text := fmt.Sprintf(p.format, v.Interface())
		if v.Kind() != reflect.String || strings.HasPrefix(text, "%!") {
			text = strings.Replace(text, "("+v.Type().String(), "("+t.name, 1)
		}
		p.write(text)
	}
}

func (p printer) dynamic(t *Type, x any, at place) {
	if b, ok := open(x); ok {
		p.print(b.typ, reflect.ValueOf(b.value), at)
	} else if x == nil {
		p.write(p.pick("<nil>", t.name+"(nil)"))
	} else if static := staticType(reflect.TypeOf(x)); static != nil {
		p.part(static, reflect.ValueOf(x), at)
	} else {
		p.leaf(x, at)
	}
}

var statics sync.Map // the results of staticType, so that Types sees each only once

// staticType returns the type of a bare value that is made of basic types, any,
// slices, arrays and maps, or else nil. Such a value may hold boxes, which fmt
// would not ask to print themselves under an unexported field.
func staticType(layout reflect.Type) (t types.Type) {
	if known, ok := statics.Load(layout); ok {
		return known.(types.Type)
	}
	switch kind := layout.Kind(); {
	case layout == reflect.TypeFor[any]():
		t = types.NewInterfaceType(nil, nil).Complete()
	case layout.Name() != "":
		if layout.PkgPath() != "" {
			return nil
		}
		t = types.Universe.Lookup(layout.Name()).Type()
	case kind == reflect.Slice && staticType(layout.Elem()) != nil:
		t = types.NewSlice(staticType(layout.Elem()))
	case kind == reflect.Array && staticType(layout.Elem()) != nil:
		t = types.NewArray(staticType(layout.Elem()), int64(layout.Len()))
	case kind == reflect.Map && staticType(layout.Key()) != nil && staticType(layout.Elem()) != nil:
		t = types.NewMap(staticType(layout.Key()), staticType(layout.Elem()))
	default:
		return nil
	}
	statics.Store(layout, t)
	return t
}

// leaf leaves x to fmt, as a field, so that fmt knows the place too.
func (p printer) leaf(x any, at place) {
	holder := reflect.ValueOf(struct{ Shown, hidden any }{x, x})
	if at == unexported {
		fmt.Fprintf(p, p.format, holder.Field(1))
	} else {
		fmt.Fprintf(p, p.format, holder.Field(0))
	}
}

// byMethod prints v by a method of its own, if it has one for the verb.
func (p printer) byMethod(t *Type, v reflect.Value) (done bool) {
	name := p.methodFor(t)
	if name == "" {
		return false
	}
	defer func() {
		switch failure := recover(); {
		case failure == nil:
		case v.Kind() == reflect.Pointer && v.IsNil():
			p.write("<nil>")
		default:
			fmt.Fprintf(p, "%%!%c(PANIC=%s method: %v)", p.verb, name, Explain(failure))
		}
		done = true
	}()
	switch method := t.method(name); name {
	case "Format":
		method.call(v, values(p.State, p.verb)...)
	case "GoString":
		p.write(method.call(v)[0].String())
	default:
		fmt.Fprintf(p, p.format, method.call(v)[0].String())
	}
	return true
}

// methodFor names the method that fmt would call on a t, or returns "".
func (p printer) methodFor(t *Type) string {
	if t.has("Format", "func(fmt.State, int32)") {
		return "Format"
	}
	var names []string
	if p.goSyntax {
		names = []string{"GoString"}
	} else if strings.ContainsRune("vsxXq", p.verb) {
		names = []string{"Error", "String"}
	}
	for _, name := range names {
		if t.has(name, "func() string") {
			return name
		}
	}
	return ""
}

func (p printer) fields(t *Type, s *types.Struct, v reflect.Value, at place) {
	if v.Type().Name() != "" { // declared as a compiled struct
		p.leaf(v.Interface(), unexported)
		return
	}
	p.write(p.pick("{", t.name+"{"))
	for i := range s.NumFields() {
		if i > 0 {
			p.write(p.pick(" ", ", "))
		}
		f, fieldAt := s.Field(i), at
		if p.goSyntax || p.verb == 'v' && p.Flag('+') {
			p.write(p.table.display(f.Name()) + ":")
		}
		if !f.Exported() {
			fieldAt = unexported
		}
		p.part(f.Type(), v.Field(i), fieldAt)
	}
	p.write("}")
}

func (p printer) entries(t *Type, m *types.Map, v reflect.Value, at place) {
	if p.goSyntax && v.IsNil() {
		p.write(t.name + "(nil)")
		return
	}
	p.write(p.pick("map[", t.name+"{"))
	for i, entry := range sortedEntries(v) {
		if i > 0 {
			p.write(p.pick(" ", ", "))
		}
		p.part(m.Key(), entry[0], at)
		p.write(":")
		p.part(m.Elem(), entry[1], at)
	}
	p.write(p.pick("]", "}"))
}

func (p printer) elements(t *Type, elem types.Type, v reflect.Value, at place) {
	if v.Type().Elem().Kind() == reflect.Uint8 && strings.ContainsRune("sqxX", p.verb) {
		p.leaf(v.Interface(), unexported)
		return
	}
	if p.goSyntax && v.Kind() == reflect.Slice && v.IsNil() {
		p.write(t.name + "(nil)")
		return
	}
	p.write(p.pick("[", t.name+"{"))
	for i := range v.Len() {
		if i > 0 {
			p.write(p.pick(" ", ", "))
		}
		p.part(elem, v.Index(i), at)
	}
	p.write(p.pick("]", "}"))
}

func (p printer) pointer(t *Type, to *types.Pointer, v reflect.Value, at place) {
	switch v.Elem().Kind() {
	case reflect.Struct, reflect.Array, reflect.Slice, reflect.Map:
		if at == top {
			p.write("&")
			p.part(to.Elem(), v.Elem(), at)
			return
		}
	}
	text := fmt.Sprintf(p.format, (*byte)(v.UnsafePointer()))
	p.write(strings.Replace(text, "*uint8", t.name, 1))
}
