package native

import (
	"fmt"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// adapting returns a Func from a function to a function of the same type whose
// arguments pass through adapt.
func adapting(adapt func(in []reflect.Value)) Func {
	return func(sig reflect.Type, in []reflect.Value) []reflect.Value {
		fn := reflect.ValueOf(Unbox(in[0].Interface()))
		return values(reflect.MakeFunc(sig.Out(0), func(in []reflect.Value) []reflect.Value {
			adapt(in)
			return Forward(fn, in)
		}))
	}
}

// operands replaces the final ...any among in with a copy, and returns that.
func operands(in []reflect.Value) []any {
	list := slices.Clone(in[len(in)-1].Interface().([]any))
	in[len(in)-1] = reflect.ValueOf(list)
	return list
}

// Unboxing adapts a function that looks into its operands by reflection, as
// sort.Slice and fmt.Scan do.
var Unboxing = Inspecting(func(types.Type) {})

// Inspecting is Unboxing that tells seen the type of each box.
func Inspecting(seen func(types.Type)) Func {
	unbox := func(x any) any {
		b, ok := open(x)
		if !ok {
			return x
		}
		seen(b.typ.static)
		if b.typ.has("Scan", "func(fmt.ScanState, int32) error") {
			return scanner{b}
		}
		return b.value
	}
	return adapting(func(in []reflect.Value) {
		for i, v := range in {
			if v.Type() == reflect.TypeFor[any]() {
				in[i] = as(v.Type(), unbox(v.Interface()))
			} else if v.Type() == reflect.TypeFor[[]any]() && i == len(in)-1 {
				list := operands(in)
				for j, x := range list {
					list[j] = unbox(x)
				}
			}
		}
	})
}

type scanner struct{ box }

func (s scanner) Scan(state fmt.ScanState, verb rune) error {
	err, _ := s.call("Scan", values(state, verb)...)[0].Interface().(error)
	return err
}

// Printing adapts a function like fmt.Print, which puts no space next to an
// operand whose kind is string.
var Printing = adapting(func(in []reflect.Value) {
	list := operands(in)
	for i, x := range list {
		if b, ok := open(x); ok && reflect.TypeOf(b.value).Kind() == reflect.String {
			list[i] = fmt.Sprint(b)
		}
	}
})

var (
	directive = regexp.MustCompile(`%[-+# 0-9.*\[\]]*(?s:.)`)
	selector  = regexp.MustCompile(`\[\d+\]|\*`)
)

// Formatting adapts a function like fmt.Printf, which answers %T, %p and *
// without asking the operand, and names the types of those left over.
var Formatting = adapting(func(in []reflect.Value) {
	list, next := operands(in), 0
	given := slices.Clone(list)
	indexed := false
	format := directive.ReplaceAllStringFunc(in[len(in)-2].String(), func(d string) string {
		for _, s := range selector.FindAllString(d, -1) {
			if n, err := strconv.Atoi(s[1:max(1, len(s)-1)]); err == nil {
				next, indexed = n-1, true
				continue
			}
			if next >= 0 && next < len(list) {
				list[next] = Unbox(given[next])
			}
			next++
		}
		verb, at := d[len(d)-1], next
		if verb == '%' {
			return d
		}
		next++
		if at < 0 || at >= len(list) {
			return d
		}
		if _, boxed := open(given[at]); boxed && verb == 'p' {
			list[at] = Unbox(given[at])
		} else if boxed && verb == 'T' {
			// The name goes into the format, and %.0T uses the operand up.
			return fmt.Sprintf(selector.ReplaceAllString(d[:len(d)-1], "")+"s", TypeName(given[at])) + skip(at, indexed)
		}
		return d
	})
	if !indexed && next < len(list) {
		format, in[len(in)-1] = format+extra(list[next:]), reflect.ValueOf(list[:next])
	}
	in[len(in)-2] = reflect.ValueOf(format)
})

// extra is a format that prints fmt's complaint about operands that are left over.
func extra(operands []any) string {
	var words []string
	for _, x := range operands {
		if x == nil {
			words = append(words, "<nil>")
		} else {
			words = append(words, fmt.Sprintf("%s=%v", TypeName(x), x))
		}
	}
	return strings.ReplaceAll("%!(EXTRA "+strings.Join(words, ", ")+")", "%", "%%")
}

// skip is a directive that passes over operand i and prints nothing.
func skip(i int, indexed bool) string {
	if indexed {
		return "%.0[" + strconv.Itoa(i+1) + "]T"
	}
	return "%.0T"
}
