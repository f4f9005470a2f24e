package worker

import (
	"go/ast"
	"go/token"
	"strconv"
	"strings"
	"sync"

	"snakelab/notebook/internal/eval/compile"
)

// panicLog is yaegi's standard error. For each call that a panic unwinds, yaegi
// writes "file:line:column: panic: ...", with the place at which the function starts.
// That names the function, whose slot holds the line that it had reached.
type panicLog struct {
	runtime *cellRuntime
	files   sync.Map // by name: the functions of the file, each after those that enclose it
}

// A function spans lines of the text that yaegi was given.
type function struct {
	first, last int
	slot        string
}

func (l *panicLog) index(fset *token.FileSet, file *ast.File) {
	var functions []function
	for n := range ast.Preorder(file) {
		var body *ast.BlockStmt
		switch n := n.(type) {
		case *ast.FuncDecl:
			body = n.Body
		case *ast.FuncLit:
			body = n.Body
		}
		if body != nil && len(body.List) > 0 {
			functions = append(functions, function{fset.Position(body.List[0].Pos()).Line, fset.Position(body.End()).Line, slotOf(body)})
		}
	}
	l.files.Store(fset.Position(file.Pos()).Filename, functions)
}

func slotOf(body *ast.BlockStmt) (slot string) {
	ast.Inspect(body, func(n ast.Node) bool {
		if assign, ok := n.(*ast.AssignStmt); ok && slot == "" {
			if name, ok := assign.Lhs[0].(*ast.Ident); ok && compile.IsSlot(name.Name) {
				slot = name.Name
			}
		}
		_, literal := n.(*ast.FuncLit)
		return slot == "" && !literal
	})
	return slot
}

func (l *panicLog) Write(entry []byte) (int, error) {
	name, rest, _ := strings.Cut(string(entry), ":")
	number, _, _ := strings.Cut(rest, ":")
	line, _ := strconv.Atoi(number)
	stored, _ := l.files.Load(name)
	functions, _ := stored.([]function)
	innermost := ""
	for _, f := range functions {
		if f.first <= line && line <= f.last {
			innermost = f.slot
		}
	}
	l.runtime.unwound(innermost)
	return len(entry), nil
}
