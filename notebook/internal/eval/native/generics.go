package native

import (
	"iter"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A generic is a function of the standard library, written once for all type arguments.
// out is the type of its first result. It returns that result, or a list if it has several.
type generic func(out reflect.Type, in []reflect.Value) any

// Generic returns the generic function of the standard library, or nil if there is no implementation.
// Unless it is listed, a variant such as SortFunc is the function without Func, with one more argument.
func Generic(path, name string) Func {
	f := generics[path][name]
	if f == nil {
		f = generics[path][strings.TrimSuffix(name, "Func")]
	}
	if f == nil {
		return nil
	}
	return func(sig reflect.Type, in []reflect.Value) []reflect.Value {
		switch sig.NumOut() {
		case 0:
			f(nil, in)
			return nil
		case 1:
			return values(f(sig.Out(0), in))
		}
		return f(sig.Out(0), in).([]reflect.Value)
	}
}

var generics = map[string]map[string]generic{
	"slices":       slicesPackage,
	"maps":         mapsPackage,
	"iter":         {"Pull": pull, "Pull2": pull},
	"sync":         {"OnceValue": once, "OnceValues": once},
	"math/rand/v2": {"N": randomBelow},
	"cmp": {
		"Compare": func(_ reflect.Type, in []reflect.Value) any { return compare(in[0], in[1]) },
		"Less":    func(_ reflect.Type, in []reflect.Value) any { return compare(in[0], in[1]) < 0 },
		"Or": func(out reflect.Type, in []reflect.Value) any {
			return append(slices.DeleteFunc(elements(in[0]), reflect.Value.IsZero), reflect.Zero(out))[0]
		},
	},
}

func randomBelow(out reflect.Type, in []reflect.Value) any {
	if in[0].CanInt() {
		return reflect.ValueOf(rand.N(in[0].Int())).Convert(out)
	}
	return reflect.ValueOf(rand.N(in[0].Uint())).Convert(out)
}

func once(out reflect.Type, in []reflect.Value) any {
	results := sync.OnceValue(func() []reflect.Value { return in[0].Call(nil) })
	return reflect.MakeFunc(out, func([]reflect.Value) []reflect.Value { return results() })
}

// A sequence is an iter.Seq or iter.Seq2: each step has one value or two.
type sequence = iter.Seq[[]reflect.Value]

// iterator returns seq as an iterator of type t.
func iterator(t reflect.Type, seq sequence) reflect.Value {
	return reflect.MakeFunc(t, func(in []reflect.Value) []reflect.Value {
		seq(func(step []reflect.Value) bool { return call(in[0], step...).Bool() })
		return nil
	})
}

// steps is the inverse of iterator.
func steps(it reflect.Value) sequence {
	return func(yield func([]reflect.Value) bool) {
		it.Call(values(reflect.MakeFunc(it.Type().In(0), func(step []reflect.Value) []reflect.Value {
			return values(yield(step))
		})))
	}
}

func pull(t reflect.Type, in []reflect.Value) any {
	next, stop := iter.Pull(steps(in[0]))
	return values(reflect.MakeFunc(t, func([]reflect.Value) []reflect.Value {
		step, ok := next()
		for len(step) < t.NumOut()-1 {
			step = append(step, reflect.Zero(t.Out(len(step))))
		}
		return append(step, reflect.ValueOf(ok))
	}), stop)
}

// pairs returns the columns from..to of the keys and values of a map or a slice.
func pairs(from, to int) generic {
	return func(out reflect.Type, in []reflect.Value) any {
		return iterator(out, func(yield func([]reflect.Value) bool) {
			for key, value := range in[0].Seq2() {
				if !yield([]reflect.Value{key, value}[from:to]) {
					return
				}
			}
		})
	}
}

var mapsPackage = map[string]generic{
	"All":    pairs(0, 2),
	"Keys":   pairs(0, 1),
	"Values": pairs(1, 2),
	"Clone": func(out reflect.Type, in []reflect.Value) any {
		if in[0].IsNil() {
			return in[0]
		}
		return copyMap(reflect.MakeMapWithSize(out, in[0].Len()), in[0])
	},
	"Copy":    func(_ reflect.Type, in []reflect.Value) any { return copyMap(in[0], in[1]) },
	"Collect": func(out reflect.Type, in []reflect.Value) any { return insertAll(reflect.MakeMap(out), in[0]) },
	"Insert":  func(_ reflect.Type, in []reflect.Value) any { return insertAll(in[0], in[1]) },
	"Equal":   equalMaps,
	"DeleteFunc": func(_ reflect.Type, in []reflect.Value) any {
		for key, value := range in[0].Seq2() {
			if call(in[1], key, value).Bool() {
				in[0].SetMapIndex(key, reflect.Value{})
			}
		}
		return nil
	},
}

func copyMap(to, from reflect.Value) reflect.Value {
	for key, value := range from.Seq2() {
		to.SetMapIndex(key, value)
	}
	return to
}

func insertAll(m, it reflect.Value) reflect.Value {
	for step := range steps(it) {
		m.SetMapIndex(step[0], step[1])
	}
	return m
}

func equalMaps(_ reflect.Type, in []reflect.Value) any {
	a, b, same := in[0], in[1], relation(in, 2)
	if a.Len() != b.Len() {
		return false
	}
	for key, value := range a.Seq2() {
		if other := b.MapIndex(key); !other.IsValid() || !same(value, other) {
			return false
		}
	}
	return true
}
