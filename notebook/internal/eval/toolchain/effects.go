package toolchain

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"snakelab/notebook/internal/eval/compile"
)

// effects is what some code does with the session's names.
type effects struct {
	needs    []string // all that it mentions
	reads    []string // those outside function literals, which count as soon as it runs
	assigns  []string // the variables that it changes outside function literals
	mayAlter []string // those too, and the variables that it changes in a literal or hands out to be changed
}

func effectsOf(checked *compile.Checked, root ast.Node) (e effects) {
	ast.PreorderStack(root, nil, func(n ast.Node, stack []ast.Node) bool {
		ident, _ := n.(*ast.Ident)
		if !isGlobal(checked, checked.Info.Uses[ident]) {
			return true
		}
		deferred := slices.ContainsFunc(stack, func(n ast.Node) bool { _, ok := n.(*ast.FuncLit); return ok })
		assigned, exposed := treatment(checked.Info, ident, stack)
		add := func(names *[]string, yes bool) {
			if yes {
				*names = append(*names, ident.Name)
			}
		}
		add(&e.needs, true)
		add(&e.reads, !deferred)
		add(&e.assigns, assigned && !deferred)
		add(&e.mayAlter, assigned || exposed)
		return true
	})
	return e
}

// treatment reports whether the code round a name assigns to it or to a part of it, or lets other code do so.
func treatment(info *types.Info, part ast.Expr, ancestors []ast.Node) (assigned, exposed bool) {
	for _, ancestor := range slices.Backward(ancestors) {
		switch outer := ancestor.(type) {
		case *ast.ParenExpr, *ast.StarExpr:
		case *ast.IndexExpr:
			if outer.X != part {
				return false, false
			}
		case *ast.SliceExpr:
			if outer.X != part {
				return false, false
			}
		case *ast.SelectorExpr:
			if method, ok := info.Uses[outer.Sel].(*types.Func); ok {
				return false, isShared(method.Signature().Recv().Type())
			}
		case *ast.AssignStmt:
			assigned = slices.Contains(outer.Lhs, part)
			return assigned, isShared(info.TypeOf(part))
		case *ast.IncDecStmt:
			return true, false
		case *ast.RangeStmt:
			return outer.X != part, false
		case *ast.UnaryExpr:
			return false, outer.Op == token.AND || outer.Op == token.ARROW
		case *ast.SendStmt:
			return outer.Chan == part, false
		case *ast.CallExpr:
			switch callee := typeutil.Callee(info, outer).(type) {
			case *types.Builtin:
				return slices.Contains([]string{"clear", "close", "copy", "delete"}, callee.Name()) && outer.Args[0] == part, false
			case *types.Func:
				if callee.Pkg() != nil && callee.Pkg().Path() == "fmt" {
					return false, false
				}
			}
			return false, isShared(info.TypeOf(part))
		default:
			return false, false
		}
		part = ancestor.(ast.Expr)
	}
	return false, false
}

// isShared reports whether a copy of a value can be used to change the original.
func isShared(t types.Type) bool {
	if t == nil {
		return false
	}
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Map, *types.Chan:
		return true
	}
	return false
}
