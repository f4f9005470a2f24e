package compile

import (
	"go/types"
	"maps"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/scope"
)

// Superseded ends the name of a stub whose own name now means something else. When a cell declares T again,
// a variable of the old T still needs its type, so the stubs say "type T__earlier ..." and "var v T__earlier".
const Superseded = "__earlier"

// stubs returns a file that declares the symbols and the shared locals. It ends with a function
// whose parameters are earlier variables that cannot stand at package level, for the statements to see.
func (r *Checked) stubs(symbols []*scope.Symbol, shared map[string]string) string {
	var locals string
	for _, name := range slices.Sorted(maps.Keys(shared)) {
		locals += "var " + name + " " + shared[name] + "\n"
	}
	params := map[string]bool{}
	for _, symbol := range symbols {
		if _, isShared := shared[symbol.Name]; symbol.Kind == scope.Var && (isShared || isReserved(symbol.Name) && !r.hidden[symbol.Name]) {
			params[symbol.Name+" "+symbol.Stub.Spell(func(id string) string { return r.spell(r.earlier.TypeByID(id)) })] = true
		}
	}
	return "package main\n" + r.earlier.Stubs(symbols, r.spell) + locals + "func _(" + strings.Join(slices.Sorted(maps.Keys(params)), ", ") + ")"
}

// isReserved reports whether a package-level variable of this name would be refused, or change what the stubs mean.
func isReserved(name string) bool {
	_, isType := types.Universe.Lookup(name).(*types.TypeName)
	return isType || name == "main" || name == "init"
}

// spell names the stub of a symbol, and notes it in stubbed.
func (r *Checked) spell(symbol *scope.Symbol) string {
	superseded := r.earlier.Lookup(symbol.Name) != symbol || r.hidden[symbol.Name] || symbol.Kind == scope.Var && isReserved(symbol.Name)
	if owner, method, ok := strings.Cut(symbol.Name, "."); ok {
		if r.hidden[symbol.Name] && !r.hidden[owner] && r.earlier.Lookup(symbol.Name) == symbol {
			return method + Superseded
		}
		return method
	}
	name := symbol.Name
	if superseded {
		name = symbol.ID + Superseded
	}
	r.stubbed[name] = symbol
	return name
}

// earlierOf returns the symbol that obj is the stub of, or nil.
func (r *Checked) earlierOf(obj types.Object) *scope.Symbol {
	if obj == nil || obj.Pkg() != r.Pkg {
		return nil
	}
	if obj.Parent() == r.Pkg.Scope() {
		return r.stubbed[obj.Name()]
	}
	for _, param := range r.params.List {
		if r.Info.Defs[param.Names[0]] == obj {
			return r.earlier.Lookup(obj.Name())
		}
	}
	return nil
}

// Predecessor returns the stub of the earlier version of a name or of "Type.Method" that the cell declares, or nil.
func (r *Checked) Predecessor(name string) types.Object {
	symbol := r.earlier.Lookup(name)
	if symbol == nil {
		return nil
	}
	owner, _, isMethod := strings.Cut(name, ".")
	if !isMethod {
		return r.Pkg.Scope().Lookup(r.spell(symbol))
	}
	if r.hidden[owner] {
		return nil
	}
	method, _, _ := types.LookupFieldOrMethod(r.Pkg.Scope().Lookup(owner).Type(), true, r.Pkg, r.spell(symbol))
	return method
}
