package native

import (
	"go/types"
	"reflect"
	"slices"
	"strings"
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

// A userValue is a value of a user's type in package reflect. A reflect.Value has no room for
// that type. So the cell gets the reflect.Value of the whole userValue, which each call unpacks.
type userValue struct {
	t  *Type
	v  reflect.Value
	at place
}

func (b box) reflected() userValue { return userValue{t: b.typ, v: reflect.ValueOf(b.value)} }

// packed returns the reflect.Value that the cell gets for u.
func (u userValue) packed() reflect.Value {
	if !u.v.IsValid() || !u.v.CanInterface() {
		return u.v
	}
	if u.t.isLeaf(u.v.Type()) || u.t.plain && !u.at.unexported {
		return u.bare()
	}
	return reflect.ValueOf(u)
}

func isPacked(v reflect.Value) bool { return v.IsValid() && v.Type() == reflect.TypeFor[userValue]() }

// bare returns the layout's Value. What is exported only in the layout becomes read-only, as in compiled Go.
func (u userValue) bare() reflect.Value {
	if !u.at.unexported {
		return u.v
	}
	holder := reflect.StructOf([]reflect.StructField{{Name: "f", PkgPath: "main", Type: u.v.Type()}})
	if u.v.CanAddr() {
		return reflect.NewAt(holder, u.v.Addr().UnsafePointer()).Elem().Field(0)
	}
	return reflect.ValueOf(reflect.NewAt(holder, detach(u.v).Addr().UnsafePointer()).Elem().Interface()).Field(0)
}

// These name what package reflect can do with a user's type or value. The rest is refused.
var (
	worksOnTypes  = strings.Fields("New Zero MakeSlice MakeMap MakeMapWithSize String Name PkgPath Kind Elem Key Len Field FieldByName NumField NumMethod NumIn NumOut Size Bits Align Comparable")
	findsPart     = strings.Fields("Indirect Addr Elem Field FieldByName Index MapIndex MapKeys Slice Slice3")
	worksOnValues = strings.Fields(`Type Interface Kind IsValid IsNil IsZero Bool Int Uint Float Complex String Bytes Pointer UnsafePointer Len Cap NumField Comparable
		CanAddr CanSet CanInterface CanInt CanUint CanFloat CanComplex OverflowInt OverflowUint OverflowFloat MapIndex Append AppendSlice Copy Clear Grow Call
		Set SetBool SetInt SetUint SetFloat SetComplex SetString SetBytes SetLen SetCap SetMapIndex SetZero`)
)

// adaptReflect makes a call of package reflect on layouts, and gives the result its type.
func adaptReflect(c libraryCall) []reflect.Value {
	first, bare := c.unpack(c.arg(0), true)
	c.set(0, bare)
	for i := 1; i < len(c.in); i++ {
		_, bare = c.unpack(c.arg(i), false)
		c.set(i, bare)
	}
	out := c.run()
	switch {
	case first.t == nil || len(out) == 0:
		return out
	case c.name == "reflect.Value.Interface":
		return []reflect.Value{as(out[0].Type(), first.t.box(out[0].Interface()))}
	case c.name == "reflect.Value.String" && first.v.Kind() != reflect.String:
		return values("<" + first.t.name + " Value>")
	}
	switch result := out[0].Interface().(type) {
	case reflect.Type:
		out[0] = reflect.ValueOf(first.t.reflected(result))
	case reflect.Value:
		out[0] = reflect.ValueOf(first.follow(c, result).packed())
	case []reflect.Value:
		for i, v := range result {
			part := first.t.mapKey(first.v.Type())
			if c.member() == "Call" {
				part = first.t.parts()[first.v.Type().NumIn()+i]
			}
			result[i] = userValue{part, v, first.at}.packed()
		}
	}
	return out
}

// unpack returns what the operand x stands for, if anything, and what package reflect can take in its place.
func (c libraryCall) unpack(x any, isFirst bool) (u userValue, bare any) {
	switch x := x.(type) {
	case box:
		return x.reflected(), x.value
	case userType:
		if !slices.Contains(worksOnTypes, c.member()) {
			refuse("%s cannot work on your type %s: use a type switch or an assertion", c.name, x)
		} else if !strings.HasPrefix(c.name, "reflect.Type.") {
			return userValue{t: x.t}, x.Type
		}
	case reflect.Value:
		return c.unpackValue(x, isFirst)
	case []reflect.Value:
		list := make([]reflect.Value, len(x))
		for i, v := range x {
			_, list[i] = c.unpackValue(v, false)
		}
		return u, list
	}
	return u, x
}

func (c libraryCall) unpackValue(v reflect.Value, isFirst bool) (u userValue, bare reflect.Value) {
	if v.Kind() == reflect.Interface && v.CanInterface() { // it may hold a box
		return userValue{t: bareType(v.Type()), v: v}, v
	} else if !isPacked(v) {
		return u, v
	}
	u = v.Interface().(userValue)
	if isFirst && slices.Contains(findsPart, c.member()) {
		return u, u.v
	}
	if !slices.Contains(worksOnValues, c.member()) || !isFirst && u.v.Kind() != reflect.Interface && takesInterface(c.arg(0).(reflect.Value)) {
		refuse("%s cannot work on a value of your type %s: use a type switch or an assertion", c.name, u.t.name)
	}
	return u, u.bare()
}

// takesInterface reports whether what is stored in v, or passed to it, may go into an interface, where it would have no box.
func takesInterface(v reflect.Value) bool {
	if v.Kind() == reflect.Func {
		return slices.ContainsFunc(slices.Collect(v.Type().Ins()), holdsInterface)
	}
	return holdsInterface(v.Type())
}

// follow gives its type to v, which the call has made from u.
func (u userValue) follow(c libraryCall, v reflect.Value) userValue {
	switch name, kind := c.member(), u.v.Kind(); {
	case name == "Field":
		return u.field(c.arg(1).(int))
	case name == "FieldByName":
		f, found := u.t.reflected(u.v.Type()).FieldByName(c.arg(1).(string))
		if !found {
			return userValue{}
		}
		for _, i := range f.Index {
			u = u.field(i)
		}
		return u
	case name == "New" || name == "Addr":
		u.t = u.t.pointer()
	case name == "Elem" && kind == reflect.Interface:
		u.t, v = typed(u.v.Interface())
	case name == "Index" && kind == reflect.String:
		u.t = bareType(v.Type())
	case name == "Elem" || name == "Index" || name == "MapIndex" || name == "Indirect" && kind == reflect.Pointer:
		u.t = u.t.elem(u.v.Type())
	case strings.HasPrefix(name, "Slice") && kind == reflect.Array:
		u.t = u.t.table.Of(types.NewSlice(u.t.elem(u.v.Type()).static))
	}
	return userValue{u.t, v, u.at}
}

// field returns a field of a struct, or of the embedded struct that u points to.
func (u userValue) field(i int) userValue {
	if u.v.Kind() == reflect.Pointer {
		u.t, u.v = u.t.elem(u.v.Type()), u.v.Elem()
	}
	f, t := u.t.field(u.v.Type(), i)
	hidden := !f.IsExported() && !u.v.Type().Field(i).Anonymous
	return userValue{t, u.v.Field(i), place{unexported: u.at.unexported || hidden}}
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
