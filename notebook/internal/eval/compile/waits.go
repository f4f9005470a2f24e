package compile

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/astutil"
)

// routeWaitGroups lets an interrupt reach WaitGroup.Wait, and guards the goroutines of WaitGroup.Go, so that
// a panic in one does not end the worker. Package mend does the same for channels and go statements.
func routeWaitGroups(file *ast.File, info *types.Info) {
	astutil.Apply(file, nil, func(c *astutil.Cursor) bool {
		e, _ := c.Node().(*ast.SelectorExpr)
		if selection := info.Selections[e]; selection != nil && selection.Kind() == types.MethodVal {
			switch selection.Obj().(*types.Func).FullName() {
			case "(*sync.WaitGroup).Wait":
				c.Replace(newExpr(e.Pos(), "_rt.Abandonable(_0)", e))
			case "(*sync.WaitGroup).Go":
				c.Replace(newExpr(e.Pos(), "_rt.Guarded(_0)", e))
			}
		}
		return true
	})
}
