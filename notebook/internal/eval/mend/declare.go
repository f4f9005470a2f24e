package mend

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strconv"

	"github.com/traefik/yaegi/interp"

	"snakelab/notebook/internal/eval/native"
	"snakelab/notebook/internal/eval/scope"
)

// mark is a letter that is on no keyboard. It keeps generated names apart from the user's.
const mark = "ˑ"

// support is the package through which the interpreter gets the types and functions that are made here.
var support = types.NewPackage("snakelab/mend", "mend")

// fresh returns a name that the session has not used.
func (u *unit) fresh(base string) string {
	u.serial++
	return base + mark + strconv.Itoa(u.serial)
}

// declarations sorts out the top level of the cell. Constants and types are
// dropped: foldConstants and spell write them out wherever they are used.
func (u *unit) declarations() {
	for _, decl := range u.File.Decls {
		u.moveTo(decl)
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			u.declareFunction(decl)
		case *ast.GenDecl:
			if decl.Tok == token.VAR {
				name := decl.Specs[0].(*ast.ValueSpec).Names[0]
				u.globals = append(u.globals, u.varDecl(name, u.typeOf(name)))
			}
		}
	}
}

func (u *unit) declareFunction(decl *ast.FuncDecl) {
	fn := u.Info.Defs[decl.Name].(*types.Func)
	sig, name := fn.Signature(), fn.Name()
	if sig.Recv() != nil {
		name = methodName(receiverType(sig).Obj().Name(), fn.Name())
	}
	switch {
	case fn.Name() == "_":
	case sig.TypeParams().Len()+sig.RecvTypeParams().Len() > 0:
		u.declareTemplate(name, &template{decl: decl, info: u.Info, fn: fn, id: u.fresh(name)})
	default:
		u.enqueue(decl, name, sig, nil)
	}
}

func methodName(typeName, method string) string { return typeName + mark + method }

func receiverType(sig *types.Signature) *types.Named {
	t, _ := native.Deref(sig.Recv().Type())
	return t.(*types.Named)
}

// enqueue has decl mended as a plain function of the given name.
func (u *unit) enqueue(decl *ast.FuncDecl, name string, sig *types.Signature, from *substitution) {
	id, typed := decl.Name.Name, scope.Typed(decl.Name.Name)
	if sig.Recv() != nil {
		recv, method := receiverType(sig), decl.Name.Name
		id, typed = recv.Obj().Name()+"."+method, scope.Typed(recv.Obj().Name())+"."+method
		u.links = append(u.links, func() { u.types.Define(recv, method, u.eval(name)) })
		params := slices.AppendSeq([]*types.Var{sig.Recv()}, sig.Params().Variables())
		sig = types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), sig.Results(), sig.Variadic())
	} else if name == u.Entry {
		typed = ""
	}
	decl.Recv, decl.Name = nil, &ast.Ident{NamePos: decl.Name.Pos(), Name: name}
	u.queue = append(u.queue, function{decl, id, typed, sig, from})
}

// symbol returns what the interpreter has under a name of a compiled package, or the zero Value. A type is a nil pointer to it.
func (u *unit) symbol(pkg *types.Package, name string) reflect.Value {
	u.host.Qualifier(pkg)
	return u.interpreter.Symbols(pkg.Path())[pkg.Path()][name]
}

// export adds a symbol to the support package.
func (u *unit) export(name string, symbol reflect.Value) {
	must(u.interpreter.Use(interp.Exports{support.Path() + "/mend": {name: symbol}}))
}

// supportFunc refers to the session's one compiled function for base and job. The first time, it calls build for it.
func (u *unit) supportFunc(base, job string, sig *types.Signature, build func() reflect.Value) ast.Expr {
	fn := types.NewFunc(u.pos, support, u.helper(base, job, func(name string) { u.export(name, build()) }), sig)
	types.NewPackage(support.Path(), "mend").Scope().Insert(fn) // which makes it global, without keeping it
	return u.use(fn)
}

// helper returns the name of the session's one declaration for base and job.
// The first time, it calls declare to make it.
func (u *unit) helper(base, job string, declare func(name string)) string {
	key := base + " " + job
	if u.declared[key] == "" {
		remember(u, u.declared, key, u.fresh(base))
		declare(u.declared[key])
	}
	return u.declared[key]
}

// global returns the session's one variable of type t for base and job. The cell that declares it passes it to link.
func (u *unit) global(base, job string, t types.Type, link func(variable reflect.Value)) *ast.Ident {
	id := u.ident(u.helper(base, u.spell(t)+job, func(name string) {
		u.globals = append(u.globals, u.varDecl(u.ident(name), t))
		if link != nil {
			u.links = append(u.links, func() { link(u.variable(name)) })
		}
	}))
	u.with(t, id)
	return id
}

// zero returns a variable of type t that is never assigned.
func (u *unit) zero(t types.Type) ast.Expr { return u.global("zero", "", t, nil) }

// native returns a function variable of type sig that holds impl. Two with
// the same base, signature and details must do the same.
func (u *unit) native(base string, sig *types.Signature, impl native.Func, details ...any) ast.Expr {
	return u.global(base, fmt.Sprintln(details...), sig, func(v reflect.Value) {
		layout := v.Type()
		v.Set(reflect.MakeFunc(layout, func(in []reflect.Value) []reflect.Value { return impl(layout, in) }))
	})
}

// callNative calls impl as a function of the arguments' types with one result.
func (u *unit) callNative(base string, impl native.Func, result types.Type, args ...ast.Expr) ast.Expr {
	return u.call(u.native(base, funcType(u.typesOfAll(args), result), impl), args...)
}
