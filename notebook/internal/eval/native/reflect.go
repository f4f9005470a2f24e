package native

import (
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// A userType is the reflect.Type of a type that is more than its layout.
// The layout answers the other methods that allowedOnTypes allows.
type userType struct {
	reflect.Type
	t *Type
}

// reflected returns what reflect.TypeOf would for a t.
func (t *Type) reflected(layout reflect.Type) reflect.Type {
	if t.plain {
		return layout
	}
	return userType{layout, t}
}

func (u userType) String() string     { return u.t.name }
func (u userType) NumMethod() int     { return u.t.numMethod() }
func (u userType) Elem() reflect.Type { return u.t.elem(u.Type).reflected(u.Type.Elem()) }
func (u userType) Key() reflect.Type  { return u.t.mapKey(u.Type).reflected(u.Type.Key()) }

func (u userType) PkgPath() string {
	if named, ok := u.t.static.(*types.Named); ok {
		return named.Obj().Pkg().Path()
	}
	return ""
}

func (u userType) Name() string {
	if _, name, _ := strings.Cut(u.t.name, "."); u.PkgPath() != "" {
		return name
	}
	return ""
}

func (u userType) Field(i int) reflect.StructField {
	f, t := u.t.field(u.Type, i)
	f.Type = t.reflected(f.Type)
	return f
}

func (u userType) FieldByName(name string) (f reflect.StructField, ok bool) {
	obj, index := Lookup(u.t.static, false, name)
	if _, ok := obj.(*types.Var); !ok {
		return f, false
	}
	f.Type = u
	for _, i := range index {
		if f.Type.Kind() == reflect.Pointer {
			f.Type = f.Type.Elem()
		}
		f = f.Type.Field(i)
	}
	f.Index = index
	return f, true
}

var (
	// allowedOnTypes matches what package reflect gets right for a userType.
	allowedOnTypes = regexp.MustCompile(`^reflect\.(New|Zero|Make(Slice|Map.*)|Type\.(String|Name|PkgPath|Kind|Elem|Key|Len|Field|FieldByName|Num.*|Size|Bits|Align|Comparable))$`)
	// refusedOnValues matches what it gets wrong for a Value that is only the layout of a user's value.
	refusedOnValues = regexp.MustCompile(`^reflect\.Value\.(.*Method.*|Equal|Fields|FieldBy(Index.*|NameFunc))$`)
)

// adaptReflect keeps track of the user's types in package reflect, and refuses what it cannot answer.
func adaptReflect(c libraryCall) []reflect.Value {
	for i := range c.in {
		switch x := c.arg(i).(type) {
		case box:
			if c.name == "reflect.TypeOf" {
				return values(x.typ.reflected(reflect.TypeOf(x.value)))
			}
			c.set(i, c.table.unbox(x))
		case userType:
			if !allowedOnTypes.MatchString(c.name) {
				refuse("%s cannot work on your type %s: use a type switch or an assertion", c.name, x)
			}
			if !strings.HasPrefix(c.name, "reflect.Type.") {
				c.table.noteLayout(x.t, x.Type, map[*Type]bool{})
				c.set(i, x.Type)
			}
		case reflect.Value:
			if out := c.onValue(i, x); out != nil {
				return out
			}
		}
	}
	out := c.run()
	if c.name == "reflect.Value.Elem" { // of an interface
		if v := out[0].Interface().(reflect.Value); v.IsValid() && v.CanInterface() {
			if b, ok := open(v.Interface()); ok {
				out[0] = reflect.ValueOf(reflect.ValueOf(c.table.unbox(b)))
			}
		}
	}
	return out
}

// onValue returns the results of a call whose argument i is v, or nil if reflect's own are right.
func (c libraryCall) onValue(i int, v reflect.Value) []reflect.Value {
	t, noted := c.table.standsFor(v)
	if !noted {
		return nil
	}
	first, _ := c.arg(0).(reflect.Value)
	entersInterface := i > 0 && v.Kind() != reflect.Interface && first.IsValid() && holdsInterface(first.Type()) // as in Set, without a box
	if entersInterface || i == 0 && refusedOnValues.MatchString(c.name) {
		refuse("%s cannot work on a value of your type %s: use a type switch or an assertion", c.name, t.name)
	}
	switch c.name {
	case "reflect.Value.Type":
		return values(c.typeOf(v).reflected(v.Type()))
	case "reflect.Value.Interface":
		return []reflect.Value{as(reflect.TypeFor[any](), c.interfaceOf(v))}
	case "reflect.Value.Field":
		return []reflect.Value{reflect.ValueOf(fieldOf(v, c.arg(1).(int)))}
	case "reflect.Value.FieldByName":
		f, found := c.typeOf(v).reflected(v.Type()).FieldByName(c.arg(1).(string))
		for _, i := range f.Index {
			v = fieldOf(reflect.Indirect(v), i)
		}
		if !found {
			v = reflect.Value{}
		}
		return []reflect.Value{reflect.ValueOf(v)}
	}
	return nil
}

// fieldOf returns a field of a struct. One that is exported only in the layout becomes read-only, as in compiled Go.
func fieldOf(v reflect.Value, i int) reflect.Value {
	field, f := v.Field(i), v.Type().Field(i)
	if !strings.HasPrefix(f.Name, Unexported) || f.Anonymous || !field.CanInterface() {
		return field
	}
	if !field.CanAddr() {
		field = detach(field)
	}
	holder := reflect.StructOf([]reflect.StructField{{Name: "f", PkgPath: "main", Type: f.Type}})
	return reflect.NewAt(holder, field.Addr().UnsafePointer()).Elem().Field(0)
}

// A reflect.Value has no room for a user's type. So the session notes which type each
// layout has stood for in package reflect, and knows it where there can be only one.
type notedLayout struct {
	t      *Type
	shared bool // another type has, or could have, the same layout
}

func (ts *Types) noteLayout(t *Type, layout reflect.Type, seen map[*Type]bool) {
	if t.plain || seen[t] {
		return
	}
	seen[t] = true
	old, known := ts.layouts.Load(layout)
	before, _ := old.(notedLayout)
	// A type of the same name is from the same program, run again.
	ts.layouts.Store(layout, notedLayout{t, before.shared || known && before.t.name != t.name || !ownsLayout(layout)})
	var parts []reflect.Type // in the order of t.parts
	switch layout.Kind() {
	case reflect.Struct:
		ts.noteLayout(t.pointer(), reflect.PointerTo(layout), seen) // for Addr
		for i := range layout.NumField() {
			f, part := t.field(layout, i)
			ts.noteLayout(part, f.Type, seen)
		}
	case reflect.Func:
		parts = slices.AppendSeq(slices.Collect(layout.Ins()), layout.Outs())
	case reflect.Map:
		parts = []reflect.Type{layout.Key(), layout.Elem()}
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Chan:
		parts = []reflect.Type{layout.Elem()}
	}
	for i, part := range parts {
		ts.noteLayout(t.parts()[i], part, seen)
	}
}

// unbox returns the bare value of b, for a reflect.Value.
func (ts *Types) unbox(b box) any {
	ts.noteLayout(b.typ, reflect.TypeOf(b.value), map[*Type]bool{})
	return b.value
}

// ownsLayout reports whether no type of the language or the library can have the layout.
func ownsLayout(layout reflect.Type) bool {
	if slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map}, layout.Kind()) && layout.Name() == "" {
		return ownsLayout(layout.Elem())
	}
	return layout.Kind() == reflect.Struct && layout.Name() == "" && layout.NumField() > 0
}

func (ts *Types) standsFor(v reflect.Value) (*Type, bool) {
	if !v.IsValid() {
		return nil, false
	}
	noted, ok := ts.layouts.Load(v.Type())
	layout, _ := noted.(notedLayout)
	return layout.t, ok
}

// typeOf returns the type of a Value whose layout is noted.
func (c libraryCall) typeOf(v reflect.Value) *Type {
	noted, _ := c.table.layouts.Load(v.Type())
	layout := noted.(notedLayout)
	if layout.shared {
		refuse("%s cannot tell whether this reflect.Value is your %s or another type like it: use reflect.TypeOf, a type switch, or a method such as Int", c.name, layout.t.name)
	}
	return layout.t
}

// interfaceOf is Interface for a Value whose layout is noted.
func (c libraryCall) interfaceOf(v reflect.Value) any {
	if v.Kind() == reflect.Interface {
		return v.Interface()
	}
	return c.typeOf(v).box(v.Interface())
}

// Unexported starts the name that an unexported field has in a layout, where reflect must be able to set it.
const Unexported = "Xˑ"

// StaysEmbedded reports whether f is embedded in a layout too. reflect can embed
// only a type without methods, which the layout of a user's struct is.
func StaysEmbedded(f *types.Var) bool {
	t, _ := Deref(f.Type())
	s, isStruct := t.Underlying().(*types.Struct)
	return f.Embedded() && isStruct && !IsCompiled(t) && !slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return !IsUsers(f) })
}
