package mend

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
)

// separateLabels gives goto a label of its own, on a statement that does
// nothing, and leaves the original only where break or continue uses it. It also drops empty statements.
//
// The passes that put statements before a loop could not tell on which side goto must land.
func separateLabels(u *unit) {
	targets, needed := map[types.Object]types.Object{}, map[types.Object]bool{}
	inspect(u, func(s *ast.BranchStmt) {
		label := u.object(s.Label)
		if s.Tok != token.GOTO {
			needed[label] = true
			return
		}
		targets[label] = cmp.Or[types.Object](targets[label], types.NewLabel(label.Pos(), nil, label.Name()))
		s.Label = u.use(targets[label])
	})
	each(u, func(s *ast.LabeledStmt) {
		for ; s != nil && u.at.Index() >= 0; s, _ = s.Stmt.(*ast.LabeledStmt) {
			if target := targets[u.object(s.Label)]; target != nil {
				u.at.InsertBefore(&ast.LabeledStmt{Label: u.def(target), Stmt: u.noOp()})
			}
			if !needed[u.object(s.Label)] {
				u.at.Replace(s.Stmt)
			}
		}
	})
	each(u, func(*ast.EmptyStmt) { u.at.Delete() })
}

// splitDeclarations leaves only `var x T` and :=. Local constants and types go
// the way of the global ones.
//
// yaegi computes the value of `var x T = ...` in type T, whatever its operands are.
func splitDeclarations(u *unit) {
	expand(u, func(s *ast.DeclStmt) []ast.Stmt {
		list := []ast.Stmt{}
		for _, spec := range s.Decl.(*ast.GenDecl).Specs {
			spec, ok := spec.(*ast.ValueSpec)
			if !ok || s.Decl.(*ast.GenDecl).Tok != token.VAR {
				continue
			}
			u.moveTo(spec)
			define := &ast.AssignStmt{Tok: token.DEFINE, Rhs: spec.Values}
			for _, name := range spec.Names {
				define.Lhs = append(define.Lhs, name)
				if spec.Values == nil {
					list = append(list, u.declare(u.object(name)))
				}
			}
			if spec.Values != nil {
				list = append(list, define)
			}
		}
		return list
	})
}

// hoistInits moves the init statement of an if or a switch in front of it,
// where it can become several. For that, each else if gets a block.
//
// yaegi skips the tag of a switch that has one.
func hoistInits(u *unit) {
	inspect(u, func(s *ast.IfStmt) {
		if isA[*ast.IfStmt](s.Else) {
			s.Else = block(s.Else)
		}
	})
	expand(u, func(s *ast.IfStmt) []ast.Stmt { return hoist(&s.Init, s) })
	expand(u, func(s *ast.SwitchStmt) []ast.Stmt { return hoist(&s.Init, s) })
	expand(u, func(s *ast.TypeSwitchStmt) []ast.Stmt { return hoist(&s.Init, s) })
}

func hoist(init *ast.Stmt, s ast.Stmt) (list []ast.Stmt) {
	if *init != nil {
		list, *init = []ast.Stmt{*init, s}, nil
	}
	return list
}
