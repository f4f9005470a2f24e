package mend

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"
	"sync"

	"snakelab/notebook/internal/eval/native"
)

// adaptLibraryCalls prepares the functions of the standard library that look
// into an interface value for the boxes that they will find there.
//
// Under yaegi alone, fmt names the user's types by their layouts and errors.As panics.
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
		if fn.Pkg().Path() == "errors" {
			return u.adaptErrors(fn, call)
		}
		if slices.Contains(introspection, fn.FullName()) {
			u.warn("%s sees the interpreter and not your code: compile the program to use it", fn.FullName())
		}
		if !u.mayGetBox(fn, call) {
			return nil
		}
		name, adapter := u.adapter(fn, call)
		if adapter == nil {
			return nil
		}
		sig := freshSignature(fn.Signature())
		return u.call(u.native(name, funcType([]types.Type{anyType}, sig), adapter), e)
	})
}

var introspection = []string{
	"runtime.Caller", "runtime.Callers", "runtime.FuncForPC", "runtime.Stack", "runtime.SetFinalizer",
	"runtime/debug.Stack", "runtime/debug.PrintStack",
}

func (u *unit) adaptErrors(fn *types.Func, call *ast.CallExpr) ast.Expr {
	switch {
	case fn.Name() == "Unwrap":
		return u.native("unwrap", fn.Signature(), native.ErrorsUnwrap)
	case fn.Name() != "As":
		return nil
	case call == nil || !is[*types.Pointer](u.typeOf(call.Args[1])):
		u.warn("errors.As cannot find an error type of yours here: call it as errors.As(err, &target)")
		return nil
	}
	pointer := u.typeOf(call.Args[1])
	target := u.target(elem(pointer))
	sig := funcType([]types.Type{fn.Signature().Params().At(0).Type(), pointer}, boolType)
	return u.native("as", sig, native.ErrorsAs(target), target.Key())
}

// mayGetBox reports whether fn could be passed a box. call is nil where fn is used as a value.
func (u *unit) mayGetBox(fn *types.Func, call *ast.CallExpr) bool {
	takesAny := func(t types.Type) bool { return isAny(t) || is[*types.Slice](t) && isAny(elem(t)) }
	if call == nil {
		return slices.ContainsFunc(typesOf(fn.Signature().Params()), takesAny)
	}
	for i, arg := range call.Args {
		if takesAny(u.parameter(call, i)) && (!isBare(u.typeOf(arg)) || takesAny(u.typeOf(arg))) {
			return true
		}
	}
	return false
}

// adapter returns what fn needs, or nil if it only keeps a box or prints it well.
func (u *unit) adapter(fn *types.Func, call *ast.CallExpr) (string, native.Func) {
	path, name := fn.Pkg().Path(), fn.Name()
	prints := (path == "fmt" || path == "log") && !strings.Contains(strings.ToLower(name), "scan")
	switch {
	case prints && strings.HasSuffix(name, "ln"), path == "reflect" && name == "DeepEqual":
	case prints && strings.HasSuffix(name, "f"):
		if call == nil || u.mayBypassOperands(call.Args[fn.Signature().Params().Len()-2:]) {
			return "formatting", native.Formatting
		}
	case prints:
		return "printing", native.Printing
	case path == "fmt" || path == "sort" || path == "runtime":
		return "unboxing", native.Unboxing
	case path == "reflect" || strings.HasPrefix(path, "encoding/") || strings.HasSuffix(path, "/template"):
		return u.fresh("inspecting"), u.inspecting(fn, call)
	}
	return "", nil
}

// mayBypassOperands reports whether the format in args[0] could hold %T, %p or *, or leave operands over.
func (u *unit) mayBypassOperands(args []ast.Expr) bool {
	if !u.isConstant(args[0]) {
		return true
	}
	format := strings.ReplaceAll(constant.StringVal(u.Info.Types[args[0]].Value), "%%", "")
	return strings.ContainsAny(format, "Tp*") || strings.Count(format, "%") < len(args)-1
}

// inspecting adapts a function that reads types by reflection, and warns if it
// would miss something in a layout: now if the static types tell, or else when it runs.
func (u *unit) inspecting(fn *types.Func, call *ast.CallExpr) native.Func {
	hidden, advice := native.HidesEncoding, "marshalling methods and embedded library types: use a struct with plain exported fields, or call the method yourself"
	switch fn.Pkg().Name() {
	case "reflect":
		hidden, advice = native.HidesName, "names, methods and unexported fields: use %T or a type switch"
	case "template":
		hidden, advice = native.HidesMethods, "methods and embedded library types: pass a struct with plain fields that hold the results"
	}
	problem := u.problem("%s.%s sees your types without their %s", fn.Pkg().Name(), fn.Name(), advice)
	table, stderr := u.types, u.host.Stderr
	misleads := func(t types.Type) bool { return table.Reaches(types.NewPointer(t), hidden) }
	if call != nil && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return misleads(u.typeOf(arg)) }) {
		u.out.Warnings = append(u.out.Warnings, problem)
		return native.Unboxing
	}
	warn := sync.OnceFunc(func() { fmt.Fprintln(stderr, "warning:", problem) })
	return native.Inspecting(func(t types.Type) {
		if misleads(t) {
			warn()
		}
	})
}
