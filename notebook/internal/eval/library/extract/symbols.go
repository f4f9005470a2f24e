package main

import (
	"fmt"
	"go/format"
	"go/types"
	"maps"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/library/catalog"
)

// tables builds one Go file of symbol tables in the form that yaegi reads.
type tables struct {
	imports  map[string]bool
	entries  strings.Builder
	platform strings.Builder
	wrappers strings.Builder
}

func symbolTables(name string, packages []*types.Package) ([]byte, error) {
	t := &tables{imports: map[string]bool{"reflect": true}}
	for _, pkg := range packages {
		fmt.Fprintf(&t.entries, "{%q, %q, func() Symbols { return Symbols{\n", pkg.Path(), pkg.Name())
		for _, obj := range exportedObjects(pkg) {
			t.add(obj)
		}
		t.entries.WriteString("}}},\n")
	}
	text := header + "package library\n\nimport (\n"
	for _, path := range slices.Sorted(maps.Keys(t.imports)) {
		if strings.Contains(path, "/") {
			text += identifier(path)
		}
		text += fmt.Sprintf(" %q\n", path)
	}
	text += fmt.Sprintf(")\n\nvar %sTables = []table{\n%s}\n", name, &t.entries)
	if t.platform.Len() > 0 {
		text += fmt.Sprintf("\nvar platformConstants = map[string]any{\n%s}\n", &t.platform)
	}
	return format.Source([]byte(text + t.wrappers.String()))
}

func (t *tables) qualifier(pkg *types.Package) string {
	t.imports[pkg.Path()] = true
	return identifier(pkg.Path())
}

// add skips what has no value at run time: generics, constraints and untyped constants.
func (t *tables) add(obj types.Object) {
	if generic, ok := obj.Type().(interface{ TypeParams() *types.TypeParamList }); ok && generic.TypeParams().Len() > 0 {
		return
	}
	format := "reflect.ValueOf(%s)"
	switch obj := obj.(type) {
	case *types.Const:
		if variesByPlatform(obj) {
			fmt.Fprintf(&t.platform, "\"%s.%s\": %s.%[2]s,\n", obj.Pkg().Path(), obj.Name(), t.qualifier(obj.Pkg()))
		}
		if catalog.IsUntyped(obj.Type()) {
			return
		}
	case *types.Var:
		format = "reflect.ValueOf(&%s).Elem()"
	case *types.TypeName:
		if methods, ok := obj.Type().Underlying().(*types.Interface); ok {
			if !methods.IsMethodSet() {
				return
			}
			t.addWrapper(obj, methods)
		}
		format = "reflect.ValueOf((*%s)(nil))"
	}
	fmt.Fprintf(&t.entries, "%q: "+format+",\n", obj.Name(), t.qualifier(obj.Pkg())+"."+obj.Name())
}

// addWrapper declares the struct of functions through which an interpreted value implements an interface.
func (t *tables) addWrapper(obj *types.TypeName, methods *types.Interface) {
	if slices.ContainsFunc(slices.Collect(methods.Methods()), func(m *types.Func) bool { return !m.Exported() }) {
		return
	}
	wrapper := "_" + identifier(obj.Pkg().Path()) + "_" + obj.Name()
	var fields, funcs string
	for m := range methods.Methods() {
		signature, args := t.forward(m.Signature())
		fields += fmt.Sprintf("W%s func%s\n", m.Name(), signature)
		call := fmt.Sprintf("w.W%s(%s)", m.Name(), args)
		if m.Signature().Results().Len() > 0 {
			call = "return " + call
		}
		funcs += fmt.Sprintf("func (w %s) %s%s { %s }\n", wrapper, m.Name(), signature, call)
	}
	fmt.Fprintf(&t.wrappers, "\ntype %s struct {\nIValue any\n%s}\n\n%s", wrapper, fields, funcs)
	fmt.Fprintf(&t.entries, "\"_%s\": reflect.ValueOf((*%s)(nil)),\n", obj.Name(), wrapper)
}

// forward returns a signature whose parameters all have names, and the arguments that pass them on.
func (t *tables) forward(sig *types.Signature) (signature, args string) {
	var params []*types.Var
	var names []string
	for p := range sig.Params().Variables() {
		names = append(names, fmt.Sprint("a", len(names)))
		params = append(params, types.NewParam(0, nil, names[len(names)-1], p.Type()))
	}
	args = strings.Join(names, ", ")
	if sig.Variadic() {
		args += "..."
	}
	named := types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), sig.Results(), sig.Variadic())
	return strings.TrimPrefix(types.TypeString(named, t.qualifier), "func"), args
}
