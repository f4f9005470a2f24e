package compile

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"strings"

	"snakelab/notebook/internal/eval/scope"
)

// Checked is what the type checker has found in a cell.
type Checked struct {
	Fset    *token.FileSet
	Cell    *Cell
	Pkg     *types.Package
	Info    *types.Info
	Errors  []types.Error
	Imports []scope.Import

	// locals are the variables that the statements define at their top level.
	locals []*types.Var
	// TopLevel is the block of the statements.
	TopLevel *types.Scope
	// stubbed holds the symbols of earlier cells, by the name that their stubs have here.
	stubbed map[string]*scope.Symbol

	earlier *scope.Scope
	hidden  map[string]bool // the names that the cell takes over
	params  *ast.FieldList
}

// Check type-checks c against the earlier cells, and leaves its meaning unchanged.
//
// The cell's declarations are checked at package level and its statements as
// the body of a function, beside stubs of the earlier symbols that it mentions.
// So in "n := n + 1" the right side means the earlier n, just as in a nested block.
//
// A function may use a variable that the same cell's statements define. The
// type of that variable is known only after checking, so the cell is then
// checked again with a package-level stub of it, until the stubs settle.
func Check(fset *token.FileSet, s *scope.Scope, c *Cell) *Checked {
	const mostRounds = 5
	shared := map[string]string{}
	for round := 1; ; round++ {
		r := &Checked{Fset: fset, earlier: s, Cell: c, params: &ast.FieldList{}, stubbed: map[string]*scope.Symbol{}}
		r.check(shared)
		next := r.sharedLocals()
		if maps.Equal(next, shared) || round == mostRounds {
			return r
		}
		shared = next
	}
}

func (r *Checked) check(shared map[string]string) {
	r.Pkg, r.Info = types.NewPackage(scope.Main, "main"), NewInfo()
	r.hidden = r.Cell.names()
	for name := range shared {
		r.hidden[name] = true
	}
	r.addImports()
	body := &ast.FuncDecl{Name: ast.NewIdent("_"), Type: &ast.FuncType{}, Body: &ast.BlockStmt{List: r.Cell.Body}}
	file := &ast.File{Name: ast.NewIdent("main")}
	for _, decl := range r.Cell.Decls {
		file.Decls = append(file.Decls, decl.Node)
	}
	file.Decls = append(file.Decls, body)

	stubs, err := parser.ParseFile(r.Fset, "", r.stubs(r.resolve(file), shared), parser.SkipObjectResolution)
	if err != nil {
		r.fail(file.Decls[0].Pos(), "earlier declarations cannot be read back: "+err.Error())
	}
	if r.refuseForeignMethods(); len(r.Errors) > 0 {
		return
	}
	r.shieldForeignTypes()
	last := len(stubs.Decls) - 1
	body.Type = stubs.Decls[last].(*ast.FuncDecl).Type
	r.params, stubs.Decls = body.Type.Params, stubs.Decls[:last]
	inner := body.Body
	body.Body = &ast.BlockStmt{List: []ast.Stmt{inner}}

	r.keepErrors(checkFiles(r.Fset, r.Pkg, r.Info, stubs, file), stubs)
	if len(r.Errors) == 0 {
		r.refuseFunctions()
	}
	r.TopLevel = r.Info.Scopes[inner]
	for _, name := range definedIn(r.Cell.Body) {
		if local, ok := r.Info.Defs[name].(*types.Var); ok && local.Parent() == r.TopLevel {
			r.locals = append(r.locals, local)
		}
	}
}

// sharedLocals returns the type of each local that the cell's declarations refer to.
func (r *Checked) sharedLocals() map[string]string {
	shared := map[string]string{}
	if len(r.Cell.Decls) == 0 {
		return shared
	}
	free := map[string]bool{}
	for _, decl := range r.Cell.Decls {
		for name := range mentions(decl.Node) {
			if obj := r.Info.ObjectOf(name); obj == nil || obj.Parent() == types.Universe || obj == r.Pkg.Scope().Lookup(name.Name) {
				free[name.Name] = true
			}
		}
	}
	for _, local := range r.locals {
		if free[local.Name()] && !isReserved(local.Name()) {
			shared[local.Name()] = strings.ReplaceAll(scope.TextOf(local.Type()).Source(), "invalid type", "_")
		}
	}
	return shared
}
