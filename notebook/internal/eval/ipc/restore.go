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
	walk
	terms  []any
	maps   []reflect.Value
	blocks []block
	placed bool // whether the blocks have been merged and allocated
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
	first := &decoder{Snapshot: s, terms: terms}
	first.variables(pointers)
	second := &decoder{Snapshot: s, terms: terms, blocks: place(first.blocks), placed: true}
	second.variables(pointers)
	return nil
}

func (d *decoder) variables(pointers []any) {
	d.walk = walk{visitor: d, flat: map[reflect.Type]bool{}}
	for _, pointer := range pointers {
		t := reflect.TypeOf(pointer).Elem()
		if !d.placed && t.Size() > 0 {
			d.blocks = append(d.blocks, block{t, d.Addresses[0], t.Size(), reflect.ValueOf(pointer).UnsafePointer()})
		}
		d.refer(t)
		d.drain()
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

// expect compares a number that each end has taken from its own type.
func expect(theirs, ours int, t reflect.Type) {
	if theirs != ours {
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

func (d *decoder) plain(r region) {
	expect(d.number(), len(r.bytes()), r.elem)
	copy(r.bytes(), d.raw(len(r.bytes())))
}

func (d *decoder) newValue(t reflect.Type) reflect.Value {
	pointer := reflect.New(t)
	d.region(regionAt(pointer))
	return pointer.Elem()
}

func (d *decoder) value(v reflect.Value) {
	switch t, n := v.Type(), d.number(); {
	case t.Kind() == reflect.String:
		v.SetString(string(d.raw(n)))
	case t.Kind() == reflect.Struct:
		expect(n, t.NumField(), t)
	case n == 0: // nil
	case t.Kind() == reflect.Slice:
		if r := d.refer(t.Elem()); d.placed {
			v.Set(reflect.SliceAt(r.elem, r.start, r.count).Slice(0, n-1))
		}
	case t.Kind() == reflect.Map:
		if n > len(d.maps) {
			size := d.number()
			d.maps = append(d.maps, reflect.MakeMapWithSize(t, size))
			for range size {
				d.maps[n-1].SetMapIndex(d.newValue(t.Key()), d.newValue(t.Elem()))
			}
		}
		v.Set(d.maps[n-1].Convert(t))
	case n == ownPointer:
		if r := d.refer(t.Elem()); d.placed {
			v.Set(reflect.NewAt(r.elem, r.start))
		}
	default:
		if dynamic, ok := d.terms[n-firstTerm].(reflect.Type); ok {
			v.Set(d.newValue(dynamic))
		} else {
			v.Set(reflect.ValueOf(d.terms[n-firstTerm]).Convert(t))
		}
	}
}
