package ipc

import (
	"reflect"
	"slices"
	"unsafe"
)

// A region is a run of values in memory.
type region struct {
	elem  reflect.Type
	start unsafe.Pointer
	count int
}

// regionAt returns the value that a pointer points to.
func regionAt(pointer reflect.Value) region {
	return region{pointer.Type().Elem(), pointer.UnsafePointer(), 1}
}

func (r region) bytes() []byte { return unsafe.Slice((*byte)(r.start), r.count*int(r.elem.Size())) }

// A walk goes through memory in the order of a snapshot's data, to write or to read them.
type walk struct {
	visitor interface {
		// plain is given values that hold no pointer, and so can be copied as bytes.
		plain(region)
		// value is given any other value but an array. For a struct, the fields come next.
		value(reflect.Value)
	}
	queue []region // what the visitor has found references to
	flat  map[reflect.Type]bool
}

func (w *walk) drain() {
	for ; len(w.queue) > 0; w.queue = w.queue[1:] {
		w.region(w.queue[0])
	}
}

func (w *walk) region(r region) {
	switch t := r.elem; {
	case w.isFlat(t):
		w.visitor.plain(r)
	case t.Kind() == reflect.Array:
		w.region(region{t.Elem(), r.start, r.count * t.Len()})
	default:
		for i := range r.count {
			p := unsafe.Add(r.start, i*int(t.Size()))
			w.visitor.value(reflect.NewAt(t, p).Elem())
			if t.Kind() == reflect.Struct {
				for f := range t.Fields() {
					w.region(region{f.Type, unsafe.Add(p, f.Offset), 1})
				}
			}
		}
	}
}

func (w *walk) isFlat(t reflect.Type) bool {
	if t.Kind() == reflect.Array {
		return w.isFlat(t.Elem())
	} else if t.Kind() != reflect.Struct {
		return t.Kind() <= reflect.Complex128
	}
	if _, known := w.flat[t]; !known {
		w.flat[t] = !slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return !w.isFlat(f.Type) })
	}
	return w.flat[t]
}
