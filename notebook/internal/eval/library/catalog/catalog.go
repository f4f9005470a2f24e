// Package catalog is what package library shares with its generator: the list of the packages that
// cells can import, and how to write their declarations. To add a package,
// add it here and run go generate in package library.
package catalog

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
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

// Docs holds doc comments. The generator reads them from our packages' source, and the library from the stubs.
type Docs map[place]string

// A place is where a name is declared. A package's own comment has no position.
type place struct {
	pkg *types.Package
	pos token.Pos
}

// Of returns the comment of an object of pkg or, if that is nil, of pkg itself.
func (d Docs) Of(pkg *types.Package, obj types.Object) string {
	if obj == nil {
		return d[place{pkg: pkg}]
	}
	return d[place{pkg, obj.Pos()}]
}

// Add records the comments in a file of pkg. A name without one of its own has that of its group.
func (d Docs) Add(pkg *types.Package, file *ast.File) {
	d[place{pkg: pkg}] += file.Doc.Text()
	var names []*ast.Ident
	var group, comment string
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.GenDecl:
			names, group = nil, n.Doc.Text()
		case *ast.FuncDecl:
			names, comment = []*ast.Ident{n.Name}, n.Doc.Text()
		case *ast.TypeSpec:
			names, comment = []*ast.Ident{n.Name}, cmp.Or(n.Doc.Text(), group)
		case *ast.ValueSpec:
			names, comment = n.Names, cmp.Or(n.Doc.Text(), n.Comment.Text(), group)
		case *ast.Field:
			names, comment = n.Names, cmp.Or(n.Doc.Text(), n.Comment.Text())
		}
		for _, name := range names {
			d[place{pkg, name.Pos()}] = comment
		}
	}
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
