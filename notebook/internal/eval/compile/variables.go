package compile

import (
	"go/ast"
	"go/token"
	"iter"
	"slices"
)

// definedIn returns the names on the left of each := and in each var of the list itself, blanks aside.
func definedIn(body []ast.Stmt) []*ast.Ident {
	var names []*ast.Ident
	for _, stmt := range body {
		switch stmt := unlabel(stmt).(type) {
		case *ast.DeclStmt:
			names = append(names, specNames(stmt.Decl.(*ast.GenDecl))...)
		case *ast.AssignStmt:
			for _, left := range stmt.Lhs {
				if name, ok := left.(*ast.Ident); ok && stmt.Tok == token.DEFINE && name.Name != "_" {
					names = append(names, name)
				}
			}
		}
	}
	return names
}

// stores yields each value that stmt itself assigns, with the variable that it goes into, or into a part of.
func stores(stmt ast.Stmt) iter.Seq2[*ast.Ident, ast.Expr] {
	return func(yield func(*ast.Ident, ast.Expr) bool) {
		switch stmt := stmt.(type) {
		case *ast.AssignStmt:
			for i, value := range stmt.Rhs {
				if name := root(stmt.Lhs[i]); name != nil && !yield(name, value) {
					return
				}
			}
		case *ast.DeclStmt:
			for _, spec := range stmt.Decl.(*ast.GenDecl).Specs {
				spec := spec.(*ast.ValueSpec)
				for i, value := range spec.Values {
					if !yield(spec.Names[i], value) {
						return
					}
				}
			}
		}
	}
}

// root returns the x of x.f[i], or nil.
func root(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return root(e.X)
	case *ast.IndexExpr:
		return root(e.X)
	case *ast.StarExpr:
		return root(e.X)
	}
	return nil
}

// unlabel returns the statement behind any labels.
func unlabel(stmt ast.Stmt) ast.Stmt {
	if labelled, ok := stmt.(*ast.LabeledStmt); ok {
		return unlabel(labelled.Stmt)
	}
	return stmt
}

func specNames(decl *ast.GenDecl) []*ast.Ident {
	var names []*ast.Ident
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			names = append(names, spec.Names...)
		case *ast.TypeSpec:
			names = append(names, spec.Name)
		}
	}
	return slices.DeleteFunc(names, func(name *ast.Ident) bool { return name.Name == "_" })
}

// Idents returns the identifiers that d declares and that later code can refer to.
func (d *Decl) Idents() []*ast.Ident {
	fn, ok := d.Node.(*ast.FuncDecl)
	switch {
	case !ok:
		return specNames(d.Node.(*ast.GenDecl))
	case fn.Name.Name == "_" || fn.Name.Name == "init" && fn.Recv == nil:
		return nil
	}
	return []*ast.Ident{fn.Name}
}

// Name returns the name under which one of d's identifiers is known: "Type.Method" for a method.
func (d *Decl) Name(ident *ast.Ident) string {
	if receiver := d.Receiver(); receiver != nil {
		return receiver.Name + "." + ident.Name
	}
	return ident.Name
}

// Receiver returns the name of the type that d is a method of, or nil.
func (d *Decl) Receiver() *ast.Ident {
	if fn, ok := d.Node.(*ast.FuncDecl); ok && fn.Recv.NumFields() > 0 {
		for n := range ast.Preorder(fn.Recv.List[0].Type) {
			if name, ok := n.(*ast.Ident); ok {
				return name
			}
		}
	}
	return nil
}

// names returns the set of names and methods that the cell's declarations declare.
func (c *Cell) names() map[string]bool {
	names := map[string]bool{}
	for _, decl := range c.Decls {
		for _, ident := range decl.Idents() {
			names[decl.Name(ident)] = true
		}
	}
	return names
}
