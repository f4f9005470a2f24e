package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"snakelab/notebook/internal/eval/syntax"
)

// within reports whether a node of stmt passes the test, leaving aside the statements nested in it.
func within(stmt ast.Stmt, test func(ast.Node) bool) (found bool) {
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		block, ok := n.(*ast.BlockStmt)
		if !ok {
			found = found || n != nil && test(n)
			return !found
		}
		for _, clause := range block.List {
			if clause, ok := clause.(*ast.CaseClause); ok {
				for _, value := range clause.List {
					ast.Inspect(value, visit)
				}
			}
		}
		return false
	}
	ast.Inspect(stmt, visit)
	return found
}

func (m *Marker) canPanic(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.CallExpr:
		return !syntax.IsRuntime(n.Fun) && !m.isHarmless(n.Fun)
	case *ast.SelectorExpr:
		return !syntax.IsRuntime(n)
	case *ast.IndexExpr, *ast.SliceExpr, *ast.StarExpr, *ast.TypeAssertExpr, *ast.SendStmt, *ast.SelectStmt, *ast.RangeStmt:
		return true
	case *ast.BinaryExpr:
		if t := m.Info.TypeOf(n.X); t != nil && (n.Op == token.EQL || n.Op == token.NEQ) {
			return types.IsInterface(t) && !m.Info.Types[n.Y].IsNil() // its values may be uncomparable
		}
		return slices.Contains([]token.Token{token.QUO, token.REM, token.SHL, token.SHR}, n.Op)
	case *ast.AssignStmt:
		return slices.Contains([]token.Token{token.QUO_ASSIGN, token.REM_ASSIGN, token.SHL_ASSIGN, token.SHR_ASSIGN}, n.Tok)
	}
	return false
}

// isHarmless reports whether fun is a builtin or a conversion that never panics.
func (m *Marker) isHarmless(fun ast.Expr) bool {
	name, _ := fun.(*ast.Ident)
	switch obj := m.Info.Uses[name].(type) {
	case *types.Builtin:
		return slices.Contains([]string{"len", "cap", "min", "max", "append", "new"}, obj.Name())
	case *types.TypeName:
		return obj.Pkg() == nil
	}
	return false
}

func callsRecover(n ast.Node) bool {
	name, ok := n.(*ast.Ident)
	return ok && name.Name == "recover"
}
