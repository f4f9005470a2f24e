// Package check type-checks a cell against the earlier ones.
//
// The cell's declarations are checked at package level and its statements as
// the body of a function, beside stubs of the earlier symbols that it mentions.
// So in "n := n + 1" the right side means the earlier n, just as in a nested block.
package check

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/cell"
	"snakelab/notebook/internal/eval/scope"
)

// language is the Go that cells speak. A newer toolchain would accept constructs that nothing here can run.
const language = "go1.26"

// Superseded ends the name under which a stub stands once its own name has been given to something else.
const Superseded = "ˍ"

// A Result is a checked cell.
type Result struct {
	Fset    *token.FileSet
	Pkg     *types.Package
	Info    *types.Info
	Errors  []types.Error
	Imports []scope.Import

	// Locals are the variables that the statements define at their top level.
	Locals []*types.Var
	// TopLevel is the block of the statements.
	TopLevel *types.Scope
	// Earlier holds the symbols of earlier cells, by the name that their stubs have here.
	Earlier map[string]*scope.Symbol

	scope  *scope.Scope
	cell   *cell.Cell
	hidden map[string]bool // the names that the cell takes over
	params *ast.FieldList
}

// Cell checks c, which it leaves unchanged.
//
// A function may use a variable that the same cell's statements define. The
// type of that variable is known only after checking, so the cell is then
// checked again with a package-level stub of it, until the stubs settle.
func Cell(fset *token.FileSet, s *scope.Scope, c *cell.Cell) *Result {
	const mostRounds = 5
	shared := map[string]string{}
	for round := 1; ; round++ {
		r := &Result{Fset: fset, scope: s, cell: c, params: &ast.FieldList{}, Earlier: map[string]*scope.Symbol{}}
		r.check(shared)
		next := r.sharedLocals()
		if maps.Equal(next, shared) || round == mostRounds {
			return r
		}
		shared = next
	}
}

func (r *Result) check(shared map[string]string) {
	r.Pkg, r.Info = types.NewPackage(scope.Main, "main"), NewInfo()
	r.hide(shared)
	r.addImports()
	body := &ast.FuncDecl{Name: ast.NewIdent("_"), Type: &ast.FuncType{}, Body: &ast.BlockStmt{List: r.cell.Body}}
	file := &ast.File{Name: ast.NewIdent("main")}
	for _, decl := range r.cell.Decls {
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
	last := len(stubs.Decls) - 1
	body.Type = stubs.Decls[last].(*ast.FuncDecl).Type
	r.params, stubs.Decls = body.Type.Params, stubs.Decls[:last]
	inner := body.Body
	body.Body = &ast.BlockStmt{List: []ast.Stmt{inner}}

	r.keepErrors(Files(r.Fset, r.Pkg, r.Info, stubs, file), stubs)
	if len(r.Errors) == 0 {
		r.refuseFunctions()
	}
	r.TopLevel = r.Info.Scopes[inner]
	for _, name := range cell.Variables(r.cell.Body) {
		if local, ok := r.Info.Defs[name].(*types.Var); ok && local.Parent() == r.TopLevel {
			r.Locals = append(r.Locals, local)
		}
	}
}

func (r *Result) hide(shared map[string]string) {
	r.hidden = map[string]bool{}
	for name := range shared {
		r.hidden[name] = true
	}
	for _, decl := range r.cell.Decls {
		for _, ident := range decl.Idents() {
			r.hidden[decl.Name(ident)] = true
		}
	}
}

// stubs returns a file that declares the symbols and the shared locals. It ends with a function
// whose parameters are earlier variables that cannot stand at package level, for the statements to see.
func (r *Result) stubs(symbols []*scope.Symbol, shared map[string]string) string {
	var locals string
	for _, name := range slices.Sorted(maps.Keys(shared)) {
		locals += "var " + name + " " + shared[name] + "\n"
	}
	params := map[string]bool{}
	for _, symbol := range symbols {
		if _, isShared := shared[symbol.Name]; symbol.Kind == scope.Var && (isShared || isReserved(symbol.Name) && !r.hidden[symbol.Name]) {
			params[symbol.Name+" "+symbol.Stub.Spell(func(id string) string { return r.spell(r.scope.TypeByID(id)) })] = true
		}
	}
	return "package main\n" + r.scope.Stubs(symbols, r.spell) + locals + "func _(" + strings.Join(slices.Sorted(maps.Keys(params)), ", ") + ")"
}

// isReserved reports whether a package-level variable of this name would be refused, or change what the stubs mean.
func isReserved(name string) bool {
	_, isType := types.Universe.Lookup(name).(*types.TypeName)
	return isType || name == "main" || name == "init"
}

// spell names the stub of a symbol, and notes it in Earlier.
func (r *Result) spell(symbol *scope.Symbol) string {
	superseded := r.scope.Lookup(symbol.Name) != symbol || r.hidden[symbol.Name] || symbol.Kind == scope.Var && isReserved(symbol.Name)
	if owner, method, ok := strings.Cut(symbol.Name, "."); ok {
		if r.hidden[symbol.Name] && !r.hidden[owner] && r.scope.Lookup(symbol.Name) == symbol {
			return method + Superseded
		}
		return method
	}
	name := symbol.Name
	if superseded {
		name = symbol.ID + Superseded
	}
	r.Earlier[name] = symbol
	return name
}

// sharedLocals returns the type of each local that the cell's declarations refer to.
func (r *Result) sharedLocals() map[string]string {
	shared := map[string]string{}
	if len(r.cell.Decls) == 0 {
		return shared
	}
	free := map[string]bool{}
	for _, decl := range r.cell.Decls {
		for name := range mentions(decl.Node) {
			if obj := r.Info.ObjectOf(name); obj == nil || obj.Parent() == types.Universe || obj == r.Pkg.Scope().Lookup(name.Name) {
				free[name.Name] = true
			}
		}
	}
	for _, local := range r.Locals {
		if free[local.Name()] && !isReserved(local.Name()) {
			shared[local.Name()] = strings.ReplaceAll(scope.TextOf(local.Type()).Source(), "invalid type", "_")
		}
	}
	return shared
}

// EarlierOf returns the symbol that obj is the stub of, or nil.
func (r *Result) EarlierOf(obj types.Object) *scope.Symbol {
	if obj == nil || obj.Pkg() != r.Pkg {
		return nil
	}
	if obj.Parent() == r.Pkg.Scope() {
		return r.Earlier[obj.Name()]
	}
	for _, param := range r.params.List {
		if r.Info.Defs[param.Names[0]] == obj {
			return r.scope.Lookup(obj.Name())
		}
	}
	return nil
}

// Predecessor returns the stub of the earlier version of a name or of "Type.Method" that the cell declares, or nil.
func (r *Result) Predecessor(name string) types.Object {
	symbol := r.scope.Lookup(name)
	if symbol == nil {
		return nil
	}
	owner, _, isMethod := strings.Cut(name, ".")
	if !isMethod {
		return r.Pkg.Scope().Lookup(r.spell(symbol))
	}
	if r.hidden[owner] {
		return nil
	}
	method, _, _ := types.LookupFieldOrMethod(r.Pkg.Scope().Lookup(owner).Type(), true, r.Pkg, r.spell(symbol))
	return method
}

// NewInfo returns a types.Info that records everything.
func NewInfo() *types.Info {
	return &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
		Scopes: map[ast.Node]*types.Scope{},
	}
}

// Files checks files that reach packages by their scope.Alias. Unused names are no error.
func Files(fset *token.FileSet, pkg *types.Package, info *types.Info, files ...*ast.File) []types.Error {
	for _, file := range files {
		for name := range mentions(file) {
			if path, ok := scope.Unalias(name.Name); ok {
				declarePackage(pkg, name.Name, path)
			}
		}
	}
	var problems []types.Error
	config := types.Config{GoVersion: language, Error: func(err error) {
		problem, _ := errors.AsType[types.Error](err)
		if last := len(problems) - 1; last >= 0 && strings.HasPrefix(problem.Msg, "\t") { // it continues the last one
			if at := fset.Position(problem.Pos); at.Filename != "" {
				problems[last].Msg += "\n\t" + at.String() + ": " + problem.Msg[1:]
			}
		} else if !strings.Contains(problem.Msg, "declared and not used") || !problem.Soft {
			problems = append(problems, problem)
		}
	}}
	_ = types.NewChecker(&config, fset, pkg, info).Files(files) // each error has gone to config.Error
	return problems
}
