package native

import (
	"fmt"
	"io"
	"reflect"
	"strings"
)

// Format prints the value as fmt would if its type were compiled.
func (b box) Format(state fmt.State, verb rune) { b.reflected().Format(state, verb) }

// Format is also how fmt prints a reflect.Value that stands for u.
func (u userValue) Format(state fmt.State, verb rune) {
	printer{state, verb, fmt.FormatString(state, verb), verb == 'v' && state.Flag('#')}.print(u.t, u.v, u.at)
}

type printer struct {
	fmt.State
	verb     rune
	format   string
	goSyntax bool
}

// A place is where a value lies in the operand. fmt follows a pointer only at
// the top, and calls no method on what lies under an unexported field.
type place struct{ nested, unexported bool }

func (p printer) write(text string) { _, _ = io.WriteString(p, text) } // fmt's buffer cannot fail

// pick returns the punctuation for the current verb.
func (p printer) pick(usual, goSyntax string) string {
	if p.goSyntax {
		return goSyntax
	}
	return usual
}

func (p printer) part(t *Type, v reflect.Value, at place) { p.print(t, v, place{true, at.unexported}) }

func (p printer) print(t *Type, v reflect.Value, at place) {
	switch kind := v.Kind(); {
	case kind == reflect.Interface && v.IsNil():
		p.write(p.pick("<nil>", t.name+"(nil)"))
	case kind == reflect.Interface:
		t, v = typed(v.Interface())
		p.print(t, v, at)
	case t.isLeaf(v.Type()):
		p.leaf(v.Interface(), at)
	case !at.unexported && p.byMethod(t, v):
	case kind == reflect.Struct:
		p.fields(t, v, at)
	case kind == reflect.Map:
		p.entries(t, v, at)
	case kind == reflect.Pointer:
		p.pointer(t, v, at)
	case kind == reflect.Slice || kind == reflect.Array:
		p.elements(t, v, at)
	default:
		// A wrong verb and %#v name the type, which fmt knows only as its layout.
		text := fmt.Sprintf(p.format, v.Interface())
		if kind != reflect.String || strings.HasPrefix(text, "%!") {
			text = strings.Replace(text, "("+v.Type().String(), "("+t.name, 1)
		}
		p.write(text)
	}
}

// leaf leaves x to fmt, as a field, so that fmt knows the place too.
func (p printer) leaf(x any, at place) {
	holder := reflect.ValueOf(struct{ Shown, hidden any }{x, x})
	if at.unexported {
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

func (p printer) fields(t *Type, v reflect.Value, at place) {
	if v.Type().Name() != "" { // declared as a compiled struct
		p.leaf(v.Interface(), place{unexported: true})
		return
	}
	p.write(p.pick("{", t.name+"{"))
	for i := range v.NumField() {
		if i > 0 {
			p.write(p.pick(" ", ", "))
		}
		f, typ := t.field(v.Type(), i)
		if p.goSyntax || p.verb == 'v' && p.Flag('+') {
			p.write(f.Name + ":")
		}
		field := v.Field(i)
		if f.Name == "_" {
			field = reflect.Zero(f.Type)
		}
		p.print(typ, field, place{true, at.unexported || !f.IsExported()})
	}
	p.write("}")
}

func (p printer) entries(t *Type, v reflect.Value, at place) {
	if p.goSyntax && v.IsNil() {
		p.write(t.name + "(nil)")
		return
	}
	p.write(p.pick("map[", t.name+"{"))
	for i, entry := range sortedEntries(v) {
		if i > 0 {
			p.write(p.pick(" ", ", "))
		}
		p.part(t.mapKey(v.Type()), entry[0], at)
		p.write(":")
		p.part(t.elem(v.Type()), entry[1], at)
	}
	p.write(p.pick("]", "}"))
}

func (p printer) elements(t *Type, v reflect.Value, at place) {
	if v.Type().Elem().Kind() == reflect.Uint8 && strings.ContainsRune("sqxX", p.verb) {
		p.leaf(v.Interface(), place{unexported: true})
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
		p.part(t.elem(v.Type()), v.Index(i), at)
	}
	p.write(p.pick("]", "}"))
}

func (p printer) pointer(t *Type, v reflect.Value, at place) {
	switch v.Elem().Kind() {
	case reflect.Struct, reflect.Array, reflect.Slice, reflect.Map:
		if !at.nested {
			p.write("&")
			p.part(t.elem(v.Type()), v.Elem(), at)
			return
		}
	}
	text := fmt.Sprintf(p.format, (*byte)(v.UnsafePointer()))
	p.write(strings.Replace(text, "*uint8", t.name, 1))
}
