package compile

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A step is what a cell does as one statement of its top level: the statement itself,
// the initialiser of a variable, or the call of init or main.
type step struct {
	list    []ast.Stmt
	defines []string // the variables that had no value before it
}

// sequence joins the steps, and tells the runtime of each that finishes. That is how it knows which
// variables have a value, and how much of a failed cell is safe to run again. An interrupt ends the cell there.
func (l *lowering) sequence(steps []step) (list []ast.Stmt) {
	if l.source.Cut && l.source.Steps == 0 {
		return nil
	}
	for i, step := range steps {
		if l.source.Cut && l.source.Steps == i {
			list = append(list, callRuntime(l.pos, "Quit"))
		}
		list, l.defines = append(list, step.list...), append(l.defines, step.defines)
		if i < len(steps)-1 || len(step.defines) > 0 {
			list = append(list, callRuntime(l.pos, "Finished", intLit(l.pos, i+1)))
		}
	}
	return list
}

// initializers give the declared variables their values, in Go's order, which yaegi does not keep.
func (l *lowering) initializers() (steps []step) {
	for _, decl := range l.Cell.Decls {
		if group, ok := decl.Node.(*ast.GenDecl); ok && group.Tok == token.VAR {
			for _, spec := range group.Specs {
				if spec := spec.(*ast.ValueSpec); len(spec.Values) == 0 {
					steps = append(steps, l.specify(spec))
				}
			}
		}
	}
	for _, initializer := range l.Info.InitOrder {
		steps = append(steps, l.assign(initializer.Lhs, initializer.Rhs))
	}
	return steps
}

// statements returns the cell's statements with each definition turned into an assignment, and each bare value echoed.
func (l *lowering) statements() (steps []step) {
	for i, stmt := range l.Cell.Body {
		labels, stmt := splitLabels(stmt)
		step := l.statement(stmt, i == len(l.Cell.Body)-1)
		step.list = append(labels, step.list...)
		steps = append(steps, step)
	}
	return steps
}

func (l *lowering) statement(stmt ast.Stmt, last bool) step {
	switch stmt := stmt.(type) {
	case *ast.ExprStmt:
		return step{list: newStmts(stmt.Pos(), l.echo(stmt, last, "_0"), stmt.X)}
	case *ast.DeclStmt:
		var all step
		for _, spec := range stmt.Decl.(*ast.GenDecl).Specs {
			one := l.specify(spec.(*ast.ValueSpec))
			all = step{slices.Concat(all.list, one.list), slices.Concat(all.defines, one.defines)}
		}
		return all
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
	return step{list: []ast.Stmt{stmt}}
}

func (l *lowering) specify(spec *ast.ValueSpec) step {
	var variables []*types.Var
	for _, name := range spec.Names {
		variables = append(variables, l.Info.Defs[name].(*types.Var))
	}
	if len(spec.Values) > 0 {
		return l.assign(variables, spec.Values...)
	}
	var resets []ast.Stmt
	for _, variable := range variables {
		if l.kept[variable.Name()] {
			reset := fmt.Sprintf("{ var _zero %s; %s = _zero }", l.spell(variable.Type()), l.symbols[variable.Name()].ID)
			resets = append(resets, newStmt(variable.Pos(), reset))
		}
	}
	return step{resets, l.unset(variables)}
}

// assign gives values to variables, of which any may be blank.
func (l *lowering) assign(variables []*types.Var, values ...ast.Expr) step {
	pos := values[0].Pos()
	stmt := &ast.AssignStmt{TokPos: pos, Tok: token.ASSIGN, Rhs: values}
	for i, variable := range variables {
		name := "_"
		if variable != nil && variable.Name() != "_" {
			name = l.symbols[variable.Name()].ID
		} else if len(values) == len(variables) && l.Info.Types[values[i]].IsNil() {
			values[i] = intLit(pos, 0) // "var _ *T = nil" is valid, but "_ = nil" is not
		}
		stmt.Lhs = append(stmt.Lhs, newIdent(pos, name))
	}
	return step{[]ast.Stmt{stmt}, l.unset(variables)}
}

// unset returns the names of those variables that have no value yet.
func (l *lowering) unset(variables []*types.Var) (names []string) {
	for _, variable := range variables {
		if variable != nil && variable.Name() != "_" && l.symbols[variable.Name()].Unset != "" {
			names = append(names, variable.Name())
		}
	}
	return names
}
