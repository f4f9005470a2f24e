package compile

import (
	"cmp"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/library/catalog"
	"snakelab/notebook/internal/eval/native"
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
	dotted  *types.Package // the library's names that the cell uses with no qualifier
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
	r.Pkg, r.Info = types.NewPackage(scope.Main, "main"), newInfo()
	r.dotted, r.hidden = types.NewPackage("dotted", "dotted"), r.Cell.names()
	r.dotted.MarkComplete()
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

	stubs, err := parse(r.Fset, r.stubs(r.resolve(file), shared))
	if err != nil {
		r.fail(file.Decls[0].Pos(), "earlier declarations cannot be read back: "+err.Error())
	}
	if len(r.Errors) > 0 {
		return
	}
	dot := &ast.ImportSpec{Name: ast.NewIdent("."), Path: &ast.BasicLit{Kind: token.STRING, Value: `"dotted"`}}
	file.Decls = append(file.Decls, &ast.GenDecl{Tok: token.IMPORT, Specs: []ast.Spec{dot}})
	last := len(stubs.Decls) - 1
	body.Type = stubs.Decls[last].(*ast.FuncDecl).Type
	r.params, stubs.Decls = body.Type.Params, stubs.Decls[:last]
	inner := body.Body
	body.Body = &ast.BlockStmt{List: []ast.Stmt{inner}}

	r.keepErrors(checkFiles(r.Fset, r.Pkg, r.dotted, r.Info, stubs, file), stubs)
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
			if obj := r.Info.ObjectOf(name); obj == nil || obj.Parent() == types.Universe || native.IsGlobal(obj) {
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

func (r *Checked) fail(pos token.Pos, message string) {
	r.Errors = append(r.Errors, types.Error{Fset: r.Fset, Pos: pos, Msg: message})
}

// refuseFunctions objects to what go/types accepts but a cell cannot have.
func (r *Checked) refuseFunctions() {
	for _, decl := range r.Cell.Decls {
		if fn, ok := decl.Node.(*ast.FuncDecl); ok && fn.Body == nil {
			r.fail(fn.Name.Pos(), "missing function body")
		}
		// A method is known by its receiver as written, so a later cell could not replace this one.
		if alias, ok := r.Info.Uses[decl.Receiver()].(*types.TypeName); ok && alias.IsAlias() && !r.Cell.Program {
			r.fail(decl.Receiver().Pos(), alias.Name()+" is an alias; write the receiver as "+TypeString(types.Unalias(alias.Type())))
		}
	}
}

// keepErrors keeps the errors that a cell is not excused from, in the order of its text.
// One in the stubs can only follow from another, so it is shown only if there is no other.
func (r *Checked) keepErrors(problems []types.Error, stubs *ast.File) {
	problems = slices.DeleteFunc(problems, r.excused)
	inStubs := func(e types.Error) bool { return stubs.FileStart <= e.Pos && e.Pos <= stubs.FileEnd }
	if own := slices.DeleteFunc(slices.Clone(problems), inStubs); len(own) > 0 {
		problems = own
	}
	slices.SortStableFunc(problems, func(a, b types.Error) int {
		p, q := r.Fset.Position(a.Pos), r.Fset.Position(b.Pos)
		return cmp.Or(cmp.Compare(p.Filename, q.Filename), p.Line-q.Line, p.Column-q.Column)
	})
	for _, problem := range problems {
		r.fail(problem.Pos, Readable(problem.Msg))
	}
}

// excused reports whether e objects to what a cell's top level allows: a bare value, and a repeated :=.
func (r *Checked) excused(e types.Error) bool {
	for _, stmt := range r.Cell.Body {
		switch stmt := unlabel(stmt).(type) {
		case *ast.ExprStmt:
			if strings.HasSuffix(e.Msg, " is not used") && stmt.Pos() == e.Pos {
				return true
			}
		case *ast.AssignStmt:
			if strings.HasPrefix(e.Msg, "no new variables") && stmt.TokPos == e.Pos {
				return true
			}
		}
	}
	return false
}

// newInfo returns a types.Info that records everything.
func newInfo() *types.Info {
	return &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
		Scopes: map[ast.Node]*types.Scope{},
	}
}

// onePackage is the types.Importer of files that import nothing else.
type onePackage struct{ pkg *types.Package }

func (o onePackage) Import(string) (*types.Package, error) { return o.pkg, nil }

// checkFiles checks files that import one package, and reach the others by their scope.Alias. Unused names are no error.
func checkFiles(fset *token.FileSet, pkg, imported *types.Package, info *types.Info, files ...*ast.File) []types.Error {
	for _, file := range files {
		for name := range mentions(file) {
			if path, ok := scope.Unalias(name.Name); ok {
				declarePackage(pkg, name.Name, path)
			}
		}
	}
	var problems []types.Error
	config := types.Config{GoVersion: catalog.Go, Importer: onePackage{imported}, Error: func(err error) {
		problem, _ := errors.AsType[types.Error](err)
		if last := len(problems) - 1; last >= 0 && strings.HasPrefix(problem.Msg, "\t") { // it continues the last one
			if at := fset.Position(problem.Pos); at.Filename != "" {
				problems[last].Msg += "\n\t" + at.String() + ": " + problem.Msg[1:]
			}
		} else if !strings.Contains(problem.Msg, " and not used") || !problem.Soft {
			problems = append(problems, problem)
		}
	}}
	_ = types.NewChecker(&config, fset, pkg, info).Files(files) // each error has gone to config.Error
	return problems
}
