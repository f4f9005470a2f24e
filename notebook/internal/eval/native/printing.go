package native

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// adaptPrint is for a function like fmt.Print, fmt.Println or fmt.Printf.
func adaptPrint(c libraryCall) []reflect.Value {
	last, hasFormat := len(c.in)-1, strings.HasSuffix(c.name, "f")
	given := c.arg(last).([]any)
	list := slices.Clone(given)
	for i, x := range given {
		switch nested, _ := x.([]reflect.Value); {
		case slices.ContainsFunc(nested, isPacked):
			refuse("%s cannot print a []reflect.Value of your types: print them one by one", c.name)
		case !isBox(x) && !valueOf(x).isLeaf(): // fmt would not tell the boxes inside that they are not at the top
			list[i] = valueOf(x)
		case !hasFormat && isBox(x) && valueOf(x).Kind() == reflect.String: // Print puts no space next to it
			list[i] = fmt.Sprint(x)
		}
	}
	if hasFormat && !AsksEachOperand(c.in[last-1].String(), len(list)) {
		var format string
		format, list = answerFormat(c.in[last-1].String(), given, list)
		c.set(last-1, format)
	}
	c.set(last, list)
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

// answerFormat returns a format and a list that print what the given operands should. That takes help
// because fmt answers %T, %p, %w and * without asking the operand, and names the types of those left over.
func answerFormat(format string, given, list []any) (string, []any) {
	next, indexed := 0, false
	format = directive.ReplaceAllStringFunc(format, func(d string) string {
		for _, s := range selector.FindAllString(d, -1) {
			if n, err := strconv.Atoi(strings.Trim(s, "[]")); err == nil {
				next, indexed = n-1, true
			} else if next++; next > 0 && next <= len(list) {
				list[next-1] = Unbox(given[next-1])
			}
		}
		flags, verb, at := d[:len(d)-1], d[len(d)-1], next
		if verb != '%' {
			next++
		}
		switch {
		case at < 0 || at >= len(list) || valueOf(given[at]).isLeaf():
		case verb == 'p':
			list[at] = Unbox(given[at])
		case verb == 'w' && isBox(given[at]) && valueOf(given[at]).method("Error", "func() string") != nil:
			list[at] = Canonical(given[at]).(box).asError()
		case verb == 'T' && indexed: // The name goes into the format, and %.0T uses the operand up.
			return fmt.Sprintf(selector.ReplaceAllString(flags, "")+"s%%.0[%d]T", TypeName(given[at]), at+1)
		case verb == 'T':
			return fmt.Sprintf(selector.ReplaceAllString(flags, "")+"s%%.0T", TypeName(given[at]))
		}
		return d
	})
	if indexed || next >= len(list) {
		return format, list
	}
	var extra []string
	for _, x := range given[next:] {
		extra = append(extra, strings.TrimPrefix(fmt.Sprintf("%s=%v", TypeName(x), x), "<nil>="))
	}
	return format + "%%!(EXTRA " + strings.ReplaceAll(strings.Join(extra, ", "), "%", "%%") + ")", list[:next]
}
