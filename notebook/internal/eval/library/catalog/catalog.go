// Package catalog is what package library shares with its generator: the list of the packages that
// cells can import, and how to write their declarations. To add a package,
// add it here and run go generate in package library.
package catalog

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Ours are snakelab's own packages. They come before Standard: where two packages share a name, the first is the one imported on first use.
var Ours = []string{"snakelab/core", "snakelab/core/lab", "snakelab/core/engine", "snakelab/core/draw", "snakelab/core/judge"}

// Standard is the part of the standard library that cells have.
var Standard = strings.Fields(`
	bufio bytes cmp compress/gzip container/heap container/list container/ring context
	crypto/md5 crypto/sha1 crypto/sha256 encoding encoding/base64 encoding/binary
	encoding/csv encoding/hex encoding/json errors flag fmt hash hash/crc32 hash/fnv
	hash/maphash html image image/color image/draw image/gif image/png io io/fs io/ioutil
	iter log maps math math/big math/bits math/cmplx math/rand math/rand/v2 net/url os
	os/exec path path/filepath reflect regexp runtime runtime/debug slices sort strconv
	strings sync sync/atomic text/scanner text/tabwriter text/template time unicode
	unicode/utf16 unicode/utf8`)

// IsNoun reports whether a package's name is as likely to be that of a variable which has not been defined.
func IsNoun(name string) bool { return slices.Contains(nouns, name) }

var nouns = strings.Fields("big bits color context engine flag hash heap image judge lab list log maps path ring scanner template url")

// StubFile returns where the library keeps the stub of a package.
func StubFile(path string) string { return "api/" + strings.ReplaceAll(path, "/", "-") + ".txt" }

// Doc returns the comment of an object that the files declare or, if that is nil, of their package. A name without one
// of its own has that of its group. The generator gives it our packages' source, and the library their stubs.
func Doc(files []*ast.File, obj types.Object) (doc string) {
	for _, file := range files {
		if obj == nil {
			doc += file.Doc.Text()
			continue
		}
		ast.Inspect(file, func(n ast.Node) bool {
			if n == nil || obj.Pos() < n.Pos() || obj.Pos() >= n.End() {
				return false
			}
			switch n := n.(type) {
			case *ast.GenDecl:
				doc = n.Doc.Text()
			case *ast.FuncDecl:
				doc = n.Doc.Text()
			case *ast.TypeSpec:
				doc = cmp.Or(n.Doc.Text(), doc)
			case *ast.ValueSpec:
				doc = cmp.Or(n.Doc.Text(), n.Comment.Text(), doc)
			case *ast.Field:
				doc = cmp.Or(n.Doc.Text(), n.Comment.Text())
			}
			return true
		})
	}
	return doc
}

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

// TypeParams returns a declared type's list, such as "[K comparable, V any]", or "" if it has none.
func TypeParams(t types.Type, q types.Qualifier) string {
	if _, list, generic := strings.Cut(types.TypeString(t, q), "["); generic {
		return "[" + list
	}
	return ""
}
