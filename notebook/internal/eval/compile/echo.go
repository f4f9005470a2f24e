package compile

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"snakelab/notebook/internal/eval/check"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/library/spell"
	"snakelab/notebook/internal/eval/syntax"
)

// echo returns the statement that evaluates a bare expression and shows what is worth showing.
// The last one of a cell shows its values. An earlier one does only if it could have had
// no other purpose. An error that a call returns is reported wherever the call stands.
func (l *lowering) echo(stmt *ast.ExprStmt, last bool) ast.Stmt {
	value := l.Info.Types[stmt.X]
	if value.IsVoid() {
		return stmt
	}
	if label := constantLabel(value); label != "" {
		return syntax.Stmt(stmt.Pos(), fmt.Sprintf("_rt.Echo(%t, _rt.Label(%q))", last, label))
	}
	results := resultTypes(value.Type)
	names := make([]string, len(results))
	for i := range names {
		names[i] = fmt.Sprint("_value", i)
	}
	define := strings.Join(names, ", ") + " := _0"

	call, _ := ast.Unparen(stmt.X).(*ast.CallExpr)
	failure := ""
	if n := len(results) - 1; call != nil && isError(results[n]) && !l.yieldsErrorAsValue(call) {
		failure, results = names[n], results[:n]
	}
	show := ""
	if l.worthShowing(stmt.X, results, last) {
		for i, t := range results {
			names[i] = shown(names[i], t)
		}
		show = fmt.Sprintf("_rt.Echo(%t, %s)", last, strings.Join(names[:len(results)], ", "))
	}
	if failure != "" {
		where := l.fset.Position(stmt.Pos())
		show = fmt.Sprintf("if %s != nil { _rt.Report(%t, %q, %[1]s) } else { %[4]s }", failure, last, fmt.Sprint(where.Filename, ":", where.Line), show)
	}
	if show == "" && !l.isPure(stmt.X) {
		return stmt
	}
	return syntax.Stmt(stmt.Pos(), "{"+define+";"+show+"}", stmt.X)
}

// constantLabel returns the text of a value that no variable could hold, or "".
func constantLabel(value types.TypeAndValue) string {
	switch {
	case value.IsNil():
		return "nil"
	case value.Value != nil && value.Value.Kind() == constant.Int && spell.IsUntyped(value.Type):
		return value.Value.ExactString()
	}
	return ""
}

func resultTypes(t types.Type) []types.Type {
	tuple, ok := t.(*types.Tuple)
	if !ok {
		return []types.Type{t}
	}
	var all []types.Type
	for v := range tuple.Variables() {
		all = append(all, v.Type())
	}
	return all
}

func isError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }

// shown returns the argument that stands for a variable: for a function or a channel, its type says more than its address.
func shown(name string, t types.Type) string {
	switch t.Underlying().(type) {
	case *types.Signature, *types.Chan:
		if types.NewMethodSet(t).Len() == 0 {
			return fmt.Sprintf("_rt.Label(%q)", check.TypeString(t))
		}
	}
	return name
}

// yieldsErrorAsValue reports whether the call makes or looks up an error, rather than failing with one.
func (l *lowering) yieldsErrorAsValue(call *ast.CallExpr) bool {
	fn, ok := typeutil.Callee(l.Info, call).(*types.Func)
	if !ok || fn.Pkg() == nil {
		return l.Info.Types[call.Fun].IsType()
	}
	return fn.Pkg().Path() == "errors" || fn.FullName() == "fmt.Errorf" || strings.HasSuffix(fn.Name(), "Err") && fn.Pkg() != l.Pkg
}

var countsBytes = regexp.MustCompile(`^(F?[Pp]rint|[FS]?[Ss]can|Write)`)

func (l *lowering) worthShowing(e ast.Expr, results []types.Type, last bool) bool {
	if len(results) == 0 || results[0].String() == "*"+library.Runtime+".View" {
		return false
	}
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok {
		fn, _ := typeutil.Callee(l.Info, call).(*types.Func)
		if _, count := results[0].(*types.Basic); count && fn != nil && fn.Pkg() != l.Pkg && countsBytes.MatchString(fn.Name()) {
			return false
		}
	}
	return last || l.isPure(e)
}

// isPure reports whether e is there only for its value: Go would refuse it as a statement, or it calls one of our packages.
func (l *lowering) isPure(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		return e.Op != token.ARROW
	case *ast.CallExpr:
		switch callee := typeutil.Callee(l.Info, e).(type) {
		case *types.Builtin:
			return callee.Name() != "copy" && callee.Name() != "recover"
		case *types.Func:
			return library.IsOurs(callee.Pkg())
		}
		return l.Info.Types[e.Fun].IsType()
	}
	return true
}
