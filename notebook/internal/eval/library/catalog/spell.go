package catalog

import (
	"fmt"
	"go/constant"
	"go/types"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Go is the release whose language and standard library cells have, whichever one builds the binary.
// A newer type checker would otherwise accept constructs that nothing here can run.
const Go = "go1.26"

// IsUntyped reports whether t is the type of an untyped constant or of nil.
func IsUntyped(t types.Type) bool {
	basic, ok := t.(*types.Basic)
	return ok && basic.Info()&types.IsUntyped != 0
}

// Constant returns an expression with exactly the value of c and, if c is untyped, its kind.
func Constant(c *types.Const) string {
	v := c.Val()
	basic, _ := c.Type().Underlying().(*types.Basic)
	switch {
	case basic == nil:
	case basic.Kind() == types.UntypedRune:
		if r, _ := constant.Int64Val(v); r == int64(rune(r)) && utf8.ValidRune(rune(r)) {
			return strconv.QuoteRuneToASCII(rune(r))
		}
		return `'\x00' + ` + v.ExactString()
	case basic.Info()&types.IsFloat != 0:
		return float(v)
	case basic.Info()&types.IsComplex != 0:
		return fmt.Sprintf("%s + 1i*(%s)", float(constant.Real(v)), float(constant.Imag(v)))
	}
	return v.ExactString()
}

// float keeps a fraction such as 1/3 from reading as a division of integers.
func float(v constant.Value) string {
	exact := v.ExactString()
	if strings.Contains(exact, "p") {
		return exact
	}
	if numerator, denominator, ok := strings.Cut(exact, "/"); ok {
		return numerator + ".0 / " + denominator + ".0"
	}
	return exact + ".0"
}

// TypeParams returns a list such as "[K comparable, V any]", or "" for none.
func TypeParams(list *types.TypeParamList, q types.Qualifier) string {
	return bracket(list, func(p *types.TypeParam) string {
		return p.Obj().Name() + " " + types.TypeString(p.Constraint(), q)
	})
}

// TypeArgs returns the names alone, "[K, V]", as a method's receiver has them.
func TypeArgs(list *types.TypeParamList) string {
	return bracket(list, func(p *types.TypeParam) string { return p.Obj().Name() })
}

func bracket(list *types.TypeParamList, write func(*types.TypeParam) string) string {
	if list.Len() == 0 {
		return ""
	}
	var parts []string
	for p := range list.TypeParams() {
		parts = append(parts, write(p))
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
