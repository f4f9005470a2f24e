package main

import (
	"go/ast"
	"go/token"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"snakelab/core"
	"snakelab/notebook/internal/eval/compile"
)

// A reader who runs one cell should not wait for every search above it. This file
// finds, from their syntax, the earlier cells that it depends on.

// A footprint is the names that a cell uses, and those that it gives a value.
type footprint struct {
	uses, sets map[string]bool
	declared   []string
}

// What commands set and use, under names that no Go name can have.
const (
	stdin   = ":stdin"
	program = ":program"
)

var (
	commandLine = regexp.MustCompile(`(?m)^\s*:\w+.*`)
	readsInput  = regexp.MustCompile(`Scan|Stdin|:run`)
	word        = regexp.MustCompile(`[\pL_][\pL\pN_]*`)
)

func footprintOf(code string) footprint {
	f := footprint{uses: map[string]bool{}, sets: map[string]bool{}}
	if readsInput.MatchString(code) {
		f.uses[stdin] = true
	}
	for _, command := range commandLine.FindAllString(code, -1) {
		switch strings.Fields(command)[0] {
		case stdin:
			f.sets[stdin] = true
		case ":run", ":check":
			f.uses[program] = true
		}
		for _, name := range word.FindAllString(command, -1) {
			f.uses[name] = true
		}
	}
	code = commandLine.ReplaceAllString(code, "")
	if _, err := core.Parse(code); err == nil {
		f.declared = []string{"s"}
	} else if parsed, err := compile.Parse(token.NewFileSet(), "cell", code); err == nil {
		f.add(parsed)
	}
	for _, name := range f.declared {
		f.sets[name] = true
	}
	return f
}

func (f *footprint) add(c *compile.Cell) {
	if c.Program {
		f.sets[program] = true
	}
	for _, spec := range c.Imports {
		name := path.Base(strings.TrimSuffix(strings.Trim(spec.Path.Value, "\"`"), "/v2"))
		if spec.Name != nil {
			name = spec.Name.Name
		}
		f.sets[name] = true
	}
	for _, decl := range c.Decls {
		if receiver := decl.Receiver(); receiver != nil {
			f.sets[receiver.Name] = true
		} else {
			f.declare(decl.Idents())
		}
	}
	for _, decl := range c.Decls {
		f.walk(decl.Node)
	}
	for _, stmt := range c.Body {
		f.walk(stmt)
		f.declare(compile.Variables([]ast.Stmt{stmt}))
	}
}

func (f *footprint) declare(names []*ast.Ident) {
	for _, name := range names {
		f.declared = append(f.declared, name.Name)
	}
}

// walk notes what a node uses and assigns. A name that the cell has declared by then is its own.
func (f *footprint) walk(root ast.Node) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			if !slices.Contains(f.declared, node.Name) {
				f.uses[node.Name] = true
			}
		case *ast.SelectorExpr:
			f.walk(node.X)
			return false
		case *ast.IncDecStmt:
			f.assign(node.X)
		case *ast.UnaryExpr:
			if node.Op == token.AND {
				f.assign(node.X)
			}
		case *ast.AssignStmt:
			if node.Tok != token.DEFINE {
				f.assign(node.Lhs...)
				break
			}
			for _, value := range node.Rhs {
				f.walk(value)
			}
			return false
		}
		return true
	})
}

// assign notes the x of each x.f[i].
func (f *footprint) assign(targets ...ast.Expr) {
	for _, target := range targets {
		for node := range ast.Preorder(target) {
			if name, ok := node.(*ast.Ident); ok {
				f.sets[name.Name] = true
				break
			}
		}
	}
}

// footprints adds what syntax alone cannot see. A cell that calls a function sets what that sets.
// A cell that shows nothing and declares nothing is there for its effects, so it sets all that it uses.
func footprints(cells []Cell) []footprint {
	list, declarer := make([]footprint, len(cells)), map[string]footprint{}
	for i, c := range cells {
		f := footprintOf(c.Code)
		for name := range f.uses {
			earlier, known := declarer[name]
			if known && c.Silent && len(f.declared) == 0 {
				f.sets[name] = true
			}
			for set := range earlier.sets {
				if !slices.Contains(earlier.declared, set) && !strings.HasPrefix(set, ":") {
					f.sets[set] = true
				}
			}
		}
		for _, name := range f.declared {
			declarer[name] = f
		}
		list[i] = f
	}
	return list
}

// needed returns the indices of the cells that the last one depends on, in order and ending with itself.
func needed(list []footprint) (indices []int) {
	wanted := map[string]bool{}
	for i, f := range slices.Backward(list) {
		if i == len(list)-1 || slices.ContainsFunc(slices.Collect(maps.Keys(f.sets)), func(name string) bool { return wanted[name] }) {
			indices = append(indices, i)
			for _, name := range f.declared {
				delete(wanted, name)
			}
			maps.Copy(wanted, f.uses)
		}
	}
	slices.Reverse(indices)
	return indices
}
