package eval

import (
	"fmt"
	"go/doc"
	"go/doc/comment"
	"go/types"
	"slices"
	"strings"

	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
)

// docOf describes a name, a selector such as s.Run or Scenario.Run, or a package.
func docOf(s *scope.Scope, name string) (string, error) {
	if text, found := describeLast(s, name); found {
		return text, nil
	}
	if library.Available(name) {
		return describePackage(name)
	}
	var owners []string // a method may be asked for by its own name alone
	for _, obj := range library.AllPreloaded() {
		if _, isType := obj.(*types.TypeName); isType {
			if text, found := describeLast(s, obj.Name()+"."+name); found {
				owners = append(owners, text)
			}
		}
	}
	if len(owners) == 0 {
		return "", text.Errorf("nothing is called %s", name)
	}
	return strings.Join(owners, "\n\n"), nil
}

// inspect describes the name at offset, or else the function whose arguments offset is among.
func inspect(s *scope.Scope, code string, offset int) (text string, found bool) {
	code = code[:len(code)-len(strings.TrimLeftFunc(code[offset:], isWordRune))]
	if text, found := describeLast(s, code); found {
		return text, true
	}
	open, _ := compile.Unclosed(strings.TrimSuffix(code, ")"))
	for _, bracket := range open {
		if text, found := describeLast(s, code[:bracket]); found {
			return text, true
		}
	}
	return "", false
}

// describeLast describes the identifier that ends code.
func describeLast(s *scope.Scope, code string) (string, bool) {
	word := code[wordStart(code):]
	if word == "" {
		return "", false
	}
	p := newProbe(s, code)
	if p == nil {
		return "", false
	}
	obj := p.Info.ObjectOf(p.ident)
	if obj == nil && p.selector != nil && p.Info.TypeOf(p.selector.X) != nil { // Outcome.Seconds is no expression
		obj, _, _ = types.LookupFieldOrMethod(p.Info.TypeOf(p.selector.X), true, p.Pkg, word)
	}
	path, isPackage := library.PathOf(word)
	if name, ok := obj.(*types.PkgName); ok {
		path, isPackage = name.Imported().Path(), true
	} else if obj != nil {
		return describe(s, obj), true
	}
	if !isPackage || p.selector != nil {
		return "", false
	}
	text, err := describePackage(path)
	return text, err == nil
}

func describe(s *scope.Scope, obj types.Object) string {
	parts := []string{declarationLine(obj), commentOf(s, obj)}
	if _, isType := obj.(*types.TypeName); isType && !types.IsInterface(obj.Type()) {
		parts = append(parts, list(slices.Concat(fields(obj.Type(), map[types.Type]bool{}), constantsOf(obj), methods(obj.Type()))))
	}
	return paragraphs(parts...)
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

func commentOf(s *scope.Scope, obj types.Object) string {
	if obj.Pkg() == nil {
		return ""
	}
	if obj.Pkg().Path() != scope.Main {
		if library.IsOurs(obj.Pkg()) {
			return reflow(library.Doc(obj.Pkg(), obj))
		}
		return "See https://pkg.go.dev/" + obj.Pkg().Path() + "#" + compile.NameOf(obj)
	}
	if symbol := s.Lookup(compile.NameOf(obj)); symbol != nil && (symbol.Receiver != "" || obj.Parent() == obj.Pkg().Scope()) {
		return reflow(symbol.Doc)
	}
	return ""
}

func describePackage(path string) (string, error) {
	pkg, err := library.Load(path)
	if err != nil {
		return "", err
	}
	about := "See https://pkg.go.dev/" + path
	if library.IsOurs(pkg) {
		about = reflow(library.Doc(pkg, nil))
	}
	return paragraphs(fmt.Sprintf("package %s // import %q", pkg.Name(), path), about, list(library.Exports(path))), nil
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
