package ipc

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"sort"
	"unsafe"
)

// A block is memory that was at an address in the worker.
type block struct {
	elem          reflect.Type
	address, size uintptr
	start         unsafe.Pointer // where it is now
}

type decoder struct {
	Snapshot // what is left to read
	terms    []any
	flat     flatTypes
	queue    []region
	maps     []reflect.Value
	blocks   []block
	placed   bool // whether the blocks have been merged and allocated
}

// Restore gives the variables, to which the pointers point, their values. The terms are the compiled Terms.
//
// It reads the snapshot twice. The first time it learns the type of each region, so that those
// which overlap can be given one block of memory. The second time it fills the blocks.
func (s Snapshot) Restore(pointers, terms []any) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the session's values do not fit the compiled types, as may be if snakelab was built with another version of Go: %v", cause)
		}
	}()
	first := &decoder{Snapshot: s, terms: terms, flat: flatTypes{}}
	first.variables(pointers)
	second := &decoder{Snapshot: s, terms: terms, flat: first.flat, blocks: place(first.blocks), placed: true}
	second.variables(pointers)
	return nil
}

func (d *decoder) variables(pointers []any) {
	for _, pointer := range pointers {
		t := reflect.TypeOf(pointer).Elem()
		if !d.placed && t.Size() > 0 {
			d.blocks = append(d.blocks, block{t, d.Addresses[0], t.Size(), reflect.ValueOf(pointer).UnsafePointer()})
		}
		for d.refer(t); len(d.queue) > 0; d.queue = d.queue[1:] {
			d.region(d.queue[0])
		}
	}
}

// place merges the blocks that overlap, and allocates those that are not variables. Two regions overlap only
// if one holds the other, or both are slices of one array. So the outermost's type describes the whole.
func place(blocks []block) (merged []block) {
	isVariable := func(b block) bool { return b.start != nil }
	slices.SortStableFunc(blocks, func(a, b block) int { return cmp.Or(cmp.Compare(a.address, b.address), cmp.Compare(b.size, a.size)) })
	for _, b := range blocks {
		if len(merged) == 0 || b.address >= merged[len(merged)-1].address+merged[len(merged)-1].size {
			merged = append(merged, b)
			continue
		}
		last := &merged[len(merged)-1]
		size := max(last.size, b.address+b.size-last.address)
		if isVariable(*last) && (isVariable(b) || size > last.size) || isVariable(b) && size > b.size {
			panic("a variable lies within another value")
		}
		last.size, last.start = size, cmp.Or(last.start, b.start)
	}
	for i, b := range merged {
		if !isVariable(b) {
			merged[i].start = allocate(b.elem, int((b.size+b.elem.Size()-1)/b.elem.Size()))
		}
	}
	return merged
}

func allocate(elem reflect.Type, count int) unsafe.Pointer {
	return reflect.MakeSlice(reflect.SliceOf(elem), count, count).UnsafePointer()
}

func (d *decoder) number() int {
	n, size := binary.Uvarint(d.Data)
	d.Data = d.Data[size:]
	return int(n)
}

// expect reads a number that both ends take from their own type.
func (d *decoder) expect(n int, t reflect.Type) {
	if d.number() != n {
		panic(t.String() + " has another layout")
	}
}

func (d *decoder) raw(size int) []byte {
	data := d.Data[:size]
	d.Data = d.Data[size:]
	return data
}

// refer reads a reference. Until the blocks are placed, the region's contents go to scratch memory.
func (d *decoder) refer(elem reflect.Type) region {
	r, fresh, address := region{elem: elem, count: d.number()}, d.number(), d.Addresses[0]
	d.Addresses = d.Addresses[1:]
	switch size := uintptr(r.count) * elem.Size(); {
	case size == 0:
		r.start = allocate(elem, 0)
	case d.placed:
		b := d.blocks[sort.Search(len(d.blocks), func(i int) bool { return d.blocks[i].address > address })-1]
		r.start = unsafe.Add(b.start, address-b.address)
	default:
		r.start, d.blocks = allocate(elem, fresh), append(d.blocks, block{elem: elem, address: address, size: size})
	}
	if fresh > 0 {
		d.queue = append(d.queue, region{elem, r.start, fresh})
	}
	return r
}

func (d *decoder) region(r region) {
	if d.flat.has(r.elem) {
		d.expect(len(r.bytes()), r.elem)
		copy(r.bytes(), d.raw(len(r.bytes())))
		return
	}
	for i := range r.count {
		d.value(valueAt(r.elem, r.at(i)))
	}
}

func (d *decoder) newValue(t reflect.Type) reflect.Value {
	pointer := reflect.New(t)
	d.region(region{t, pointer.UnsafePointer(), 1})
	return pointer.Elem()
}

func (d *decoder) value(v reflect.Value) {
	switch t, p := v.Type(), v.Addr().UnsafePointer(); t.Kind() {
	case reflect.String:
		v.SetString(string(d.raw(d.number())))
	case reflect.Array:
		d.region(region{t.Elem(), p, t.Len()})
	case reflect.Struct:
		d.expect(t.NumField(), t)
		for f := range t.Fields() {
			d.region(region{f.Type, unsafe.Add(p, f.Offset), 1})
		}
	default:
		if n := d.number(); n > 0 { // or else it is nil
			d.reference(v, n-1)
		}
	}
}

// reference reads the rest of a value. n is the length of a slice, or the index of a map or a term.
func (d *decoder) reference(v reflect.Value, n int) {
	switch t := v.Type(); t.Kind() {
	case reflect.Pointer:
		if n == libraryPointer {
			v.Set(reflect.ValueOf(d.terms[d.number()-1]).Convert(t))
		} else if r := d.refer(t.Elem()); d.placed {
			v.Set(reflect.NewAt(r.elem, r.start))
		}
	case reflect.Slice:
		if r := d.refer(t.Elem()); d.placed {
			v.Set(reflect.SliceAt(r.elem, r.start, r.count).Slice(0, n))
		}
	case reflect.Map:
		if n == len(d.maps) {
			size := d.number()
			d.maps = append(d.maps, reflect.MakeMapWithSize(t, size))
			for range size {
				d.maps[n].SetMapIndex(d.newValue(t.Key()), d.newValue(t.Elem()))
			}
		}
		v.Set(d.maps[n].Convert(t))
	case reflect.Func, reflect.Interface:
		if dynamic, ok := d.terms[n].(reflect.Type); ok {
			v.Set(d.newValue(dynamic))
		} else {
			v.Set(reflect.ValueOf(d.terms[n]).Convert(t))
		}
	}
}
