package mend

import (
	"go/ast"
	"go/constant"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/native"
)

// introspection is the part of the library that would see the interpreter's calls and variables in place of the user's.
var introspection = strings.Fields(`log.Llongfile log.Lshortfile runtime.Caller runtime.Callers runtime.FuncForPC
	runtime.SetFinalizer runtime.Stack debug.PrintStack debug.Stack`)

func refuseIntrospection(u *unit) {
	inspect(u, func(id *ast.Ident) {
		if obj := u.object(id); obj != nil && obj.Pkg() != nil && native.IsGlobal(obj) && slices.Contains(introspection, obj.Pkg().Name()+"."+obj.Name()) {
			u.refuse("%s.%s would see the interpreter and not your code: remove it", obj.Pkg().Name(), obj.Name())
		}
	})
}

// adaptLibraryCalls sends a call of the library through package native, if the
// function looks into an interface value and could find a box there.
//
// Under yaegi alone, fmt names the user's types by their layouts, encoding/json
// calls none of their methods, and errors.As panics.
func adaptLibraryCalls(u *unit) {
	rewrite(u, func(e ast.Expr) ast.Expr {
		fn := u.compiledFunc(e)
		if fn == nil || fn.Pkg() == nil {
			return nil
		}
		var call *ast.CallExpr
		if u.isCallee() {
			call = u.at.Parent().(*ast.CallExpr)
		}
		name := receiverMarks.Replace(fn.FullName())
		switch {
		case !native.Adapts(name) || call != nil && (u.passesNoBox(call) || u.printsUnaided(fn, call)):
			return nil
		case fn.Signature().Recv() != nil: // bindMethodValues has left only calls
			sel := e.(*ast.SelectorExpr)
			call.Args = slices.Insert(call.Args, 0, u.receiver(sel))
			return u.dispatcher(fn, u.typeOf(call.Args[0]))
		case name == "errors.As" && call != nil && is[*types.Pointer](u.typeOf(call.Args[1])):
			pointer := u.typeOf(call.Args[1])
			target := u.target(elem(pointer))
			return u.native("as", funcType([]types.Type{errorType, pointer}, boolType), native.ErrorsAs(target), target.Key())
		}
		return u.supportFunc(fn.Name(), name, fn.Signature(), func() reflect.Value { return u.types.Adapted(name, u.symbol(fn.Pkg(), fn.Name())) })
	})
}

var receiverMarks = strings.NewReplacer("(", "", "*", "", ")", "")

// passesNoBox reports whether call has arguments for interfaces, and all are plain data, as in fmt.Println(1). That saves time.
func (u *unit) passesNoBox(call *ast.CallExpr) (plain bool) {
	for i, arg := range call.Args {
		if native.Reaches(u.parameter(call, i), types.IsInterface) {
			if native.Reaches(u.typeOf(arg), func(t types.Type) bool { return !native.IsPlain(t) || mayHoldBox(t) }) {
				return false
			}
			plain = true
		}
	}
	return plain && u.compiledFunc(call.Fun).Pkg().Path() != "reflect"
}

func mayHoldBox(t types.Type) bool { return types.IsInterface(t) || t.String() == "reflect.Value" }

// printsUnaided reports whether call is one like fmt.Println(x) or fmt.Printf("%d", x), in which each box prints itself. That too saves time.
func (u *unit) printsUnaided(fn *types.Func, call *ast.CallExpr) bool {
	if fn.Pkg().Path() != "fmt" || strings.Contains(strings.ToLower(fn.Name()), "scan") {
		return false
	}
	first := fn.Signature().Params().Len() - 1
	for _, arg := range call.Args[first:] {
		if t := u.typeOf(arg); t != errorType && (native.IsPlain(t) || types.IsInterface(t)) && native.Reaches(t, mayHoldBox) {
			return false
		}
	}
	if strings.HasSuffix(fn.Name(), "f") && u.isConstant(call.Args[first-1]) {
		return native.AsksEachOperand(constant.StringVal(u.Info.Types[call.Args[first-1]].Value), len(call.Args)-first)
	}
	return strings.HasSuffix(fn.Name(), "ln")
}
