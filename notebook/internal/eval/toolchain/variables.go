package toolchain

import (
	"cmp"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/scope"
)

// A place is where something stands in the history.
type place struct {
	cell int
	step int // its index among the cell's steps
}

func (p place) compare(q place) int {
	return cmp.Or(cmp.Compare(p.cell, q.cell), cmp.Compare(p.step, q.step))
}

// A variable is the latest declaration of a name.
type variable struct {
	place
	name *ast.Ident
	spec *ast.ValueSpec // for := too
	// hoisted says that it is among its cell's declarations, and not its statements.
	hoisted bool
}

// cell returns the syntax of a cell of the history, which is empty for a command.
func (a *assembler) cell(i int) *compile.Cell {
	if a.parsed[i] == nil {
		c, err := compile.Parse(a.fset, a.history[i].Name, a.history[i].Code)
		if err != nil {
			c = &compile.Cell{}
		}
		a.parsed[i] = c
	}
	return a.parsed[i]
}

// steps returns what runs when a cell does: its variables' declarations, its init functions, and its statements.
func steps(c *compile.Cell) (all []ast.Node) {
	var inits []ast.Node
	for _, decl := range c.Decls {
		if group, ok := decl.Node.(*ast.GenDecl); ok && group.Tok == token.VAR {
			all = append(all, specs(group)...)
		} else if fn, ok := decl.Node.(*ast.FuncDecl); ok && fn.Name.Name == "init" && fn.Recv == nil {
			inits = append(inits, fn)
		}
	}
	all = append(all, inits...)
	for _, stmt := range c.Body {
		if decl, ok := compile.Unlabel(stmt).(*ast.DeclStmt); ok {
			all = append(all, specs(decl.Decl.(*ast.GenDecl))...)
		} else {
			all = append(all, compile.Unlabel(stmt))
		}
	}
	return all
}

func specs(group *ast.GenDecl) (all []ast.Node) {
	for _, spec := range group.Specs {
		all = append(all, spec)
	}
	return all
}

// declaration returns the variables that a step declares, or nil.
func declaration(step ast.Node) *ast.ValueSpec {
	assign, ok := step.(*ast.AssignStmt)
	if !ok || assign.Tok != token.DEFINE {
		spec, _ := step.(*ast.ValueSpec)
		return spec
	}
	spec := &ast.ValueSpec{Values: assign.Rhs}
	for _, left := range assign.Lhs {
		spec.Names = append(spec.Names, left.(*ast.Ident))
	}
	return spec
}

// variable finds a name in the last cell that declares it, or returns nil. A second := in that cell only assigns.
func (a *assembler) variable(name string) *variable {
	for i := len(a.history) - 1; i >= 0 && a.variables[name] == nil; i-- {
		if !strings.Contains(a.history[i].Code, name) {
			continue
		}
		for j, step := range slices.Backward(steps(a.cell(i))) {
			if spec := declaration(step); spec != nil {
				if k := slices.IndexFunc(spec.Names, func(n *ast.Ident) bool { return n.Name == name }); k >= 0 {
					hoisted := slices.ContainsFunc(a.cell(i).Decls, func(d *compile.Decl) bool { return d.Node.Pos() <= step.Pos() && step.End() <= d.Node.End() })
					a.variables[name] = &variable{place{i, j}, spec.Names[k], spec, hoisted}
				}
			}
		}
	}
	return a.variables[name]
}

// text returns a node of a cell as it was typed, with its position.
func (a *assembler) text(i int, n ast.Node) string {
	code := strings.TrimPrefix(a.history[i].Code, "\uFEFF")
	offset := func(pos token.Pos) int {
		p := a.fset.Position(pos)
		lines := strings.SplitAfterN(code, "\n", p.Line)
		return min(len(code), len(code)-len(lines[len(lines)-1])+max(0, p.Column-1))
	}
	from := offset(n.Pos())
	return compile.At(a.fset.Position(n.Pos())) + code[from:min(len(code), from+int(n.End()-n.Pos()))]
}

// piecesOfVariable returns the declaration of a variable, and the init functions of its cell.
func (a *assembler) piecesOfVariable(name string) ([]*piece, error) {
	v := a.variable(name)
	if v == nil {
		return nil, refuse(name, "the cell that declares it was not kept", "Declare it again.")
	}
	names, values := []string{name}, v.spec.Values
	if len(values) == len(v.spec.Names) {
		i := slices.Index(v.spec.Names, v.name)
		values = values[i : i+1]
	} else if len(values) == 1 { // one call gives them all, and is to be made once
		names = nil
		for _, other := range v.spec.Names {
			if w := a.variable(other.Name); w != nil && w.name == other && a.isVariable(other.Name) {
				names = append(names, other.Name)
			} else {
				names = append(names, "_")
			}
		}
	}
	source := "var" + compile.At(a.fset.Position(v.spec.Names[0].Pos())) + strings.Join(names, ", ")
	if v.spec.Type != nil { // on the names' line, or a semicolon would come between them
		source += " (" + a.text(v.cell, v.spec.Type) + ")"
	}
	if len(values) > 0 {
		source += " =" + a.text(v.cell, values[0])
	}
	sources := map[int]string{v.step: source}
	for j, step := range steps(a.cell(v.cell)) {
		if _, isInit := step.(*ast.FuncDecl); isInit {
			sources[j] = a.text(v.cell, step)
		}
	}
	var pieces []*piece
	for _, step := range slices.Sorted(maps.Keys(sources)) {
		p, err := a.piece(sources[step], nil)
		if err != nil {
			return nil, err
		}
		p.place, pieces = place{v.cell, step}, append(pieces, p)
	}
	return pieces, nil
}

func (a *assembler) isVariable(name string) bool {
	symbol := a.scope.Lookup(name)
	return symbol != nil && symbol.Kind == scope.Var
}
