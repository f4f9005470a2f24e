package native

// A reflect.Value has no room for a user's type. So the cell gets the reflect.Value
// of a whole value, which is packed, and each call of package reflect unpacks it.

import (
	"cmp"
	"go/types"
	"iter"
	"reflect"
	"slices"
	"strings"
)

// packed returns the reflect.Value that the cell gets for v.
func (v value) packed() reflect.Value {
	if _, isUsers := v.typ.(userType); v.IsValid() && v.CanInterface() && (isUsers || v.access != exported && !v.isLeaf()) {
		return reflect.ValueOf(v)
	}
	return v.guarded()
}

func isPacked(v reflect.Value) bool { return v.IsValid() && v.Type() == reflect.TypeFor[value]() }

// guarded returns the bare value, read-only if it is exported only in the layout.
func (v value) guarded() reflect.Value {
	if v.access == exported || !v.IsValid() || !v.CanInterface() {
		return v.bare
	}
	holder := reflect.StructOf([]reflect.StructField{{Name: "f", PkgPath: "main", Type: v.Type()}})
	if v.CanAddr() {
		return reflect.NewAt(holder, v.bare.Addr().UnsafePointer()).Elem().Field(0)
	}
	return reflect.ValueOf(reflect.NewAt(holder, detach(v.bare).Addr().UnsafePointer()).Elem().Interface()).Field(0)
}

// These name what package reflect can do with a user's type or value. The rest is refused.
var (
	worksOnTypes = strings.Fields(`New Zero MakeSlice MakeMap MakeMapWithSize Convert String Name PkgPath Kind Elem Key Len
		Field FieldByName NumField NumMethod NumIn NumOut Size Bits Align Comparable`)
	findsPart     = strings.Fields("Indirect Addr Elem Field FieldByName Index MapIndex MapKeys MapRange Seq Seq2 Slice Slice3 Convert Next Key Value")
	worksOnValues = strings.Fields(`Type Interface Kind IsValid IsNil IsZero Bool Int Uint Float Complex String Bytes Pointer UnsafePointer Len Cap NumField Comparable
		CanAddr CanSet CanInterface CanInt CanUint CanFloat CanComplex OverflowInt OverflowUint OverflowFloat MapIndex Append AppendSlice Copy Clear Grow Call
		Set SetBool SetInt SetUint SetFloat SetComplex SetString SetBytes SetLen SetCap SetMapIndex SetZero`)
)

// adaptReflect makes a call of package reflect on layouts, and gives the result its type.
func adaptReflect(c libraryCall) []reflect.Value {
	operands := make([]value, len(c.in))
	for i := range c.in {
		var layout any
		operands[i], layout = c.unpack(c.arg(i), i == 0)
		c.set(i, layout)
	}
	v, isOurs := operands[0], operands[0].typ != nil
	if c.member() == "Convert" && (isOurs || operands[1].typ != nil) {
		return []reflect.Value{reflect.ValueOf(c.convert(v, operands[1].typ))}
	}
	out := c.run()
	if isOurs && len(out) > 0 {
		out[0] = as(out[0].Type(), v.retype(c, out[0].Interface()))
	}
	return out
}

// unpack returns what the operand x stands for, if anything, and what package reflect can take in its place.
func (c libraryCall) unpack(x any, isFirst bool) (v value, layout any) {
	switch x := x.(type) {
	case box:
		return valueOf(x), x.value
	case userType:
		if !slices.Contains(worksOnTypes, c.member()) {
			refuse("%s cannot work on your type %s: use a type switch or an assertion", c.name, x)
		} else if !strings.HasPrefix(c.name, "reflect.Type.") {
			return value{typ: x}, x.Type
		}
	case *reflect.MapIter:
		if v, _ = noted(x, "map").(value); v.IsValid() && !slices.Contains(findsPart, c.member()) {
			c.refuseValue(v.typ)
		}
	case reflect.Value:
		return c.unpackValue(x, isFirst)
	case []reflect.Value:
		list := make([]reflect.Value, len(x))
		for i, v := range x {
			_, list[i] = c.unpackValue(v, false)
		}
		return v, list
	}
	return v, x
}

func (c libraryCall) unpackValue(x reflect.Value, isFirst bool) (v value, layout reflect.Value) {
	if x.Kind() == reflect.Interface && x.CanInterface() { // it may hold a box
		return value{bare: x, typ: x.Type()}, x
	} else if !isPacked(x) {
		return v, x
	}
	v = x.Interface().(value)
	if isFirst && slices.Contains(findsPart, c.member()) {
		return v, v.bare
	}
	if !slices.Contains(worksOnValues, c.member()) || !isFirst && v.Kind() != reflect.Interface && takesInterface(c.arg(0).(reflect.Value)) {
		c.refuseValue(v.typ)
	}
	return v, v.guarded()
}

func (c libraryCall) refuseValue(t reflect.Type) {
	refuse("%s cannot work on a value of your type %s: use a type switch or an assertion", c.name, t)
}

// takesInterface reports whether what is stored in v, or passed to it, may go into an interface, where it would have no box.
func takesInterface(v reflect.Value) bool {
	if v.Kind() == reflect.Func {
		return slices.ContainsFunc(slices.Collect(v.Type().Ins()), holdsInterface)
	}
	return holdsInterface(v.Type())
}

// convert is Value.Convert among numbers and strings, where the layouts follow the same rules as the types.
func (c libraryCall) convert(v value, to reflect.Type) reflect.Value {
	from, layout := c.arg(0).(reflect.Value), c.arg(1).(reflect.Type)
	if !isScalar(from.Kind()) || !isScalar(layout.Kind()) {
		c.refuseValue(cmp.Or(v.typ, to))
	}
	return v.part(from.Convert(layout), cmp.Or(to, layout)).packed()
}

// retype returns what the call gives for v, from the result that it gave for v's layout.
func (v value) retype(c libraryCall, result any) any {
	switch c.member() {
	case "Interface":
		return v.Interface()
	case "Type", "TypeOf":
		return v.typ
	case "String":
		if v.Kind() != reflect.String {
			return "<" + v.typ.String() + " Value>"
		}
	case "MapKeys":
		return slices.Collect(v.packedKeys)
	case "MapRange":
		note(result.(*reflect.MapIter), "map", v)
	case "Seq", "Seq2":
		if !isCollection(v.Kind()) {
			c.refuseValue(v.typ)
		} else if c.member() == "Seq" {
			return iter.Seq[reflect.Value](v.packedKeys)
		}
		return iter.Seq2[reflect.Value, reflect.Value](v.packedPairs)
	case "Call":
		results := result.([]reflect.Value)
		for i, r := range results {
			results[i] = v.part(r, v.typ.(userType).part(v.typ.NumIn()+i, r.Type())).packed()
		}
	}
	if part, ok := result.(reflect.Value); ok {
		return v.follow(c, part).packed()
	}
	return result
}

func (v value) packedPairs(yield func(key, elem reflect.Value) bool) {
	v.Seq2()(func(key, elem value) bool { return yield(key.packed(), elem.packed()) })
}

func (v value) packedKeys(yield func(reflect.Value) bool) {
	v.Seq2()(func(key, _ value) bool { return yield(key.packed()) })
}

// follow gives its type to the result, which the call has made from v.
func (v value) follow(c libraryCall, result reflect.Value) value {
	switch name, kind := c.member(), v.Kind(); {
	case name == "Field":
		return v.Field(c.arg(1).(int))
	case name == "FieldByName":
		if f, found := v.typ.FieldByName(c.arg(1).(string)); found {
			return v.FieldByIndex(f.Index)
		}
		return value{}
	case name == "Elem":
		return v.Elem()
	case name == "Indirect":
		return v.indirect()
	case name == "Addr":
		return v.Addr()
	case name == "New":
		return v.part(result.Elem(), v.typ).Addr()
	case name == "Key":
		return v.part(result, v.typ.Key())
	case name == "Index" && kind == reflect.String:
		return v.part(result, result.Type())
	case name == "Index" || name == "MapIndex" || name == "Value":
		return v.part(result, v.typ.Elem())
	case strings.HasPrefix(name, "Slice") && kind == reflect.Array:
		if elem, ok := v.typ.Elem().(userType); ok {
			return v.part(result, c.table.Of(types.NewSlice(elem.t.static)).reflected(result.Type()))
		}
		return v.part(result, result.Type())
	}
	return v.part(result, v.typ)
}
