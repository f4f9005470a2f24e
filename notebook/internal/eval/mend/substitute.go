package mend

import (
	"cmp"
	"go/ast"
	"go/types"
	"reflect"
	"slices"

	"snakelab/notebook/internal/eval/native"
)

// A substitution copies a template with type arguments for its type parameters.
type substitution struct {
	*template
	args    []types.Type
	suffix  string // the arguments as %T writes them after the name of a local type
	to      *types.Info
	objects map[types.Object]types.Object // the copies of local variables, labels and types
}

// clone copies a syntax tree and what is known of its nodes.
func (s *substitution) clone(old ast.Node) ast.Node {
	copied := reflect.New(reflect.TypeOf(old).Elem())
	copied.Elem().Set(reflect.ValueOf(old).Elem())
	for _, field := range copied.Elem().Fields() {
		s.cloneInPlace(field)
	}
	n := copied.Interface().(ast.Node)
	s.record(old, n)
	return n
}

func (s *substitution) cloneInPlace(v reflect.Value) {
	if v.IsZero() {
		return
	}
	if n, ok := v.Interface().(ast.Node); ok {
		v.Set(reflect.ValueOf(s.clone(n)))
	} else if v.Kind() == reflect.Slice {
		v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		for i := range v.Len() {
			s.cloneInPlace(v.Index(i))
		}
	}
}

func (s *substitution) record(old, n ast.Node) {
	if obj := s.info.Implicits[old]; obj != nil {
		s.to.Implicits[n] = s.object(obj)
	}
	if e, ok := old.(ast.Expr); ok {
		if tv, ok := s.info.Types[e]; ok {
			tv.Type = s.typ(tv.Type)
			s.to.Types[n.(ast.Expr)] = tv
		}
	}
	id, ok := old.(*ast.Ident)
	if !ok {
		return
	}
	if obj := s.info.Defs[id]; obj != nil {
		s.to.Defs[n.(*ast.Ident)] = s.object(obj)
	}
	if obj := s.info.Uses[id]; obj != nil {
		s.to.Uses[n.(*ast.Ident)] = s.object(obj)
	}
	if instance, ok := s.info.Instances[id]; ok {
		s.to.Instances[n.(*ast.Ident)] = instance // instantiateGenerics substitutes in its arguments
	}
}

func instantiated(generic types.Type, args []types.Type) types.Type {
	t, _ := types.Instantiate(nil, generic, args, false) // there is no error without validation
	return t
}

// list substitutes in type arguments. A nil s leaves them as they are.
func (s *substitution) list(old *types.TypeList) []types.Type {
	args := slices.Collect(old.Types())
	for i := 0; s != nil && i < len(args); i++ {
		args[i] = s.typ(args[i])
	}
	return args
}

func (s *substitution) object(obj types.Object) types.Object {
	v, ok := obj.(*types.Var)
	if !ok || native.IsGlobal(v) || v.IsField() {
		return obj
	}
	if s.objects[v] == nil {
		s.objects[v] = types.NewVar(v.Pos(), v.Pkg(), v.Name(), s.typ(v.Type()))
	}
	return s.objects[v]
}

func (s *substitution) typ(t types.Type) types.Type {
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		if own := cmp.Or(s.fn.Signature().TypeParams(), s.fn.Signature().RecvTypeParams()); t.Index() < own.Len() && own.At(t.Index()) == t {
			return s.args[t.Index()]
		}
	case *types.Named:
		return s.named(t)
	case *types.Pointer:
		return types.NewPointer(s.typ(t.Elem()))
	case *types.Slice:
		return types.NewSlice(s.typ(t.Elem()))
	case *types.Array:
		return types.NewArray(s.typ(t.Elem()), t.Len())
	case *types.Map:
		return types.NewMap(s.typ(t.Key()), s.typ(t.Elem()))
	case *types.Chan:
		return types.NewChan(t.Dir(), s.typ(t.Elem()))
	case *types.Tuple:
		return s.tuple(t)
	case *types.Signature:
		return s.signature(t, false)
	case *types.Struct:
		return s.structure(t)
	case *types.Interface:
		var methods []*types.Func
		for m := range t.Methods() {
			methods = append(methods, types.NewFunc(m.Pos(), m.Pkg(), m.Name(), s.signature(m.Signature(), false)))
		}
		return types.NewInterfaceType(methods, nil).Complete()
	}
	return t
}

func (s *substitution) named(t *types.Named) types.Type {
	obj := t.Obj()
	switch {
	case t.TypeArgs().Len() > 0:
		return instantiated(t.Origin(), s.list(t.TypeArgs()))
	case native.IsGlobal(obj) || !native.IsUsers(obj) || t.TypeParams().Len() > 0:
		return t
	case s.objects[obj] == nil: // a local type is a new type in each copy
		s.objects[obj] = types.NewTypeName(obj.Pos(), obj.Pkg(), obj.Name()+s.suffix, nil)
		types.NewNamed(s.objects[obj].(*types.TypeName), nil, nil).SetUnderlying(s.typ(t.Underlying()))
	}
	return s.objects[obj].Type()
}

func (s *substitution) tuple(t *types.Tuple) *types.Tuple {
	var vars []*types.Var
	for v := range t.Variables() {
		vars = append(vars, s.object(v).(*types.Var))
	}
	return types.NewTuple(vars...)
}

func (s *substitution) signature(sig *types.Signature, withReceiver bool) *types.Signature {
	var recv *types.Var
	if withReceiver && sig.Recv() != nil {
		recv = s.object(sig.Recv()).(*types.Var)
	}
	return types.NewSignatureType(recv, nil, nil, s.tuple(sig.Params()), s.tuple(sig.Results()), sig.Variadic())
}

func (s *substitution) structure(t *types.Struct) types.Type {
	fields, tags := make([]*types.Var, t.NumFields()), make([]string, t.NumFields())
	for i := range fields {
		f := t.Field(i)
		fields[i], tags[i] = types.NewField(f.Pos(), f.Pkg(), f.Name(), s.typ(f.Type()), f.Embedded()), t.Tag(i)
	}
	return types.NewStruct(fields, tags)
}
