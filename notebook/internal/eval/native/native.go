// Package native is the compiled half of package mend: what a mended program
// calls at run time in place of the parts of yaegi that cannot be trusted.
//
// A mended program holds a value of a user's type as its bare layout: an int
// for `type Dir int`, a nameless struct for a struct. While the static type is
// known, nothing more is needed. A value that enters an interface is put in a
// box with its [Type], and the box is what assertions, method calls and fmt see.
package native

import "reflect"

// A Func implements a function of any signature. It is given that signature,
// because the types of an interpreted program exist only once it runs.
type Func func(sig reflect.Type, in []reflect.Value) []reflect.Value

// values makes a list of results. A reflect.Value stands for itself.
func values(results ...any) []reflect.Value {
	out := make([]reflect.Value, len(results))
	for i, r := range results {
		v, ok := r.(reflect.Value)
		if !ok {
			v = reflect.ValueOf(r)
		}
		out[i] = v
	}
	return out
}

// as returns x, which may be nil, as a value of type t.
func as(t reflect.Type, x any) reflect.Value {
	if x == nil {
		return reflect.Zero(t)
	}
	return reflect.ValueOf(x)
}

// detach returns a copy of v that later writes to v's variable leave alone.
func detach(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}

// call calls a function that has one result.
func call(f reflect.Value, in ...reflect.Value) reflect.Value { return f.Call(in)[0] }

// Forward calls f with the arguments that a function of its signature received.
func Forward(f reflect.Value, in []reflect.Value) []reflect.Value {
	if f.Type().IsVariadic() {
		return f.CallSlice(in)
	}
	return f.Call(in)
}
