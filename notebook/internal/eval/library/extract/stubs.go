package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/library/catalog"
)

// A stub holds the parts of a package's file, each under a key that sorts it into its place. It declares all
// that a chosen package exports, and the types that any stub mentions. Private fields and methods
// are left out, so a patch release of Go changes nothing here.
type stub map[string]string

var (
	stubs  = map[string]stub{} // by path
	syntax = map[*types.Package][]*ast.File{}
)

func (s stub) text() (text []byte) {
	for _, key := range slices.Sorted(maps.Keys(s)) {
		text = append(text, s[key]+"\n"...)
	}
	return text
}

// declare adds an object to the stub of its package.
func declare(obj types.Object) {
	pkg := obj.Pkg()
	if stubs[pkg.Path()] == nil {
		stubs[pkg.Path()] = stub{"": header + comment(pkg, nil) + "package " + pkg.Name() + "\n"}
	}
	s := stubs[pkg.Path()]
	if s[obj.Name()] != "" {
		return
	}
	s[obj.Name()] = "under way" // a type may mention itself
	mentioned := map[string]*types.Package{}
	text := declaration(obj, func(p *types.Package) string {
		mentioned[p.Path()] = p
		return "\x00" + p.Path() + "\x00"
	})
	text = comment(pkg, obj) + compilerName.ReplaceAllString(text, "")
	s[obj.Name()] = qualified.ReplaceAllStringFunc(text, func(match string) string {
		path, name, _ := strings.Cut(match[1:], "\x00.")
		if path != "unsafe" {
			declare(mentioned[path].Scope().Lookup(name))
		}
		if path == pkg.Path() {
			return name
		}
		s[" "+path] = fmt.Sprintf("import %s %q", identifier(path), path)
		return identifier(path) + "." + name
	})
}

var (
	qualified = regexp.MustCompile("\x00[^\x00]+\x00\\.\\w+")
	// compilerName is what the compiler calls an unnamed result of some functions.
	compilerName = regexp.MustCompile(`#\w+ `)
	// constraints matches a type parameter's constraint. A receiver names the parameters without them.
	constraints = regexp.MustCompile(`(\w) [^,\]]+`)
)

func comment(pkg *types.Package, obj types.Object) (text string) {
	for line := range strings.Lines(catalog.Doc(syntax[pkg], obj)) {
		if !strings.HasPrefix(line, "\t") && line != "\n" {
			line = " " + line
		}
		text += "//" + line
	}
	return text
}

func declaration(obj types.Object, q types.Qualifier) string {
	text := types.ObjectString(obj, q)
	switch obj := obj.(type) {
	case *types.Const:
		if catalog.IsUntyped(obj.Type()) {
			text = "const " + obj.Name()
		}
		if variesByPlatform(obj) { // the library fills in the blank
			return text + " = ${" + obj.Name() + "}"
		}
		return text + " = " + catalog.Constant(obj)
	case *types.Func:
		if obj.Signature().TypeParams().Len() > 0 { // go/types demands a body of it
			return text + " { for {} }"
		}
	case *types.TypeName:
		if t, named := obj.Type().(*types.Named); named {
			params := catalog.TypeParams(t, q)
			return "type " + obj.Name() + params + " " + underlying(t, q) + methods(t, obj.Name()+constraints.ReplaceAllString(params, "$1"), q)
		}
	}
	return text
}

func variesByPlatform(c *types.Const) bool {
	_, basic := c.Type().(*types.Basic)
	return basic && slices.Contains([]string{"os", "path/filepath", "runtime"}, c.Pkg().Path())
}

// underlying stands one member in for all the private ones. A field is comparable if they are.
func underlying(t *types.Named, q types.Qualifier) string {
	var members, private string
	switch u := t.Underlying().(type) {
	case *types.Struct:
		for f := range u.Fields() {
			switch {
			case !f.Exported() && types.Comparable(u):
				private = "\tprivate int\n"
			case !f.Exported():
				private = "\tprivate []int\n"
			case f.Embedded():
				members += "\t" + types.TypeString(f.Type(), q) + "\n"
			default:
				members += comment(f.Pkg(), f) + "\t" + f.Name() + " " + types.TypeString(f.Type(), q) + "\n"
			}
		}
		return "struct {\n" + members + private + "}"
	case *types.Interface:
		for m := range u.Methods() {
			if m.Exported() {
				members += comment(m.Pkg(), m) + "\t" + signature(m, q) + "\n"
			} else {
				private = "\tprivate()\n"
			}
		}
		if u.IsMethodSet() {
			return "interface {\n" + members + private + "}"
		}
	}
	return types.TypeString(t.Underlying(), q)
}

// methods include those that are promoted from a private field.
func methods(t *types.Named, receiver string, q types.Qualifier) (text string) {
	for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		promoted := len(m.Index()) > 1 && t.Underlying().(*types.Struct).Field(m.Index()[0]).Exported()
		if !m.Obj().Exported() || promoted {
			continue
		}
		star := "*"
		if types.NewMethodSet(t).Lookup(nil, m.Obj().Name()) != nil {
			star = ""
		}
		text += fmt.Sprintf("\n%sfunc (%s%s) %s", comment(t.Obj().Pkg(), m.Obj()), star, receiver, signature(m.Obj(), q))
	}
	return text
}

func signature(method types.Object, q types.Qualifier) string {
	return method.Name() + strings.TrimPrefix(types.TypeString(method.Type(), q), "func")
}
