package compile

import (
	"cmp"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/library/catalog"
	"snakelab/notebook/internal/eval/scope"
)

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

// NewInfo returns a types.Info that records everything.
func NewInfo() *types.Info {
	return &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
		Scopes: map[ast.Node]*types.Scope{},
	}
}

// checkFiles checks files that reach packages by their scope.Alias. Unused names are no error.
func checkFiles(fset *token.FileSet, pkg *types.Package, info *types.Info, files ...*ast.File) []types.Error {
	for _, file := range files {
		for name := range mentions(file) {
			if path, ok := scope.Unalias(name.Name); ok {
				declarePackage(pkg, name.Name, path)
			}
		}
	}
	var problems []types.Error
	config := types.Config{GoVersion: catalog.Go, Error: func(err error) {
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
