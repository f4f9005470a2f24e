package mend

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/native"
)

// A template is a generic function, or a method of a generic type, as it was checked.
type template struct {
	id   string
	decl *ast.FuncDecl
	info *types.Info
	fn   *types.Func
}

// declareTemplate keeps t until it is instantiated. A method is instantiated at once for the values that earlier cells put in interfaces.
func (u *unit) declareTemplate(name string, t *template) {
	for n := range ast.Preorder(t.decl) {
		if spec, ok := n.(*ast.TypeSpec); ok && spec.TypeParams != nil {
			u.moveTo(spec)
			u.refuse("the interpreter cannot declare the generic type %s inside a generic function: declare it outside", spec.Name.Name)
		} else if id, ok := n.(*ast.Ident); ok {
			u.inTemplates[id.Name] = true
		}
	}
	remember(u, u.templates, name, t)
	for _, key := range slices.Sorted(maps.Keys(u.boxed)) {
		u.instantiateMethod(u.boxed[key], name)
	}
}

// instantiateGenerics replaces each use of a generic function with a copy made
// for its type arguments, or with package native's version for one of the
// standard library.
//
// yaegi infers few type arguments, infers some wrongly (Max(1, 2.5) is 2), and
// has little of slices and maps.
func instantiateGenerics(u *unit) {
	if len(u.Info.Instances) == 0 {
		return
	}
	rewrite(u, func(e ast.Expr) ast.Expr {
		switch e := e.(type) {
		case *ast.Ident:
			if instance, ok := u.Info.Instances[e]; ok {
				return u.instance(u.object(e), u.root.from.list(instance.TypeArgs))
			}
		case *ast.IndexExpr:
			if is[*types.Signature](u.typeOf(e.X)) {
				return e.X
			}
		case *ast.IndexListExpr:
			return e.X
		}
		return nil
	})
}

func (u *unit) instance(fn types.Object, args []types.Type) ast.Expr {
	sig := instantiated(fn.Type(), args).(*types.Signature)
	if native.IsUsers(fn) {
		return u.declaredFunc(u.instantiate(u.templates[fn.Name()], args), sig)
	}
	path, name := fn.Pkg().Path(), fn.Name()
	if path == "errors" && name == "AsType" {
		target := u.target(args[0])
		return u.native(name, sig, native.ErrorsAs(target), target.Key())
	}
	impl := native.Generic(path, name)
	if impl == nil {
		u.refuse("the interpreter lacks the generic function %s.%s: write it out for your type", fn.Pkg().Name(), name)
	}
	return u.native(name, sig, impl, path)
}

// declaredFunc refers to a function that is declared under the name.
func (u *unit) declaredFunc(name string, sig *types.Signature) ast.Expr {
	return u.use(types.NewFunc(u.pos, nil, name, sig))
}

// instantiate returns the name of the copy of t for the type arguments.
func (u *unit) instantiate(t *template, args []types.Type) string {
	return u.helper(t.id, u.types.Of(funcType(args)).Key()+promotions(args), func(name string) {
		var names []string
		for _, arg := range args {
			names = append(names, u.types.Of(arg).String())
		}
		s := &substitution{t, args, "[" + strings.Join(names, ",") + "]", u.Info, map[types.Object]types.Object{}}
		u.enqueue(s.clone(t.decl).(*ast.FuncDecl), name, s.signature(t.fn.Signature(), true), s)
	})
}

// promotions lists the promoted methods of the types. It is part of the key of a copy,
// because a later cell may declare a method that hides one, and then needs a new copy.
func promotions(list []types.Type) (text string) {
	for _, t := range list {
		t, _ = native.Deref(t)
		for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
			if len(m.Index()) > 1 {
				text += fmt.Sprint(" ", m.Obj().Name(), m.Index()[:len(m.Index())-1])
			}
		}
	}
	return text
}

// methodFunc returns the name of the function that is the method of recv.
func (u *unit) methodFunc(recv *types.Named, method string) string {
	name := methodName(recv.Obj().Name(), method)
	if recv.TypeArgs().Len() == 0 {
		return name
	}
	return u.instantiate(u.templates[name], slices.Collect(recv.TypeArgs().Types()))
}

// noteBoxed records the instances of generic types whose methods could be
// called through a t in an interface, and makes those methods.
func (u *unit) noteBoxed(t types.Type) {
	native.Reaches(t, func(part types.Type) bool {
		named, ok := types.Unalias(part).(*types.Named)
		if ok && named.TypeArgs().Len() > 0 && native.IsUsers(named.Obj()) {
			remember(u, u.boxed, u.types.Of(named).Key(), named)
			for _, name := range slices.Sorted(maps.Keys(u.templates)) {
				u.instantiateMethod(named, name)
			}
		}
		return false
	})
}

// instantiateMethod makes the copy for recv of the template with the name, if that is a method of recv.
func (u *unit) instantiateMethod(recv *types.Named, name string) {
	if method := u.templates[name].fn.Name(); name == methodName(recv.Obj().Name(), method) {
		u.methodFunc(recv, method)
	}
}
