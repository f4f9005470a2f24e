package compile

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/library/catalog"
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
		return newStmt(stmt.Pos(), fmt.Sprintf("_rt.Echo(%t, _rt.Label(%q))", last, label))
	}
	results := resultTypes(value.Type)
	call, _ := ast.Unparen(stmt.X).(*ast.CallExpr)
	fails := call != nil && isError(results[len(results)-1]) && !l.yieldsErrorAsValue(call)
	if fails {
		results = results[:len(results)-1]
	}
	switch show := l.worthShowing(stmt.X, results, last); {
	case !fails && !show && !l.isPure(stmt.X):
		return stmt
	case !fails && show && len(results) == 1 && typeLabel(results[0]) == "":
		return callRuntime(stmt.Pos(), "Echo", newIdent(stmt.Pos(), strconv.FormatBool(last)), stmt.X)
	default:
		return l.echoThroughVariables(stmt, results, last, show, fails)
	}
}

// echoThroughVariables is the general form. If fails is set, an error follows the results.
func (l *lowering) echoThroughVariables(stmt *ast.ExprStmt, results []types.Type, last, show, fails bool) ast.Stmt {
	var names, args []string
	for i, t := range results {
		names = append(names, fmt.Sprint("_value", i))
		args = append(args, cmp.Or(typeLabel(t), names[i]))
	}
	then := ""
	if show {
		then = fmt.Sprintf("_rt.Echo(%t, %s)", last, strings.Join(args, ", "))
	}
	if fails {
		where := l.fset.Position(stmt.Pos())
		names = append(names, "_failure")
		then = fmt.Sprintf("if _failure != nil { _rt.Report(%t, %q, _failure) } else { %s }", last, fmt.Sprint(where.Filename, ":", where.Line), then)
	}
	return newStmt(stmt.Pos(), "{"+strings.Join(names, ", ")+" := _0;"+then+"}", stmt.X)
}

// constantLabel returns the text of a value that no variable could hold, or "".
func constantLabel(value types.TypeAndValue) string {
	switch {
	case value.IsNil():
		return "nil"
	case value.Value == nil || !catalog.IsUntyped(value.Type):
	case value.Value.Kind() == constant.Int:
		return value.Value.ExactString()
	case value.Value.Kind() == constant.Float:
		if f, _ := constant.Float64Val(value.Value); math.IsInf(f, 0) {
			return value.Value.String()
		}
	}
	return ""
}

// loneConstant returns the constantLabel of a cell that is one expression and no more, or "".
func (d *draft) loneConstant() string {
	if len(d.cell.Body) == 1 && len(d.cell.Decls)+len(d.cell.Imports) == 0 && !d.cell.Program {
		if stmt, ok := d.cell.Body[0].(*ast.ExprStmt); ok {
			return constantLabel(d.Info.Types[stmt.X])
		}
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

// typeLabel returns what to show for a function or a channel, whose type says more than its address, or else "".
func typeLabel(t types.Type) string {
	switch t.Underlying().(type) {
	case *types.Signature, *types.Chan:
		if types.NewMethodSet(t).Len() == 0 {
			return fmt.Sprintf("_rt.Label(%q)", TypeString(t))
		}
	}
	return ""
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
