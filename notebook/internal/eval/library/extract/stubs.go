package main

import (
	"fmt"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/library/catalog"
)

// stubs collects declarations without bodies: all that the chosen packages
// export, and the types of any package that those mention. Private fields and
// methods are left out, so a patch release of Go changes nothing here.
type stubs struct {
	docs   catalog.Docs
	byPath map[string]*stub
}

type stub struct {
	pkg     *types.Package
	decls   map[string]string // by name
	imports map[string]bool
}

func (s *stubs) add(obj types.Object) {
	path := obj.Pkg().Path()
	if s.byPath[path] == nil {
		s.byPath[path] = &stub{obj.Pkg(), map[string]string{}, map[string]bool{}}
	}
	if decls := s.byPath[path].decls; decls[obj.Name()] == "" {
		decls[obj.Name()] = "under way" // a type may mention itself
		decls[obj.Name()] = s.doc(obj.Pkg(), obj) + s.declaration(obj)
	}
}

func (s *stubs) doc(pkg *types.Package, obj types.Object) string {
	var b strings.Builder
	for line := range strings.Lines(s.docs.Of(pkg, obj)) {
		if !strings.HasPrefix(line, "\t") && line != "\n" {
			line = " " + line
		}
		b.WriteString("//" + line)
	}
	return b.String()
}

var (
	qualified = regexp.MustCompile("\x00([^\x00]+)\x00\\.(\\w+)")
	// constraints matches a type parameter's constraint. A receiver names the parameters without them.
	constraints = regexp.MustCompile(`(\w) [^,\]]+`)
	// compilerName is what the compiler calls an unnamed result of some functions.
	compilerName = regexp.MustCompile(`#\w+ `)
)

// spell writes a type as the stub of package from does, and adds the types that it mentions.
func (s *stubs) spell(from *types.Package, write func(types.Qualifier) string) string {
	mentioned := map[string]*types.Package{}
	text := write(func(p *types.Package) string {
		mentioned[p.Path()] = p
		return "\x00" + p.Path() + "\x00"
	})
	return qualified.ReplaceAllStringFunc(text, func(match string) string {
		parts := qualified.FindStringSubmatch(match)
		path, name := parts[1], parts[2]
		if path != "unsafe" {
			s.add(mentioned[path].Scope().Lookup(name))
		}
		if path == from.Path() {
			return name
		}
		s.byPath[from.Path()].imports[path] = true
		return identifier(path) + "." + name
	})
}

func (s *stubs) typeString(from *types.Package, t types.Type) string {
	return s.spell(from, func(q types.Qualifier) string { return types.TypeString(t, q) })
}

func (s *stubs) signature(from *types.Package, fn types.Object) string {
	text := fn.Name() + strings.TrimPrefix(s.typeString(from, fn.Type()), "func")
	return compilerName.ReplaceAllString(text, "")
}

func (s *stubs) declaration(obj types.Object) string {
	pkg := obj.Pkg()
	switch obj := obj.(type) {
	case *types.Const:
		return "const " + obj.Name() + " " + s.constant(obj)
	case *types.Func:
		if obj.Signature().TypeParams().Len() > 0 { // go/types demands a body of it
			return "func " + s.signature(pkg, obj) + " { for {} }"
		}
		return "func " + s.signature(pkg, obj)
	case *types.TypeName:
		if alias, ok := obj.Type().(*types.Alias); ok {
			return "type " + obj.Name() + " = " + s.typeString(pkg, alias.Rhs())
		}
		return s.namedType(obj.Type().(*types.Named))
	}
	return "var " + obj.Name() + " " + s.typeString(pkg, obj.Type())
}

// constant leaves a blank for a value that depends on the platform, which the library fills in.
func (s *stubs) constant(c *types.Const) string {
	value := catalog.Constant(c)
	if variesByPlatform(c) {
		value = "${" + c.Pkg().Path() + "." + c.Name() + "}"
	}
	if catalog.IsUntyped(c.Type()) {
		return "= " + value
	}
	return s.typeString(c.Pkg(), c.Type()) + " = " + value
}

func variesByPlatform(c *types.Const) bool {
	_, basic := c.Type().(*types.Basic)
	return basic && slices.Contains([]string{"os", "path/filepath", "runtime"}, c.Pkg().Path())
}

func (s *stubs) namedType(t *types.Named) string {
	pkg, name := t.Obj().Pkg(), t.Obj().Name()
	params := s.spell(pkg, func(q types.Qualifier) string { return catalog.TypeParams(t, q) })
	text := "type " + name + params + " "
	switch u := t.Underlying().(type) {
	case *types.Struct:
		text += "struct {\n" + s.fields(pkg, u) + "}"
	case *types.Interface:
		return text + s.methodsOfInterface(pkg, u)
	default:
		text += s.typeString(pkg, u)
	}
	values := types.NewMethodSet(t)
	for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		promoted := len(m.Index()) > 1 && t.Underlying().(*types.Struct).Field(m.Index()[0]).Exported()
		if !m.Obj().Exported() || promoted {
			continue
		}
		receiver := name + constraints.ReplaceAllString(params, "$1")
		if values.Lookup(pkg, m.Obj().Name()) == nil {
			receiver = "*" + receiver
		}
		text += fmt.Sprintf("\n%sfunc (%s) %s", s.doc(pkg, m.Obj()), receiver, s.signature(pkg, m.Obj()))
	}
	return text
}

// fields stands one field in for all the private ones, comparable if they are.
func (s *stubs) fields(pkg *types.Package, u *types.Struct) string {
	var text, private string
	for f := range u.Fields() {
		switch {
		case !f.Exported() && types.Comparable(u):
			private = "\tprivate int\n"
		case !f.Exported():
			private = "\tprivate []int\n"
		case f.Embedded():
			text += "\t" + s.typeString(pkg, f.Type()) + "\n"
		default:
			text += s.doc(pkg, f) + "\t" + f.Name() + " " + s.typeString(pkg, f.Type()) + "\n"
		}
	}
	return text + private
}

func (s *stubs) methodsOfInterface(pkg *types.Package, u *types.Interface) string {
	if !u.IsMethodSet() {
		return s.typeString(pkg, u)
	}
	var text, private string
	for m := range u.Methods() {
		if m.Exported() {
			text += s.doc(pkg, m) + "\t" + s.signature(pkg, m) + "\n"
		} else {
			private = "\tprivate()\n"
		}
	}
	return "interface {\n" + text + private + "}"
}

func (s *stubs) render(stub *stub) string {
	text := header + s.doc(stub.pkg, nil) + "package " + stub.pkg.Name() + "\n\n"
	for _, imported := range slices.Sorted(maps.Keys(stub.imports)) {
		text += fmt.Sprintf("import %s %q\n", identifier(imported), imported)
	}
	for _, name := range slices.Sorted(maps.Keys(stub.decls)) {
		text += stub.decls[name] + "\n"
	}
	return text
}
