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
)

// mark is a letter that is on no keyboard. It keeps generated names apart from the user's.
const mark = "ˑ"

var support = types.NewPackage(Path, "mend")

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
				u.declareGlobals(decl)
			}
		}
	}
}

func (u *unit) declareGlobals(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		for _, name := range spec.(*ast.ValueSpec).Names {
			if v := u.Info.Defs[name]; !isBlank(name) {
				u.emit(u.varDecl(u.ident(u.name(v)), v.Type()))
			}
		}
	}
}

func (u *unit) declareFunction(decl *ast.FuncDecl) {
	fn := u.Info.Defs[decl.Name].(*types.Func)
	sig, name := fn.Signature(), u.name(fn)
	if sig.Recv() != nil {
		name = methodName(receiverType(sig).Obj().Name(), fn.Name())
	}
	switch {
	case decl.Body == nil:
		u.refuse("missing function body")
	case fn.Name() == "_":
	case sig.TypeParams().Len()+sig.RecvTypeParams().Len() > 0:
		u.declareTemplate(name, &template{decl: decl, info: u.Info, fn: fn, id: u.fresh(name)})
	default:
		if typed := u.host.Display(name); sig.Recv() == nil {
			u.out.replaced = append(u.out.replaced, u.versions[typed])
			remember(u, u.versions, typed, name)
		}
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
	if sig.Recv() != nil {
		recv, method, table := receiverType(sig), decl.Name.Name, u.types
		u.linkTo(ast.NewIdent(name), func(fn reflect.Value) { table.Define(recv, method, fn) })
		params := slices.AppendSeq([]*types.Var{sig.Recv()}, sig.Params().Variables())
		sig = types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), sig.Results(), sig.Variadic())
	}
	decl.Doc, decl.Recv, decl.Name = nil, nil, &ast.Ident{NamePos: decl.Name.Pos(), Name: name}
	u.queue = append(u.queue, function{decl, sig, from})
}

func (u *unit) emit(decl ast.Decl) { u.out.Decls = append(u.out.Decls, decl) }

// linkTo has the cell call use with the value of e, before anything else runs.
func (u *unit) linkTo(e ast.Expr, use func(reflect.Value)) {
	u.serial++
	u.links.Store(u.serial, use)
	u.setup = append(u.setup, do(&ast.CallExpr{
		Fun:  &ast.SelectorExpr{X: ast.NewIdent(u.Qualifier(support)), Sel: ast.NewIdent("Link")},
		Args: []ast.Expr{&ast.BasicLit{Kind: token.INT, Value: strconv.Itoa(u.serial)}, e},
	}))
}

// symbol returns what the interpreter has under a name of a compiled package, or the zero Value. A type is a nil pointer to it.
func (u *unit) symbol(pkg *types.Package, name string) reflect.Value {
	u.Qualifier(pkg)
	return u.interpreter.Symbols(pkg.Path())[pkg.Path()][name]
}

// export adds a symbol to the package at Path.
func (u *unit) export(name string, symbol reflect.Value) {
	if err := u.interpreter.Use(interp.Exports{exportPath: {name: symbol}}); err != nil {
		panic(err)
	}
}

// supportFunc refers to a function that export has added.
func (u *unit) supportFunc(name string, sig *types.Signature) ast.Expr {
	fn := types.NewFunc(u.pos, support, name, sig)
	types.NewPackage(Path, "mend").Scope().Insert(fn) // which makes it global, without keeping it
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

// global returns the session's one variable of type t for base and job. The cell that declares it passes its address to link.
func (u *unit) global(base, job string, t types.Type, link func(pointer reflect.Value)) ast.Expr {
	return u.with(t, u.ident(u.helper(base, u.spell(t)+job, func(name string) {
		if u.emit(u.varDecl(u.ident(name), t)); link != nil {
			u.linkTo(&ast.UnaryExpr{Op: token.AND, X: ast.NewIdent(name)}, link)
		}
	})))
}

// zero returns a variable of type t that is never assigned.
func (u *unit) zero(t types.Type) ast.Expr { return u.global("zero", "", t, nil) }

// native returns a function variable of type sig that holds impl. Two with
// the same base, signature and details must do the same.
func (u *unit) native(base string, sig *types.Signature, impl native.Func, details ...any) ast.Expr {
	return u.global(base, fmt.Sprintln(details...), sig, func(p reflect.Value) { p.Elem().Set(impl.Make(p.Type().Elem())) })
}

// callNative calls impl as a function of the arguments' types with one result.
func (u *unit) callNative(base string, impl native.Func, result types.Type, args ...ast.Expr) ast.Expr {
	return u.call(u.native(base, funcType(u.typesOfAll(args), result), impl), args...)
}
