package mend

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/mend/native"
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
		if !u.mayGetBox(fn, call) {
			return nil
		}
		name, adapter := u.adapter(fn, call)
		if adapter == nil {
			return nil
		}
		sig := freshSignature(fn.Signature())
		return u.call(u.native(name, funcType([]types.Type{sig}, sig), adapter), e)
	})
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
		if call == nil || u.mayBypassOperands(call.Args[fn.Signature().Params().Len()-2]) {
			return "formatting", native.Formatting
		}
	case prints:
		return "printing", native.Printing
	case path == "fmt" || path == "sort" || path == "runtime":
		return "unboxing", native.Unboxing
	case path == "reflect" || strings.HasPrefix(path, "encoding/") || strings.HasSuffix(path, "/template"):
		u.warnOfReflection(fn, call)
		return "unboxing", native.Unboxing
	}
	return "", nil
}

// mayBypassOperands reports whether a format could hold %T, %p or *.
func (u *unit) mayBypassOperands(format ast.Expr) bool {
	return !u.isConstant(format) || strings.ContainsAny(constant.StringVal(u.Info.Types[format].Value), "Tp*")
}

// warnOfReflection warns if fn would see a difference between an argument's type and its layout.
func (u *unit) warnOfReflection(fn *types.Func, call *ast.CallExpr) {
	if call == nil {
		return
	}
	hidden, advice := hidesEncoding, "embedded fields and marshalling methods: use a struct with plain exported fields, or call the method yourself"
	switch fn.Pkg().Name() {
	case "reflect":
		hidden, advice = hidesName, "names, methods and unexported fields: use %T or a type switch"
	case "template":
		hidden, advice = hidesMethods, "methods and embedded fields: pass plain fields, or functions in a FuncMap"
	}
	for _, arg := range call.Args {
		if u.reaches(types.NewPointer(u.typeOf(arg)), hidden) {
			u.warn("%s.%s sees your types without their %s", fn.Pkg().Name(), fn.Name(), advice)
			return
		}
	}
}

func hidesName(t types.Type) bool { return !native.IsPlain(t) || types.IsInterface(t) }

func hidesMethods(t types.Type) bool { return hides(t, "") }

func hidesEncoding(t types.Type) bool { return hides(t, "arshal") }

// hides reports whether t has embedded fields, or a user's method with word in its name.
func hides(t types.Type, word string) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), (*types.Var).Embedded)
	case *types.Named:
		return native.IsUsers(t.Obj()) &&
			slices.ContainsFunc(slices.Collect(t.Methods()), func(m *types.Func) bool { return strings.Contains(m.Name(), word) })
	}
	return false
}
