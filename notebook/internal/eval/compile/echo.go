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
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/library/catalog"
	"snakelab/notebook/internal/eval/native"
)

// echo returns the statement that evaluates a bare expression, written as operand, and shows what is worth showing.
// The last one of a cell shows its values. An earlier one does only if it could have had
// no other purpose. An error that a call returns is reported wherever the call stands.
func (r *Checked) echo(stmt *ast.ExprStmt, last bool, operand string) string {
	display := func(args ...string) string {
		return fmt.Sprintf("%s.Echo(%t, %s)", runtimeAlias, last, strings.Join(args, ", "))
	}
	value := r.Info.Types[stmt.X]
	if value.IsVoid() {
		return operand
	} else if text := constantLabel(value); text != "" {
		return display(label(text))
	}
	results := []types.Type{value.Type}
	if tuple, ok := value.Type.(*types.Tuple); ok {
		results = native.Parts(tuple)
	}
	call, _ := ast.Unparen(stmt.X).(*ast.CallExpr)
	fails := call != nil && isError(results[len(results)-1]) && !r.yieldsErrorAsValue(call)
	if fails {
		results = results[:len(results)-1]
	}
	show := r.worthShowing(stmt.X, results, last)
	if !fails && !show && !r.isPure(stmt.X) {
		return operand
	} else if !fails && show && len(results) == 1 && typeLabel(results[0]) == "" {
		return display(operand)
	}

	var names, args []string
	assign := " = "
	for i, t := range results {
		name := "_"
		if show && typeLabel(t) == "" {
			name, assign = fmt.Sprint("_value", i), " := "
		}
		names, args = append(names, name), append(args, cmp.Or(typeLabel(t), name))
	}
	then := ""
	if show {
		then = display(args...)
	}
	if fails {
		where := r.Fset.Position(stmt.Pos())
		names, assign = append(names, "_failure"), " := "
		then = fmt.Sprintf("if _failure != nil { %s.Report(%t, %q, _failure) } else { %s }", runtimeAlias, last, fmt.Sprint(where.Filename, ":", where.Line), then)
	}
	return "{ " + strings.Join(names, ", ") + assign + operand + "; " + then + " }"
}

// label returns the expression that shows text as it is.
func label(text string) string { return fmt.Sprintf("%s.Label(%q)", runtimeAlias, text) }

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

func isError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }

// typeLabel returns what to show for a function or a channel, whose type says more than its address, or else "".
func typeLabel(t types.Type) string {
	switch t.Underlying().(type) {
	case *types.Signature, *types.Chan:
		if types.NewMethodSet(t).Len() == 0 {
			return label(TypeString(t))
		}
	}
	return ""
}

// yieldsErrorAsValue reports whether the call makes or looks up an error, rather than failing with one.
func (r *Checked) yieldsErrorAsValue(call *ast.CallExpr) bool {
	fn, ok := typeutil.Callee(r.Info, call).(*types.Func)
	if !ok || fn.Pkg() == nil {
		return r.Info.Types[call.Fun].IsType()
	}
	return fn.Pkg().Path() == "errors" || fn.FullName() == "fmt.Errorf" || strings.HasSuffix(fn.Name(), "Err") && fn.Pkg() != r.Pkg
}

var countsBytes = regexp.MustCompile(`^(F?[Pp]rint|[FS]?[Ss]can|Write)`)

func (r *Checked) worthShowing(e ast.Expr, results []types.Type, last bool) bool {
	if len(results) == 0 || results[0].String() == "*"+library.Runtime+".View" {
		return false
	}
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok {
		fn, _ := typeutil.Callee(r.Info, call).(*types.Func)
		if _, count := results[0].(*types.Basic); count && fn != nil && fn.Pkg() != r.Pkg && countsBytes.MatchString(fn.Name()) {
			return false
		}
	}
	return last || r.isPure(e)
}

// isPure reports whether e is there only for its value: Go would refuse it as a statement, or it calls one of our packages.
func (r *Checked) isPure(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		return e.Op != token.ARROW
	case *ast.CallExpr:
		switch callee := typeutil.Callee(r.Info, e).(type) {
		case *types.Builtin:
			return callee.Name() != "copy" && callee.Name() != "recover"
		case *types.Func:
			return library.IsOurs(callee.Pkg())
		}
		return r.Info.Types[e.Fun].IsType()
	}
	return true
}
