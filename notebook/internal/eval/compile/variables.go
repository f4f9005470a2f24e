package compile

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"snakelab/notebook/internal/eval/cell"
	"snakelab/notebook/internal/eval/syntax"
)

// initializers returns the statements that give the declared variables their values, in Go's order, which yaegi does not keep.
func (l *lowering) initializers() (list []ast.Stmt) {
	if l.restoring {
		return nil
	}
	for _, decl := range l.cell.Decls {
		if group, ok := decl.Node.(*ast.GenDecl); ok && group.Tok == token.VAR {
			for _, spec := range group.Specs {
				if spec := spec.(*ast.ValueSpec); len(spec.Values) == 0 {
					list = append(list, l.specify(spec)...)
				}
			}
		}
	}
	for _, initializer := range l.Info.InitOrder {
		list = append(list, l.assign(initializer.Lhs, initializer.Rhs)...)
	}
	return list
}

// statements returns the cell's statements with each definition turned into an assignment, and each bare value echoed.
func (l *lowering) statements() (list []ast.Stmt) {
	for i, stmt := range l.cell.Body {
		for label, ok := stmt.(*ast.LabeledStmt); ok && !takesLabel(cell.Unlabel(stmt)); label, ok = stmt.(*ast.LabeledStmt) {
			stmt, label.Stmt = label.Stmt, &ast.BlockStmt{Lbrace: label.Pos(), Rbrace: label.Pos()}
			list = append(list, label)
		}
		list = append(list, l.statement(stmt, i == len(l.cell.Body)-1)...)
	}
	return list
}

// takesLabel reports whether break and continue may name a label on stmt.
func takesLabel(stmt ast.Stmt) bool {
	switch stmt.(type) {
	case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		return true
	}
	return false
}

func (l *lowering) statement(stmt ast.Stmt, last bool) (list []ast.Stmt) {
	switch stmt := stmt.(type) {
	case *ast.ExprStmt:
		return []ast.Stmt{l.echo(stmt, last)}
	case *ast.DeclStmt:
		for _, spec := range stmt.Decl.(*ast.GenDecl).Specs {
			list = append(list, l.specify(spec.(*ast.ValueSpec))...)
		}
		return list
	case *ast.AssignStmt:
		if stmt.Tok == token.DEFINE {
			var variables []*types.Var
			for _, left := range stmt.Lhs {
				variable, _ := l.Info.ObjectOf(left.(*ast.Ident)).(*types.Var)
				variables = append(variables, variable)
			}
			return l.assign(variables, stmt.Rhs...)
		}
	}
	return []ast.Stmt{stmt}
}

func (l *lowering) specify(spec *ast.ValueSpec) (list []ast.Stmt) {
	var variables []*types.Var
	for _, name := range spec.Names {
		variables = append(variables, l.Info.Defs[name].(*types.Var))
	}
	if len(spec.Values) > 0 {
		return l.assign(variables, spec.Values...)
	}
	for _, variable := range variables {
		if l.kept[variable.Name()] {
			reset := fmt.Sprintf("{ var _zero %s; %s = _zero }", l.spell(variable.Type()), l.symbols[variable.Name()].ID)
			list = append(list, syntax.Stmt(variable.Pos(), reset))
		}
	}
	return append(list, l.defined(variables)...)
}

// assign returns the assignment of values to variables, of which any may be blank.
func (l *lowering) assign(variables []*types.Var, values ...ast.Expr) []ast.Stmt {
	pos := values[0].Pos()
	stmt := &ast.AssignStmt{TokPos: pos, Tok: token.ASSIGN, Rhs: values}
	for i, variable := range variables {
		name := "_"
		if variable != nil && variable.Name() != "_" {
			name = l.symbols[variable.Name()].ID
		} else if len(values) == len(variables) && l.Info.Types[values[i]].IsNil() {
			values[i] = syntax.Expr(pos, "0") // "var _ *T = nil" is valid, but "_ = nil" is not
		}
		stmt.Lhs = append(stmt.Lhs, syntax.Ident(pos, name))
	}
	return append([]ast.Stmt{stmt}, l.defined(variables)...)
}

// defined returns the statements that tell the runtime that the variables now have values.
func (l *lowering) defined(variables []*types.Var) (list []ast.Stmt) {
	for _, variable := range variables {
		if variable != nil && variable.Name() != "_" && l.symbols[variable.Name()].Unset != "" {
			list = append(list, syntax.CallRuntime(variable.Pos(), "Defined", syntax.Quote(variable.Pos(), variable.Name())))
		}
	}
	return list
}
