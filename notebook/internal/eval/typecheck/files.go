package typecheck

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"snakelab/notebook/internal/eval/library/spell"
	"snakelab/notebook/internal/eval/scope"
)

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
	config := types.Config{GoVersion: spell.Go, Error: func(err error) {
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
