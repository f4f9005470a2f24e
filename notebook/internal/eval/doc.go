package eval

import (
	"cmp"
	"fmt"
	"go/doc"
	"go/doc/comment"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
)

// doc is :doc. It describes a name, a selector such as s.Run or Scenario.Run, or a package.
func (r *run) doc(name string) error {
	if obj := cmp.Or(objectAtEnd(r.scope, name), packageAt(name)); obj != nil {
		r.println(describe(r.scope, obj))
		return nil
	}
	var members []string // a method may be asked for by its own name alone
	for _, owner := range library.AllPreloaded() {
		if _, isType := owner.(*types.TypeName); isType && member(owner.Type(), nil, name) != nil {
			members = append(members, describe(r.scope, member(owner.Type(), nil, name)))
		}
	}
	if len(members) == 0 {
		return text.Errorf("nothing is called %s", name)
	}
	r.println(paragraphs(members...))
	return nil
}

// Inspect returns the declaration and doc comment of the name at a byte offset of code,
// or else of the function whose arguments the offset is among.
func (s *Session) Inspect(code string, offset int) (text string, found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	rest := code[min(max(offset, 0), len(code)):]
	code = strings.TrimSuffix(code, strings.TrimLeftFunc(rest, isWordRune))
	open, _ := compile.Unclosed(strings.TrimSuffix(code, ")"))
	for _, end := range append([]int{len(code)}, open...) {
		if obj := objectAtEnd(s.scope, code[:end]); obj != nil {
			return describe(s.scope, obj), true
		}
	}
	return "", false
}

// objectAtEnd returns what the identifier that ends code stands for, or nil.
func objectAtEnd(s *scope.Scope, code string) types.Object {
	switch p := newProbe(s, code); {
	case p == nil:
		return nil
	case p.Info.ObjectOf(p.ident) != nil:
		return p.Info.ObjectOf(p.ident)
	case p.selector != nil: // Outcome.Seconds is no expression
		return member(p.Info.TypeOf(p.selector.X), p.Pkg, p.ident.Name)
	default:
		path, _ := library.PathOf(p.ident.Name)
		return packageAt(path)
	}
}

// member returns the field or method of t that has this name in a package, or nil.
func member(t types.Type, pkg *types.Package, name string) (obj types.Object) {
	if t != nil {
		obj, _, _ = types.LookupFieldOrMethod(t, true, pkg, name)
	}
	return obj
}

// packageAt returns the name of the package with this path, or nil if cells cannot import it.
func packageAt(path string) types.Object {
	if pkg, err := library.Load(path); err == nil && library.Available(path) {
		return types.NewPkgName(token.NoPos, nil, pkg.Name(), pkg)
	}
	return nil
}

func describe(s *scope.Scope, obj types.Object) string {
	if name, ok := obj.(*types.PkgName); ok {
		pkg := name.Imported()
		about := cmp.Or(reflow(library.Doc(pkg, nil)), standardDocs+pkg.Path())
		return paragraphs(fmt.Sprintf("package %s // import %q", pkg.Name(), pkg.Path()), about, list(library.Exports(pkg.Path())))
	}
	var members []types.Object
	if _, isType := obj.(*types.TypeName); isType && !types.IsInterface(obj.Type()) {
		members = slices.Concat(fields(obj.Type(), map[types.Type]bool{}), constantsOf(obj), methods(obj.Type()))
	}
	return paragraphs(declarationLine(obj), commentOf(s, obj), list(members))
}

func constantsOf(obj types.Object) []types.Object {
	if !library.IsOurs(obj.Pkg()) {
		return nil
	}
	return slices.DeleteFunc(library.Exports(obj.Pkg().Path()), func(other types.Object) bool {
		_, constant := other.(*types.Const)
		return !constant || other.Type() != obj.Type()
	})
}

// standardDocs stands in for the comments of the standard library.
const standardDocs = "See https://pkg.go.dev/"

func commentOf(s *scope.Scope, obj types.Object) string {
	switch symbol := s.Lookup(compile.NameOf(obj)); {
	case obj.Pkg() == nil:
	case library.IsOurs(obj.Pkg()):
		return reflow(library.Doc(obj.Pkg(), obj))
	case obj.Pkg().Path() != scope.Main:
		return standardDocs + obj.Pkg().Path() + "#" + compile.NameOf(obj)
	case symbol != nil && (symbol.Receiver != "" || obj.Parent() == obj.Pkg().Scope()):
		return reflow(symbol.Doc)
	}
	return ""
}

func reflow(text string) string {
	printer := comment.Printer{TextWidth: 78}
	return string(printer.Text(new(comment.Parser).Parse(text)))
}

func paragraphs(parts ...string) string {
	for i := range parts {
		parts[i] = strings.TrimRight(parts[i], "\n")
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

func list(objects []types.Object) string {
	var text strings.Builder
	for _, obj := range objects {
		text.WriteString("  " + declarationLine(obj))
		if _, isFunc := obj.(*types.Func); !isFunc && library.Doc(obj.Pkg(), obj) != "" {
			text.WriteString(" // " + new(doc.Package).Synopsis(library.Doc(obj.Pkg(), obj)))
		}
		text.WriteString("\n")
	}
	return text.String()
}

// declarationLine leaves out the fields of a library's struct, which its stub does not have in full.
func declarationLine(obj types.Object) string {
	switch obj := obj.(type) {
	case *types.Const:
		return compile.Readable(types.ObjectString(obj, compile.Qualifier)) + " = " + obj.Val().String()
	case *types.TypeName:
		if _, ok := obj.Type().Underlying().(*types.Struct); ok && obj.Pkg().Path() != scope.Main {
			return "type " + compile.TypeString(obj.Type()) + " struct"
		}
	}
	return compile.Readable(types.ObjectString(obj, compile.Qualifier))
}
