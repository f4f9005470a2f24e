package compile

import (
	"go/ast"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/library/catalog"
	"snakelab/notebook/internal/eval/native"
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
	return r.earlier.Stubs(symbols, r.spell) + locals + "func _(" + strings.Join(slices.Sorted(maps.Keys(params)), ", ") + ")"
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

// predecessor returns the stub of the earlier version of a name or of "Type.Method" that the cell declares, or nil.
func (r *Checked) predecessor(name string) types.Object {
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

// stubOf returns what follows the name of a definition in its stub.
func (d *draft) stubOf(def definition) scope.Text {
	switch obj := def.obj.(type) {
	case *types.Const:
		value := scope.Text("= " + catalog.Constant(obj))
		if catalog.IsUntyped(obj.Type()) {
			return value
		}
		return scope.TextOf(obj.Type()) + " " + value
	case *types.Func:
		return scope.TextOf(obj.Type())[len("func"):]
	case *types.TypeName:
		// The right side as written, since an underlying type may have another package's private fields.
		right := scope.TextOf(d.Info.TypeOf(def.decl.Node.(*ast.GenDecl).Specs[0].(*ast.TypeSpec).Type))
		if obj.IsAlias() {
			right = "= " + right
		}
		params := catalog.TypeParams(obj.Type(), scope.Mark)
		if params != "" {
			params = strings.TrimSuffix(params, "]") + ",]" // or [P *C] would be an array's length
		}
		return scope.Text(params) + " " + right
	}
	return scope.TextOf(def.obj.Type())
}

func kindOf(obj types.Object) scope.Kind {
	switch obj.(type) {
	case *types.Const:
		return scope.Const
	case *types.Func:
		return scope.Func
	case *types.TypeName:
		return scope.Type
	}
	return scope.Var
}

var private = regexp.MustCompile(scope.Alias("") + `\w+\.[a-z_]\w*`)

// privateType returns a type that t mentions but that only its own package can name, or "".
func privateType(t types.Type) string {
	name, _ := scope.Unalias(private.FindString(string(scope.TextOf(t))))
	return name
}

var superseded = regexp.MustCompile(`(__\d+)?` + Superseded)

// Readable rewrites the names of superseded stubs in text.
func Readable(text string) string { return superseded.ReplaceAllString(text, "(earlier)") }

// TypeString spells a type as a cell would: the user's own and the preloaded ones need no qualifier.
func TypeString(t types.Type) string { return Readable(types.TypeString(t, Qualifier)) }

// Qualifier is the types.Qualifier of TypeString.
func Qualifier(pkg *types.Package) string {
	if pkg.Path() == scope.Main || library.IsWhollyPreloaded(pkg.Path()) {
		return ""
	}
	return pkg.Name()
}

// NameOf returns the name under which a scope knows obj: "Type.Method" for a method.
func NameOf(obj types.Object) string {
	fn, ok := obj.(*types.Func)
	if !ok || fn.Signature().Recv() == nil {
		return obj.Name()
	}
	t, _ := native.Deref(fn.Signature().Recv().Type())
	if named, ok := t.(*types.Named); ok {
		return named.Obj().Name() + "." + obj.Name()
	}
	return "interface." + obj.Name()
}
