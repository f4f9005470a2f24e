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

// structName returns the name in package mend of the layout of s.
func (u *unit) structName(s *types.Struct) string {
	b := layouts{unit: u}
	layout := b.of(s)
	for i := 0; i < len(b.unfinished); i++ {
		b.unfinished[i]()
	}
	if u.structNames[layout] == "" {
		u.structNames[layout] = u.fresh("Struct")
		u.export(u.structNames[layout], reflect.Zero(reflect.PointerTo(layout)))
	}
	return u.structNames[layout]
}

// layouts builds the reflect types that match what spell writes.
type layouts struct {
	*unit
	unfinished []func() // each puts the real type in a field of a recursive struct
}

var basicLayouts = map[types.BasicKind]any{
	types.Bool: false, types.String: "", types.Uintptr: uintptr(0), types.UnsafePointer: unsafe.Pointer(nil),
	types.Int: 0, types.Int8: int8(0), types.Int16: int16(0), types.Int32: int32(0), types.Int64: int64(0),
	types.Uint: uint(0), types.Uint8: uint8(0), types.Uint16: uint16(0), types.Uint32: uint32(0), types.Uint64: uint64(0),
	types.Float32: float32(0), types.Float64: 0.0, types.Complex64: complex64(0), types.Complex128: 0i,
}

func (b *layouts) of(t types.Type) reflect.Type {
	switch t := b.erase(t).(type) {
	case *types.Basic:
		return reflect.TypeOf(basicLayouts[t.Kind()])
	case *types.Named:
		if pointer := b.symbol(t.Obj().Pkg(), t.Obj().Name()); pointer.IsValid() {
			return pointer.Type().Elem()
		}
		b.refuse("the interpreter lacks the type %s", t)
	case *types.Struct:
		return b.structure(t)
	case *types.Pointer:
		return reflect.PointerTo(b.of(t.Elem()))
	case *types.Slice:
		return reflect.SliceOf(b.of(t.Elem()))
	case *types.Array:
		return reflect.ArrayOf(int(t.Len()), b.of(t.Elem()))
	case *types.Map:
		return reflect.MapOf(b.of(t.Key()), b.of(t.Elem()))
	case *types.Chan:
		dirs := [...]reflect.ChanDir{types.SendRecv: reflect.BothDir, types.SendOnly: reflect.SendDir, types.RecvOnly: reflect.RecvDir}
		return reflect.ChanOf(dirs[t.Dir()], b.of(t.Elem()))
	case *types.Signature:
		return reflect.FuncOf(b.each(t.Params()), b.each(t.Results()), t.Variadic())
	case *types.Interface:
		if t == errorType.Underlying() {
			return reflect.TypeFor[error]()
		}
	}
	return reflect.TypeFor[any]()
}

func (b *layouts) each(tuple *types.Tuple) []reflect.Type {
	var list []reflect.Type
	for v := range tuple.Variables() {
		list = append(list, b.of(v.Type()))
	}
	return list
}

// structure builds s with every field that has a name exported, for reflect to set.
func (b *layouts) structure(s *types.Struct) reflect.Type {
	key := b.types.Of(s)
	if layout := b.structs[key.Key()]; layout != nil {
		return layout
	}
	recursive := native.Reaches(tuple(native.Parts(s)), func(part types.Type) bool { return is[*types.Struct](part) && b.types.Of(part) == key })
	// reflect spells out a struct's fields in its name, which would double with each struct that uses the last twice.
	recursive = recursive || slices.ContainsFunc(native.Parts(s), func(part types.Type) bool { return len(b.of(part).String()) > 1<<10 })
	fields := make([]reflect.StructField, s.NumFields())
	for i := range fields {
		f := s.Field(i)
		fields[i] = reflect.StructField{Name: exported(f.Name()), Tag: reflect.StructTag(s.Tag(i)), Anonymous: native.StaysEmbedded(f)}
		if f.Name() == "_" { // which stays zero, and which encoding/binary skips
			fields[i].PkgPath = "main"
		}
		if !recursive {
			fields[i].Type = b.of(f.Type())
			continue
		}
		// reflect caches struct types. A unique tag keeps this one, which will be changed, from being shared.
		fields[i].Type, fields[i].Tag = b.placeholder(f.Type()), fields[i].Tag+reflect.StructTag(fmt.Sprintf(` mend:"%d"`, recursiveFields.Add(1)))
		b.unfinished = append(b.unfinished, func() { setFieldType(b.structs[key.Key()], i, b.of(f.Type())) })
	}
	remember(b.unit, b.structs, key.Key(), reflect.StructOf(fields))
	return b.structs[key.Key()]
}

var recursiveFields atomic.Int64 // reflect's cache serves the whole process

// placeholder returns a type that refers to nothing, and is like t in memory and to ==.
func (b *layouts) placeholder(t types.Type) reflect.Type {
	switch t := b.erase(t).(type) {
	case *types.Pointer, *types.Chan:
		return reflect.TypeFor[*byte]()
	case *types.Map, *types.Signature:
		return reflect.TypeFor[func()]()
	case *types.Slice:
		return reflect.TypeFor[[]byte]()
	case *types.Array:
		return reflect.ArrayOf(int(t.Len()), b.placeholder(t.Elem()))
	}
	return b.of(t)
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
	header, address := reflect.TypeOf(layout).Elem().Size(), func(t reflect.Type) unsafe.Pointer { return reflect.ValueOf(t).UnsafePointer() }
	fields := (*tail)(unsafe.Add(address(layout), header)).fields
	if len(fields) != layout.NumField() || fields[i].typ != address(layout.Field(i).Type) {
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
