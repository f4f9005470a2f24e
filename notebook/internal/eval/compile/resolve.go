package compile

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strconv"

	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/library/catalog"
	"snakelab/notebook/internal/eval/scope"
)

// mentions yields the identifiers below node, other than those that follow a dot or "package".
func mentions(node ast.Node) iter.Seq[*ast.Ident] {
	return func(yield func(*ast.Ident) bool) {
		selected := map[*ast.Ident]bool{}
		for n := range ast.Preorder(node) {
			switch n := n.(type) {
			case *ast.File:
				selected[n.Name] = true
			case *ast.SelectorExpr:
				selected[n.Sel] = true
			case *ast.Ident:
				if !selected[n] && !yield(n) {
					return
				}
			}
		}
	}
}

func (r *Checked) addImports() {
	for _, spec := range r.Cell.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		if !library.Available(path) {
			r.fail(spec.Path.Pos(), "package "+path+" is not available in cells; :help packages lists those that are")
			continue
		}
		pkg, err := library.Load(path)
		if err != nil {
			r.fail(spec.Path.Pos(), err.Error())
			continue
		}
		name := pkg.Name()
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if name == "_" {
			continue
		}
		r.Imports = append(r.Imports, scope.Import{Name: name, Path: path})
		if name != "." && !r.hidden[name] {
			declarePackage(r.Pkg, name, path)
			r.hidden[name] = true
		}
	}
}

// resolve finds what each name in file would mean if the cell did not declare it: an earlier
// symbol, else an earlier import, a preloaded name, or a package that is imported on first use.
// It returns the symbols, and declares the rest.
func (r *Checked) resolve(file *ast.File) []*scope.Symbol {
	var symbols []*scope.Symbol
	members := map[*ast.Ident]string{} // what follows each name that stands before a dot
	for n := range ast.Preorder(file) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			name, _ := selector.X.(*ast.Ident)
			members[name] = selector.Sel.Name
		}
	}
	for ident := range mentions(file) {
		name := ident.Name
		if symbol := r.earlier.Lookup(name); symbol != nil {
			symbols = append(symbols, symbol)
		} else if r.hidden[name] {
			continue
		} else if path, ok := r.earlier.Imports[name]; ok {
			declarePackage(r.Pkg, name, path)
		} else if obj := r.unqualified(name); obj != nil {
			r.dotted.Scope().Insert(obj)
		} else if path, ok := library.PathOf(name); ok && meansPackage(name, path, members[ident]) {
			declarePackage(r.Pkg, name, path)
		}
	}
	return symbols
}

// meansPackage reports whether name.member asks for a package that has not been imported.
// fmt.Printn does, with a mistake in it, but ring.Run is about a variable that is missing.
func meansPackage(name, path, member string) bool {
	return member != "" && (!catalog.IsNoun(name) || library.Lookup(path, member) != nil)
}

// unqualified looks name up in the packages that were imported under a dot, and then in the preloaded ones.
func (r *Checked) unqualified(name string) types.Object {
	if !token.IsExported(name) {
		return nil
	}
	var paths []string
	for _, imported := range r.Imports {
		if imported.Name == "." {
			paths = append(paths, imported.Path)
		}
	}
	for _, path := range slices.Concat(paths, r.earlier.Dotted) {
		if obj := library.Lookup(path, name); obj != nil {
			return obj
		}
	}
	return library.Preloaded(name)
}

// declarePackage does nothing for a path without a stub, which leaves the name undefined.
func declarePackage(pkg *types.Package, name, path string) {
	if pkg.Scope().Lookup(name) != nil {
		return
	}
	if imported, err := library.Load(path); err == nil {
		pkg.Scope().Insert(types.NewPkgName(token.NoPos, pkg, name, imported))
	}
}
