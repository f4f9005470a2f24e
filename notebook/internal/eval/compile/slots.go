package compile

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ast/astutil"
	"golang.org/x/tools/go/types/typeutil"
)

// A slot is a global variable in which one function keeps the line that it has reached.
// A store to a global is the cheapest thing that yaegi does, far cheaper than a call.
type slot struct {
	variable, function, file string
	remark                   string // the function that marks a line in the middle of an expression, if one is needed
}

const slotPrefix = "_at"

// IsSlot reports whether a name is that of a slot's variable.
var IsSlot = regexp.MustCompile(`^` + slotPrefix + `\d+$`).MatchString

// markReturns marks the line again after each recursive call in stmt, which leaves its
// own last line in the slot. That matters if the rest can panic, as in memo[n] = fib(n-1).
func (f function) markReturns(stmt ast.Stmt) {
	var calls []ast.Node
	within(stmt, func(n ast.Node) bool {
		if f.isRecursive(n) {
			calls = append(calls, n)
		}
		return false
	})
	if len(calls) == 0 || !within(stmt, func(n ast.Node) bool {
		switch n.(type) {
		case *ast.CallExpr, *ast.SelectorExpr: // too common to pay for
			return false
		}
		return f.canPanic(n)
	}) {
		return
	}
	if f.slot.remark == "" {
		f.slot.remark = f.compiler.newName("_remark")
	}
	line := f.Fset.Position(stmt.Pos()).Line
	astutil.Apply(stmt, nil, func(c *astutil.Cursor) bool {
		if _, alone := c.Parent().(*ast.ExprStmt); !alone && c.Name() != "Call" && slices.Contains(calls, c.Node()) {
			pos := c.Node().Pos()
			c.Replace(newExpr(pos, f.slot.remark+"(_0, _1)", c.Node(), intLit(pos, line)))
		}
		return true
	})
}

// isRecursive reports whether n is a call, with one result, of something that has the function's own name.
func (f function) isRecursive(n ast.Node) bool {
	call, ok := n.(*ast.CallExpr)
	if !ok || f.self == "" {
		return false
	}
	callee := typeutil.Callee(f.Info, call)
	_, several := f.Info.TypeOf(call).(*types.Tuple)
	return callee != nil && callee.Name() == f.self && !several
}
