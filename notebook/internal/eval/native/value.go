package native

import (
	"go/types"
	"iter"
	"reflect"
	"strings"

	"snakelab/notebook/internal/eval/scope"
)

// A userType is the reflect.Type of a type that is more than its layout.
// The layout answers the other methods that worksOnTypes names.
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
func (u userType) Key() reflect.Type  { return u.part(0, u.Type.Key()) }
func (u userType) Elem() reflect.Type { return u.part(len(u.t.parts())-1, u.Type.Elem()) }

func (u userType) part(i int, layout reflect.Type) reflect.Type {
	return u.t.parts()[i].reflected(layout)
}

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
	if u.Type.Name() != "" { // declared as a compiled struct
		return u.Type.Field(i)
	}
	u.t.fieldsOnce.Do(func() {
		s := u.t.static.Underlying().(*types.Struct)
		for i := range s.NumFields() {
			f, declared := u.Type.Field(i), s.Field(i)
			f.Name, f.Type = scope.Typed(declared.Name()), u.part(i, f.Type)
			f.Tag, f.Anonymous = reflect.StructTag(s.Tag(i)), declared.Embedded()
			if !declared.Exported() {
				f.PkgPath = "main"
			}
			u.t.fields = append(u.t.fields, f)
		}
	})
	return u.t.fields[i]
}

func (u userType) FieldByName(name string) (f reflect.StructField, ok bool) {
	obj, index := Lookup(u.t.static, false, name)
	if _, ok := obj.(*types.Var); !ok {
		return f, false
	}
	f.Type = u
	for _, i := range index {
		f = pointee(f.Type).Field(i)
	}
	f.Index = index
	return f, true
}

// pointee returns what t points to, or t if it is no pointer.
func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// A value is the reflect.Value that compiled Go would have. It is how fmt,
// encoding/json, reflect and tables all find their way through a cell's data.
type value struct {
	bare
	typ    reflect.Type // a userType, unless the layout says all
	access access
}

// bare is a value as its layout, in which all fields are exported.
type bare = reflect.Value

// access says whether compiled Go would let reflect set a value and call its methods.
type access int

const (
	exported   access = iota
	embedded          // an unexported struct, whose exported fields are promoted
	unexported        // and so is all that lies under it
)

// valueOf is reflect.ValueOf.
func valueOf(x any) value {
	if b, ok := open(x); ok {
		return value{bare: reflect.ValueOf(b.value), typ: b.typ.reflected(reflect.TypeOf(b.value))}
	}
	return value{bare: reflect.ValueOf(x), typ: reflect.TypeOf(x)}
}

// zero is reflect.Zero.
func zero(t reflect.Type) value {
	if u, ok := t.(userType); ok {
		return value{bare: reflect.Zero(u.Type), typ: t}
	}
	return value{bare: reflect.Zero(t), typ: t}
}

// variable returns a copy of v that can be set.
func (v value) variable() value { return value{bare: detach(v.bare), typ: v.typ} }

// part returns something that was reached through v.
func (v value) part(part bare, t reflect.Type) value {
	if v.access == exported {
		return value{part, t, exported}
	}
	return value{part, t, unexported}
}

func (v value) Index(i int) value { return v.part(v.bare.Index(i), v.typ.Elem()) }

func (v value) Elem() value {
	if v.Kind() == reflect.Interface {
		held := valueOf(v.bare.Interface())
		return v.part(held.bare, held.typ)
	}
	return value{v.bare.Elem(), v.typ.Elem(), v.access}
}

// indirect is reflect.Indirect.
func (v value) indirect() value {
	if v.Kind() == reflect.Pointer {
		return v.Elem()
	}
	return v
}

func (v value) Addr() value {
	p := v.bare.Addr()
	if u, ok := v.typ.(userType); ok {
		return value{p, u.t.pointer().reflected(p.Type()), v.access}
	}
	return value{p, p.Type(), v.access}
}

func (v value) Field(i int) value {
	f := v.typ.Field(i)
	field := value{v.bare.Field(i), f.Type, exported}
	if f.Name == "_" { // which even a layout cannot read
		field.bare = reflect.Zero(field.Type())
	}
	if v.access == unexported || !f.IsExported() && !f.Anonymous {
		field.access = unexported
	} else if !f.IsExported() {
		field.access = embedded
	}
	return field
}

// FieldByIndex returns the zero value if an embedded pointer on the way is nil.
func (v value) FieldByIndex(index []int) value {
	for _, i := range index {
		if v = v.indirect(); v.IsValid() {
			v = v.Field(i)
		}
	}
	return v
}

// Seq2 goes through a slice, an array or a map.
func (v value) Seq2() iter.Seq2[value, value] {
	keyType, elemType := reflect.TypeFor[int](), v.typ.Elem()
	if v.Kind() == reflect.Map {
		keyType = v.typ.Key()
	}
	return func(yield func(value, value) bool) {
		for key, elem := range v.bare.Seq2() {
			if !yield(v.part(key, keyType), v.part(elem, elemType)) {
				return
			}
		}
	}
}

func (v value) Interface() any {
	if u, ok := v.typ.(userType); ok {
		return u.t.box(v.bare.Interface())
	}
	return v.bare.Interface()
}

// isLeaf reports whether compiled code sees all there is to v.
func (v value) isLeaf() bool {
	_, isUsers := v.typ.(userType)
	return v.typ == nil || !isUsers && !holdsInterface(v.typ)
}

// holdsInterface reports whether the layout is an interface, or nameless pointers, slices, arrays and maps that lead to one.
func holdsInterface(layout reflect.Type) bool {
	switch kind := layout.Kind(); {
	case layout.Name() != "":
	case kind == reflect.Map && holdsInterface(layout.Key()):
		return true
	case kind == reflect.Pointer || isCollection(kind):
		return holdsInterface(layout.Elem())
	}
	return layout.Kind() == reflect.Interface
}

func isCollection(k reflect.Kind) bool {
	return k == reflect.Slice || k == reflect.Array || k == reflect.Map
}

func isScalar(k reflect.Kind) bool { return k <= reflect.Float64 || k == reflect.String }
