package native

import (
	"reflect"
	"slices"
	"sort"
)

// Package slices does the work wherever it can, on a slice of reflect.Values,
// so that even the order of equal elements after a sort is that of compiled Go.
var slicesPackage = map[string]generic{
	"All":      pairs(0, 2),
	"Values":   pairs(1, 2),
	"Backward": backward,
	"Chunk":    chunk,

	"Collect":   func(out reflect.Type, in []reflect.Value) any { return collect(reflect.Zero(out), in[0]) },
	"AppendSeq": func(_ reflect.Type, in []reflect.Value) any { return collect(in[0], in[1]) },

	"Sort":         sorting(slices.SortFunc),
	"SortStable":   sorting(slices.SortStableFunc),
	"Sorted":       collecting(sorting(slices.SortFunc)),
	"SortedStable": collecting(sorting(slices.SortStableFunc)),
	"IsSorted": func(_ reflect.Type, in []reflect.Value) any {
		return slices.IsSortedFunc(elements(in[0]), ordering(in, 1))
	},

	"Min":     func(_ reflect.Type, in []reflect.Value) any { return Min(nil, nonEmpty("Min", in[0]))[0] },
	"Max":     func(_ reflect.Type, in []reflect.Value) any { return Max(nil, nonEmpty("Max", in[0]))[0] },
	"MinFunc": func(_ reflect.Type, in []reflect.Value) any { return slices.MinFunc(elements(in[0]), ordering(in, 1)) },
	"MaxFunc": func(_ reflect.Type, in []reflect.Value) any { return slices.MaxFunc(elements(in[0]), ordering(in, 1)) },

	"Index":        index,
	"Contains":     func(_ reflect.Type, in []reflect.Value) any { return index(nil, in) != -1 },
	"BinarySearch": search,
	"Equal": func(_ reflect.Type, in []reflect.Value) any {
		return slices.EqualFunc(elements(in[0]), elements(in[1]), relation(in, 2))
	},
	"Compare": func(_ reflect.Type, in []reflect.Value) any {
		return slices.CompareFunc(elements(in[0]), elements(in[1]), ordering(in, 2))
	},

	"Insert":  func(_ reflect.Type, in []reflect.Value) any { return replace(in[0], in[1], in[1], in[2]) },
	"Replace": func(_ reflect.Type, in []reflect.Value) any { return replace(in[0], in[1], in[2], in[3]) },
	"Delete":  func(out reflect.Type, in []reflect.Value) any { return replace(in[0], in[1], in[2], reflect.Zero(out)) },
	"DeleteFunc": func(_ reflect.Type, in []reflect.Value) any {
		return keep(in[0], slices.DeleteFunc(elements(in[0]), func(v reflect.Value) bool { return call(in[1], v).Bool() }))
	},
	"Compact": func(_ reflect.Type, in []reflect.Value) any {
		return keep(in[0], slices.CompactFunc(elements(in[0]), relation(in, 1)))
	},

	"Clone": func(_ reflect.Type, in []reflect.Value) any {
		if in[0].IsNil() {
			return in[0]
		}
		return reflect.AppendSlice(in[0].Slice3(0, 0, 0), in[0])
	},
	"Clip": func(_ reflect.Type, in []reflect.Value) any { return in[0].Slice3(0, in[0].Len(), in[0].Len()) },
	"Grow": func(_ reflect.Type, in []reflect.Value) any { return grow(in[0], int(in[1].Int())) },
	"Concat": func(out reflect.Type, in []reflect.Value) any {
		return concat(reflect.Zero(out), elements(in[0]))
	},
	"Repeat": func(out reflect.Type, in []reflect.Value) any {
		n := int(in[1].Int())
		parts := slices.Repeat(in[:1], n)
		return concat(reflect.MakeSlice(out, 0, n*in[0].Len()), parts)
	},
	"Reverse": func(_ reflect.Type, in []reflect.Value) any {
		swap := reflect.Swapper(in[0].Interface())
		for i, j := 0, in[0].Len()-1; i < j; i, j = i+1, j-1 {
			swap(i, j)
		}
		return nil
	},
}

// ordering and relation return argument i of a Func variant, or what the
// plain variant uses in its place.
func ordering(in []reflect.Value, i int) func(a, b reflect.Value) int {
	if i == len(in) {
		return compare
	}
	return func(a, b reflect.Value) int { return int(call(in[i], a, b).Int()) }
}

func relation(in []reflect.Value, i int) func(a, b reflect.Value) bool {
	if i == len(in) {
		return equal
	}
	return func(a, b reflect.Value) bool { return call(in[i], a, b).Bool() }
}

// elements returns the elements of a copy of s.
func elements(s reflect.Value) []reflect.Value {
	s = reflect.AppendSlice(reflect.Zero(s.Type()), s)
	list := make([]reflect.Value, s.Len())
	for i := range list {
		list[i] = s.Index(i)
	}
	return list
}

// keep overwrites s with list, which is no longer, and zeroes the rest.
func keep(s reflect.Value, list []reflect.Value) reflect.Value {
	for i, v := range list {
		s.Index(i).Set(v)
	}
	s.Slice(len(list), s.Len()).Clear()
	return s.Slice(0, len(list))
}

func nonEmpty(name string, s reflect.Value) []reflect.Value {
	if s.Len() == 0 {
		panic("slices." + name + ": empty list")
	}
	return elements(s)
}

func sorting(sortFunc func([]reflect.Value, func(a, b reflect.Value) int)) generic {
	return func(_ reflect.Type, in []reflect.Value) any {
		list := elements(in[0])
		sortFunc(list, ordering(in, 1))
		return keep(in[0], list)
	}
}

// collecting makes a function of a slice into a function of an iterator.
func collecting(f generic) generic {
	return func(out reflect.Type, in []reflect.Value) any {
		in[0] = collect(reflect.Zero(out), in[0])
		return f(out, in)
	}
}

func collect(s, it reflect.Value) reflect.Value {
	for step := range steps(it) {
		s = reflect.Append(s, step...)
	}
	return s
}

// index is Index, or IndexFunc: a function cannot be the element that Index compares.
func index(_ reflect.Type, in []reflect.Value) any {
	s, byFunc := in[0], in[1].Kind() == reflect.Func
	for i := range s.Len() {
		if byFunc && call(in[1], s.Index(i)).Bool() || !byFunc && equal(s.Index(i), in[1]) {
			return i
		}
	}
	return -1
}

func search(_ reflect.Type, in []reflect.Value) any {
	order := ordering(in, 2)
	return values(sort.Find(in[0].Len(), func(i int) int { return -order(in[0].Index(i), in[1]) }))
}

// replace puts with in the place of s[from:to], within the array of s if it fits.
func replace(s, from, to, with reflect.Value) reflect.Value {
	i, j := int(from.Int()), int(to.Int())
	if bounds := make([]struct{}, s.Len()); i == j { // these panic as Insert and Delete do
		_ = bounds[i:]
	} else {
		_ = bounds[i:j:len(bounds)]
	}
	tail := concat(reflect.Zero(s.Type()), []reflect.Value{with, s.Slice(j, s.Len())})
	result := reflect.AppendSlice(s.Slice(0, i), tail)
	if result.Len() < s.Len() {
		s.Slice(result.Len(), s.Len()).Clear()
	}
	return result
}

func grow(s reflect.Value, n int) reflect.Value {
	s = detach(s)
	s.Grow(n)
	return s
}

func concat(s reflect.Value, parts []reflect.Value) reflect.Value {
	size := 0
	for _, part := range parts {
		size += part.Len()
	}
	s = grow(s, size)
	for _, part := range parts {
		s = reflect.AppendSlice(s, part)
	}
	return s
}

func backward(out reflect.Type, in []reflect.Value) any {
	return iterator(out, func(yield func([]reflect.Value) bool) {
		for i := in[0].Len() - 1; i >= 0; i-- {
			if !yield(values(i, in[0].Index(i))) {
				return
			}
		}
	})
}

func chunk(out reflect.Type, in []reflect.Value) any {
	s, n := in[0], int(in[1].Int())
	if n < 1 {
		panic("cannot be less than 1")
	}
	return iterator(out, func(yield func([]reflect.Value) bool) {
		for i := 0; i < s.Len(); i += n {
			if end := i + min(n, s.Len()-i); !yield(values(s.Slice3(i, end, end))) {
				return
			}
		}
	})
}
