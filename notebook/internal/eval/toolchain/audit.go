package toolchain

import (
	"fmt"
	"go/ast"
	"slices"

	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/ipc"
)

func refuse(name, why, advice string) error {
	return &ipc.Error{
		Name:    ipc.ReturnedError,
		Message: fmt.Sprintf("%s cannot start from its declaration: %s", name, why),
		Trace:   []string{"Compiled code runs no statement of a cell. " + advice},
	}
}

// audit refuses a variable whose declaration does not give the value that it has in the session, and warns if it may not.
func (a *assembler) audit(names []string, pieces []*piece) (warnings []string, err error) {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !a.isVariable(name) })
	first := len(a.history)
	for _, name := range names {
		if err := a.auditDeclaration(name); err != nil {
			return nil, err
		}
		first = min(first, a.variable(name).cell)
	}
	warned := map[string]bool{}
	for i := first; i < len(a.history); i++ {
		if len(steps(a.cell(i))) == 0 {
			continue
		}
		checked := compile.Check(a.fset, a.scope, a.cell(i))
		for j, step := range steps(a.cell(i)) {
			e, here := effectsOf(checked, step), place{i, j}
			if slices.ContainsFunc(pieces, func(p *piece) bool { return p.place == here }) {
				// The program runs this step itself, but for what a := assigns to an earlier variable.
				if _, isDefinition := step.(*ast.AssignStmt); !isDefinition {
					continue
				}
				e = effects{assigns: e.assigns}
			}
			_, called, err := a.reach(e.needs, false)
			if err != nil {
				return nil, err
			}
			at := a.fset.Position(step.Pos())
			for _, name := range names {
				alters := func(p *piece) bool { return slices.Contains(p.mayAlter, name) }
				switch {
				case a.variable(name).compare(here) >= 0:
				case slices.Contains(e.assigns, name):
					return nil, refuse(name, fmt.Sprintf("%s:%d changes it", at.Filename, at.Line),
						"Give it its value where it is declared, by calling a function if need be.")
				case !warned[name] && (slices.Contains(e.mayAlter, name) || slices.ContainsFunc(called, alters)):
					warned[name] = true
					warnings = append(warnings, fmt.Sprintf("%s starts from its declaration, without what %s:%d may have done to it", name, at.Filename, at.Line))
				}
			}
		}
	}
	return warnings, nil
}

// auditDeclaration refuses a variable that was computed from one which has been declared again since.
func (a *assembler) auditDeclaration(name string) error {
	v := a.variable(name)
	pieces, err := a.piecesOfVariable(name)
	if err != nil {
		return err
	}
	own := pieces[slices.IndexFunc(pieces, func(p *piece) bool { return p.place == v.place })]
	read, _, err := a.reach(own.reads, false)
	for _, other := range read {
		if !a.isVariable(other) {
			continue
		}
		// Variables at the top of one cell may stand in any order, as Go's do.
		w := a.variable(other)
		if w == nil || w.compare(v.place) < 0 || w.cell == v.cell && w.hoisted && w != v {
			continue
		}
		if w == v {
			return refuse(name, "that uses an earlier "+name, "Declare it under a new name, or in one step.")
		}
		return refuse(name, fmt.Sprintf("that uses %s, which %s has declared again", other, a.history[w.cell].Name), "Declare "+name+" again too.")
	}
	return err
}
