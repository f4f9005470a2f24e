package compile

import (
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/scope"
)

// hook lets a later cell replace fn for all who already hold it: compiled callers,
// closures, and values in interfaces. All versions of one signature share a hook, and the third opens with
//
//	if _next7_version != 2 { return _next7(receiver, a, b) }
//
// Generic functions cannot be stored, and a program stays as it was written; their users are recalled.
func (l *lowering) hook(symbol *scope.Symbol, fn *ast.FuncDecl) {
	signature := l.Info.Defs[fn.Name].(*types.Func).Signature()
	if l.Cell.Program || signature.TypeParams().Len()+signature.RecvTypeParams().Len() > 0 {
		return
	}
	variables := "var (%s %s; %[1]s_version int)\n"
	hookType := l.spell(flatten(signature))
	if l.kept[symbol.Name] {
		before := l.earlier.Lookup(symbol.Name)
		symbol.Hook, symbol.Version = before.Hook, before.Version+1
		successor := symbol.ID
		if fn.Recv != nil {
			successor = "(" + symbol.Receiver.Source() + ")." + fn.Name.Name
		}
		l.hooks += fmt.Sprintf(variables, symbol.Hook, hookType)
		l.setup = append(l.setup, newStmts(fn.Pos(), fmt.Sprintf("%s = %s; %[1]s_version = %[3]d", symbol.Hook, successor, symbol.Version))...)
	} else {
		symbol.Hook = l.compiler.newName("_next")
		l.file.Decls = append(l.file.Decls, newDecl(fn.Pos(), fmt.Sprintf(variables, symbol.Hook, hookType)))
	}
	args := nameParameters(fn)
	if signature.Variadic() {
		args += "..."
	}
	forward := "if %s_version != %d { return %[1]s(%[3]s) }"
	if signature.Results().Len() == 0 {
		forward = "if %s_version != %d { %[1]s(%[3]s); return }"
	}
	fn.Body.List = slices.Insert(fn.Body.List, 0, newStmt(fn.Pos(), fmt.Sprintf(forward, symbol.Hook, symbol.Version, args)))
}

// Forwards reports whether stmt is the one with which a function passes its call on to a later version.
func Forwards(stmt ast.Stmt) bool {
	s, ok := stmt.(*ast.IfStmt)
	return ok && forwarding.MatchString(types.ExprString(s.Cond))
}

var forwarding = regexp.MustCompile(`^_next\d+_version != `)

// flatten returns a signature without names, with any receiver as its first parameter.
func flatten(signature *types.Signature) *types.Signature {
	unnamed := func(variables []*types.Var) *types.Tuple {
		for i, v := range variables {
			variables[i] = types.NewParam(v.Pos(), v.Pkg(), "", v.Type())
		}
		return types.NewTuple(variables...)
	}
	params := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		params = slices.Insert(params, 0, signature.Recv())
	}
	return types.NewSignatureType(nil, nil, nil, unnamed(params), unnamed(slices.Collect(signature.Results().Variables())), signature.Variadic())
}

// nameParameters names the receiver and the parameters that have no name, and lists them all.
func nameParameters(fn *ast.FuncDecl) string {
	fields := fn.Type.Params.List
	if fn.Recv != nil {
		fields = slices.Concat(fn.Recv.List, fields)
	}
	var names []string
	for _, field := range fields {
		if len(field.Names) == 0 {
			field.Names = []*ast.Ident{ast.NewIdent("_")}
		}
		for i, name := range field.Names {
			if name.Name == "_" {
				field.Names[i] = newIdent(field.Type.Pos(), fmt.Sprint("_arg", len(names)))
			}
			names = append(names, field.Names[i].Name)
		}
	}
	return strings.Join(names, ", ")
}
