package mend

import (
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"sync/atomic"
	"unsafe"

	"snakelab/notebook/internal/eval/native"
)

// Structs are built here and given to yaegi as if they were compiled. When yaegi builds
// structs that refer to each other, it leaves some of their fields unfinished, and then panics.

// structName returns the name in the support package of the layout of s, in which every field that has a name is exported, for reflect to set.
func (u *unit) structName(s *types.Struct) string {
	key := u.types.Of(s).Key()
	if name := u.structs[key]; name != "" {
		return name
	}
	recursive := native.Reaches(tuple(native.Parts(s)), func(part types.Type) bool { return is[*types.Struct](part) && u.types.Of(part).Key() == key })
	// reflect spells out a struct's fields in its name, which would double with each struct that uses the last twice.
	recursive = recursive || slices.ContainsFunc(native.Parts(s), func(part types.Type) bool { return len(u.layout(part).String()) > 1<<10 })
	fields := make([]reflect.StructField, s.NumFields())
	for i := range fields {
		f := s.Field(i)
		fields[i] = reflect.StructField{Name: exported(f.Name()), Tag: reflect.StructTag(s.Tag(i)), Anonymous: native.StaysEmbedded(f)}
		if f.Name() == "_" { // which stays zero, and which encoding/binary skips
			fields[i].PkgPath = "main"
		}
		if recursive { // reflect caches struct types. A unique tag keeps this one, which will be changed, from being shared.
			fields[i].Type, fields[i].Tag = u.placeholder(f.Type()), fields[i].Tag+reflect.StructTag(fmt.Sprintf(` mend:"%d"`, recursiveFields.Add(1)))
		} else {
			fields[i].Type = u.layout(f.Type())
		}
	}
	if u.structs[key] == "" { // a struct in one of the fields may have led back here
		layout := reflect.StructOf(fields)
		export := func(name string) { u.export(name, reflect.Zero(reflect.PointerTo(layout))) }
		remember(u, u.structs, key, u.helper("Struct", fmt.Sprintf("%p", layout), export))
		for i := 0; recursive && i < len(fields); i++ {
			setFieldType(layout, i, u.layout(s.Field(i).Type()))
		}
	}
	return u.structs[key]
}

// layout asks the interpreter for its type for a t.
func (u *unit) layout(t types.Type) reflect.Type {
	text := u.spell(t)
	if u.layouts[text] == nil {
		u.layouts[text] = u.eval("make([]" + text + ", 0)").Type().Elem()
	}
	return u.layouts[text]
}

var recursiveFields atomic.Int64 // reflect's cache serves the whole process

// placeholder returns a type that refers to nothing, and is like t in memory and to ==.
func (u *unit) placeholder(t types.Type) reflect.Type {
	switch t := u.erase(t).(type) {
	case *types.Pointer, *types.Chan:
		return reflect.TypeFor[*byte]()
	case *types.Map, *types.Signature:
		return reflect.TypeFor[func()]()
	case *types.Slice:
		return reflect.TypeFor[[]byte]()
	case *types.Array:
		return reflect.ArrayOf(int(t.Len()), u.placeholder(t.Elem()))
	}
	return u.layout(t)
}

// setFieldType does what reflect has no call for, and closes a cycle of types.
// It checks what it assumes of the runtime's struct type before it writes.
func setFieldType(layout reflect.Type, i int, to reflect.Type) {
	type field struct {
		_, typ unsafe.Pointer // the name, and the type
		_      uintptr        // the offset
	}
	type tail struct {
		_      unsafe.Pointer // the package's path
		fields []field
	}
	address := func(t reflect.Type) unsafe.Pointer { return reflect.ValueOf(t).UnsafePointer() }
	header, old := reflect.TypeOf(layout).Elem().Size(), layout.Field(i).Type
	fields := (*tail)(unsafe.Add(address(layout), header)).fields
	if len(fields) != layout.NumField() || fields[i].typ != address(old) || to.Size() != old.Size() {
		panic("this version of Go lays out its types in an unknown way")
	}
	fields[i].typ = address(to)
}

func exported(name string) string {
	if token.IsExported(name) || name == "_" {
		return name
	}
	return native.Unexported + name
}
