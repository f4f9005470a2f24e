package native

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"strings"
	"unicode/utf8"
)

// compare orders two values of one type: as cmp.Compare does if the type is
// ordered, and otherwise as fmt orders the keys of a map.
func compare(a, b reflect.Value) int {
	switch {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	}
	switch a.Kind() {
	case reflect.String:
		return cmp.Compare(a.String(), b.String())
	case reflect.Pointer, reflect.Chan:
		return cmp.Compare(a.Pointer(), b.Pointer())
	case reflect.Struct:
		return compareParts(a, b, a.NumField(), reflect.Value.Field)
	case reflect.Array:
		return compareParts(a, b, a.Len(), reflect.Value.Index)
	case reflect.Interface:
		if a.CanInterface() && !a.IsNil() && !b.IsNil() {
			x, y := a.Interface(), b.Interface()
			if c := cmp.Compare(TypeName(x), TypeName(y)); c != 0 {
				return c
			}
			if x, y := reflect.ValueOf(Unbox(x)), reflect.ValueOf(Unbox(y)); x.Type() == y.Type() {
				return compare(x, y)
			}
		}
	}
	return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
}

func compareParts(a, b reflect.Value, n int, part func(reflect.Value, int) reflect.Value) int {
	for i := range n {
		if c := compare(part(a, i), part(b, i)); c != 0 {
			return c
		}
	}
	return 0
}

// equal is == on two values of one type.
func equal(a, b reflect.Value) bool {
	if a.Kind() != reflect.Interface {
		return a.Equal(b)
	}
	x, xBoxed := open(a.Interface())
	y, yBoxed := open(b.Interface())
	switch {
	case !xBoxed && !yBoxed:
		return a.Interface() == b.Interface()
	case x.typ == y.typ && !x.typ.comparable:
		panic(runtimeError("runtime error: comparing uncomparable type " + x.typ.name))
	}
	return x == y
}

// extreme returns min for the sign -1 and max for +1.
func extreme(sign int, float func(a, b float64) float64) Func {
	return func(_ reflect.Type, in []reflect.Value) []reflect.Value {
		best := in[0]
		for _, v := range in[1:] {
			if v.CanFloat() { // NaN and -0 have rules of their own
				best = reflect.ValueOf(float(best.Float(), v.Float())).Convert(v.Type())
			} else if compare(v, best) == sign {
				best = v
			}
		}
		return []reflect.Value{best}
	}
}

// Min and Max are the builtins.
var (
	Min = extreme(-1, func(a, b float64) float64 { return min(a, b) })
	Max = extreme(+1, func(a, b float64) float64 { return max(a, b) })
)

// Clear is the builtin clear.
func Clear(_ reflect.Type, in []reflect.Value) []reflect.Value {
	in[0].Clear()
	return nil
}

// ArrayLength is len of a pointer to an array.
func ArrayLength(_ reflect.Type, in []reflect.Value) []reflect.Value { return values(in[0].Len()) }

// AppendSlice is append(a, b...).
func AppendSlice(_ reflect.Type, in []reflect.Value) []reflect.Value {
	return values(reflect.AppendSlice(in[0], in[1]))
}

// New returns a pointer to a copy of its argument.
func New(_ reflect.Type, in []reflect.Value) []reflect.Value { return values(detach(in[0]).Addr()) }

// ShiftCount returns its signed argument as a uint64.
func ShiftCount(_ reflect.Type, in []reflect.Value) []reflect.Value {
	if in[0].Int() < 0 {
		panic(runtimeError("runtime error: negative shift amount"))
	}
	return values(uint64(in[0].Int()))
}

// DecodeRune is func(s string, at int) (r rune, next int).
func DecodeRune(_ reflect.Type, in []reflect.Value) []reflect.Value {
	at := int(in[1].Int())
	r, size := utf8.DecodeRuneInString(in[0].String()[at:])
	return values(r, at+size)
}

// Print returns the builtin print or println, by what parts the operands and ends them.
func Print(w io.Writer, between, end string) Func {
	return func(_ reflect.Type, in []reflect.Value) []reflect.Value {
		words := make([]string, len(in))
		for i, v := range in {
			words[i] = printed(v)
		}
		fmt.Fprint(w, strings.Join(words, between), end)
		return nil
	}
}

// printed is what print writes for v: a reference shows as its address.
func printed(v reflect.Value) string {
	switch v.Kind() {
	case reflect.Interface:
		if v.IsNil() {
			return "(0x0,0x0)"
		}
		return fmt.Sprintf("(%p,%p)", v.Elem().Type(), detach(v).Addr().Interface())
	case reflect.Slice:
		return fmt.Sprintf("[%d/%d]%#x", v.Len(), v.Cap(), v.Pointer())
	case reflect.Pointer, reflect.Map, reflect.Chan, reflect.Func:
		return fmt.Sprintf("%#x", v.Pointer())
	}
	return fmt.Sprint(v)
}

// A Selector stands in for reflect.Select.
type Selector func([]reflect.SelectCase) (chosen int, received reflect.Value, ok bool)

// Receive is the operator <-. It takes the comma-ok form if its signature has two results.
func (wait Selector) Receive(sig reflect.Type, in []reflect.Value) []reflect.Value {
	_, v, ok := wait([]reflect.SelectCase{{Dir: reflect.SelectRecv, Chan: in[0]}})
	return values(v, ok)[:sig.NumOut()]
}

// Statement returns a select statement with the given cases, as a function that
// gives the index of the chosen one. A send takes two arguments, the channel
// and the value. A receive takes three: the channel, and pointers to the value
// and to ok.
func (wait Selector) Statement(dirs ...reflect.SelectDir) Func {
	return func(_ reflect.Type, in []reflect.Value) []reflect.Value {
		cases := make([]reflect.SelectCase, len(dirs))
		stores := make([][]reflect.Value, len(dirs))
		for i, dir := range dirs {
			cases[i].Dir = dir
			switch dir {
			case reflect.SelectSend:
				cases[i].Chan, cases[i].Send, in = in[0], in[1], in[2:]
			case reflect.SelectRecv:
				cases[i].Chan, stores[i], in = in[0], in[1:3], in[3:]
			}
		}
		chosen, v, ok := wait(cases)
		if store := stores[chosen]; store != nil {
			store[0].Elem().Set(v)
			store[1].Elem().SetBool(ok)
		}
		return values(chosen)
	}
}
