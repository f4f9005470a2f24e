package native

import (
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
)

// Format prints the value as fmt would if its type were compiled.
func (b box) Format(state fmt.State, verb rune) { valueOf(b).Format(state, verb) }

// Format is also how fmt prints a reflect.Value that stands for v.
func (v value) Format(state fmt.State, verb rune) {
	p := printer{state, verb, fmt.FormatString(state, verb), verb == 'v' && state.Flag('#')}
	// fmt follows a pointer only at the top.
	if target := v.indirect().Kind(); v.Kind() != reflect.Pointer || target != reflect.Struct && !isCollection(target) {
		p.print(v)
	} else if !p.byMethod(v) {
		p.write("&")
		p.print(v.Elem())
	}
}

type printer struct {
	fmt.State
	verb     rune
	format   string
	goSyntax bool
}

func (p printer) write(text string) { _, _ = io.WriteString(p, text) } // fmt's buffer cannot fail

// pick returns the punctuation for the current verb.
func (p printer) pick(usual, goSyntax string) string {
	if p.goSyntax {
		return goSyntax
	}
	return usual
}

func (p printer) print(v value) {
	switch kind := v.Kind(); {
	case kind == reflect.Interface && v.IsNil():
		p.write(p.pick("<nil>", v.typ.String()+"(nil)"))
	case kind == reflect.Interface:
		p.print(v.Elem())
	case v.isLeaf():
		p.leaf(v.bare, v.access)
	case p.byMethod(v):
	case kind == reflect.Struct && v.Type().Name() != "", // declared as a compiled struct
		(kind == reflect.Slice || kind == reflect.Array) && v.Type().Elem().Kind() == reflect.Uint8 && strings.ContainsRune("sqxX", p.verb):
		p.leaf(v.bare, unexported)
	case p.goSyntax && (kind == reflect.Slice || kind == reflect.Map) && v.IsNil():
		p.write(v.typ.String() + "(nil)")
	case kind == reflect.Struct:
		p.list(v, "{", "}", v.NumField(), func(i int) {
			if p.goSyntax || p.verb == 'v' && p.Flag('+') {
				p.write(v.typ.Field(i).Name + ":")
			}
			p.print(v.Field(i))
		})
	case kind == reflect.Map:
		entries := v.entries()
		p.list(v, "map[", "]", len(entries), func(i int) {
			p.print(entries[i].key)
			p.write(":")
			p.print(entries[i].elem)
		})
	case isCollection(kind):
		p.list(v, "[", "]", v.Len(), func(i int) { p.print(v.Index(i)) })
	case kind == reflect.Pointer:
		p.write(strings.Replace(fmt.Sprintf(p.format, (*byte)(v.UnsafePointer())), "*uint8", v.typ.String(), 1))
	default:
		// A wrong verb and %#v name the type, which fmt knows only as its layout.
		text := fmt.Sprintf(p.format, v.bare.Interface())
		if kind != reflect.String || strings.HasPrefix(text, "%!") {
			text = strings.Replace(text, "("+v.Type().String(), "("+v.typ.String(), 1)
		}
		p.write(text)
	}
}

// list prints the n parts of v between brackets.
func (p printer) list(v value, opening, closing string, n int, part func(int)) {
	p.write(p.pick(opening, v.typ.String()+"{"))
	for i := range n {
		if i > 0 {
			p.write(p.pick(" ", ", "))
		}
		part(i)
	}
	p.write(p.pick(closing, "}"))
}

// leaf leaves v to fmt as a field, so that fmt knows that it is not at the top, and whether to call its methods.
func (p printer) leaf(v bare, a access) {
	x := v.Interface()
	if holder := reflect.ValueOf(struct{ Shown, hidden any }{x, x}); a == exported {
		fmt.Fprintf(p, p.format, holder.Field(0))
	} else {
		fmt.Fprintf(p, p.format, holder.Field(1))
	}
}

// byMethod prints v by a method of its own, if it has one for the verb.
func (p printer) byMethod(v value) (done bool) {
	if v.access != exported {
		return false
	}
	name, method := p.methodFor(v)
	if method == nil {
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
	switch name {
	case "Format":
		method(values(p.State, p.verb))
	case "GoString":
		p.write(method(nil)[0].String())
	default:
		fmt.Fprintf(p, p.format, method(nil)[0].String())
	}
	return true
}

// methodFor returns the method that fmt would call on v, or nil.
func (p printer) methodFor(v value) (name string, method Method) {
	if method := v.method("Format", "func(fmt.State, int32)"); method != nil {
		return "Format", method
	}
	switch {
	case p.goSyntax:
		return "GoString", v.method("GoString", "func() string")
	case !strings.ContainsRune("vsxXq", p.verb):
		return "", nil
	}
	if method := v.method("Error", "func() string"); method != nil {
		return "Error", method
	}
	return "String", v.method("String", "func() string")
}

type entry struct{ key, elem value }

// entries lists a map in the order that fmt prints it.
func (v value) entries() (list []entry) {
	for key, elem := range v.Seq2() {
		list = append(list, entry{key, elem})
	}
	slices.SortFunc(list, func(a, b entry) int { return compare(a.key.bare, b.key.bare) })
	return list
}
