package compile

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// A step is what a cell does as one statement of its top level: the statement itself,
// the initialiser of a variable, or the call of init or main.
type step struct {
	source  string
	defines []string // the variables that it gives a value
}

// sequence joins the steps, and tells the runtime of each that finishes. That is how it knows which
// variables have a value, and how much of a failed cell is safe to run again. An interrupt ends the cell there.
func (l *lowering) sequence(steps []step) string {
	if l.source.Cut && l.source.Steps == 0 {
		return ""
	}
	var b strings.Builder
	for i, step := range steps {
		if l.source.Cut && l.source.Steps == i {
			fmt.Fprintf(&b, "%s.Quit()\n", runtimeAlias)
		}
		b.WriteString(step.source + "\n")
		if i < len(steps)-1 || len(step.defines) > 0 {
			fmt.Fprintf(&b, "%s.Finished(%d)\n", runtimeAlias, i+1)
		}
	}
	return b.String()
}

// initializers give the declared variables their values, in Go's order, which yaegi does not keep.
func (l *lowering) initializers() (steps []step) {
	for _, decl := range l.Cell.Decls {
		if group, ok := decl.Node.(*ast.GenDecl); ok && group.Tok == token.VAR {
			for _, spec := range group.Specs {
				if spec := spec.(*ast.ValueSpec); len(spec.Values) == 0 {
					steps = append(steps, l.assign(variablesOf(l.Info, spec.Names)))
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
	for i, labelled := range l.Cell.Body {
		stmt := unlabel(labelled)
		step := l.statement(stmt, i == len(l.Cell.Body)-1)
		step.source = l.edited(labelled, edit{stmt.Pos(), stmt.End(), step.source})
		steps = append(steps, step)
	}
	return steps
}

func (l *lowering) statement(stmt ast.Stmt, last bool) (all step) {
	switch stmt := stmt.(type) {
	case *ast.ExprStmt:
		return step{source: l.echo(stmt, last, l.lowered(stmt.X))}
	case *ast.DeclStmt:
		for _, spec := range stmt.Decl.(*ast.GenDecl).Specs {
			spec := spec.(*ast.ValueSpec)
			one := l.assign(variablesOf(l.Info, spec.Names), spec.Values...)
			all = step{all.source + one.source + "\n", append(all.defines, one.defines...)}
		}
		return all
	case *ast.AssignStmt:
		if stmt.Tok == token.DEFINE {
			return l.assign(variablesOf(l.Info, stmt.Lhs), stmt.Rhs...)
		}
		l.noteUses(variablesOf(l.Info, stmt.Lhs), stmt.Rhs)
		return step{source: l.lowered(stmt, l.noteFunctions(stmt)...)}
	}
	return step{source: l.lowered(stmt)}
}

// variablesOf returns the variable that each place is, or is a part of: the x of x.f[i]. It may be nil.
func variablesOf[E ast.Expr](info *types.Info, places []E) (variables []*types.Var) {
	for _, place := range places {
		variable, _ := info.ObjectOf(firstIdent(place)).(*types.Var)
		variables = append(variables, variable)
	}
	return variables
}

// assign gives values to variables, of which any may be blank. With no values, it gives them zero.
func (l *lowering) assign(variables []*types.Var, values ...ast.Expr) (s step) {
	var left, right []string
	for _, variable := range variables {
		id := "_"
		if variable != nil && variable.Name() != "_" {
			id, s.defines = l.symbols[variable.Name()].ID, append(s.defines, variable.Name())
			if values == nil && l.kept[variable.Name()] {
				s.source += fmt.Sprintf("%s{ var _zero %s; %s = _zero }", l.at(variable.Pos()), l.spell(variable.Type()), id)
			}
		}
		left = append(left, id)
	}
	for i, value := range values {
		if tv := l.Info.Types[value]; left[i] == "_" && (tv.IsNil() || tv.Value != nil) {
			right = append(right, "0") // "var _ *T = nil" is valid, but "_ = nil" is not
		} else {
			right = append(right, l.lowered(value, l.noteFunctions(value)...))
		}
	}
	if values != nil {
		l.noteUses(variables, values)
		s.source = l.at(values[0].Pos()) + strings.Join(left, ", ") + " = " + strings.Join(right, ", ")
	}
	return s
}
