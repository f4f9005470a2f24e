package native

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// operands replaces the final ...any of the call with a copy, and returns that.
func (c libraryCall) operands() []any {
	last := len(c.in) - 1
	list := slices.Clone(c.arg(last).([]any))
	c.set(last, list)
	return list
}

// printable is operands for a function that prints. It boxes a value such as a []any,
// since fmt would not tell the boxes inside that they are not at the top.
func (c libraryCall) printable() []any {
	list := c.operands()
	for i, x := range list {
		if nested, ok := x.([]reflect.Value); ok && slices.ContainsFunc(nested, isPacked) {
			refuse("%s cannot print a []reflect.Value of your types: print them one by one", c.name)
		} else if layout := reflect.TypeOf(x); x != nil && holdsInterface(layout) {
			list[i] = box{bareType(layout), x}
		}
	}
	return list
}

// adaptPrint is for a function like fmt.Println or fmt.Print. The latter puts no space next to an operand whose kind is string.
func adaptPrint(c libraryCall) []reflect.Value {
	list := c.printable()
	for i, x := range list {
		if b, ok := x.(box); ok && reflect.TypeOf(b.value).Kind() == reflect.String {
			list[i] = fmt.Sprint(b)
		}
	}
	return c.run()
}

var (
	directive = regexp.MustCompile(`%[-+# 0-9.*\[\]]*(?s:.)`)
	selector  = regexp.MustCompile(`\[\d+\]|\*`)
)

// AsksEachOperand reports whether fmt will leave each of n operands to its Format method.
func AsksEachOperand(format string, n int) bool {
	format = strings.ReplaceAll(format, "%%", "")
	return !strings.ContainsAny(format, "Tpw*") && strings.Count(format, "%") >= n
}

// adaptPrintf is for a function like fmt.Printf, which answers %T, %p, %w and *
// without asking the operand, and names the types of those left over.
func adaptPrintf(c libraryCall) []reflect.Value {
	list, format := c.printable(), c.in[len(c.in)-2].String()
	if AsksEachOperand(format, len(list)) {
		return c.run()
	}
	given, next, indexed := slices.Clone(list), 0, false
	format = directive.ReplaceAllStringFunc(format, func(d string) string {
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
		switch b, boxed := open(given[at]); {
		case !boxed:
		case verb == 'p':
			list[at] = b.value
		case verb == 'w' && b.typ.has("Error", "func() string"):
			list[at] = b.asError()
		case verb == 'T':
			// The name goes into the format, and %.0T uses the operand up.
			return fmt.Sprintf(selector.ReplaceAllString(d[:len(d)-1], "")+"s", TypeName(given[at])) + skip(at, indexed)
		}
		return d
	})
	if !indexed && next < len(list) {
		format += extra(list[next:])
		c.set(len(c.in)-1, list[:next])
	}
	c.set(len(c.in)-2, format)
	return c.run()
}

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
