package compile

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
)

// runtimeAlias is the qualifier of the calls that the worker serves.
var runtimeAlias = scope.Alias(library.Runtime)

// lowering writes a settled draft as one Go file.
type lowering struct {
	*draft
	compiler *Compiler
	source   ipc.Cell

	symbols  map[string]*scope.Symbol // what the cell declares, by name
	kept     map[string]bool          // those that take over their predecessor's variable or hook
	inits    map[types.Object]string  // the ID of each func init
	refilled map[string]*scope.Symbol // the earlier variables that the cell gives more functions to hold
}

func (c *Compiler) lower(d *draft, source ipc.Cell) (*Unit, error) {
	l := &lowering{
		draft: d, compiler: c, source: source,
		symbols: map[string]*scope.Symbol{}, kept: map[string]bool{}, inits: map[types.Object]string{}, refilled: map[string]*scope.Symbol{},
	}
	declarations := l.declareSymbols()
	if len(d.Errors) > 0 {
		return nil, errorOf(d.Errors)
	}
	functions, calls := l.functions()
	steps := slices.Concat(l.initializers(), calls, l.statements())
	unit := &Unit{
		Fset: c.Fset, Entry: c.newName("_cell"), Program: d.Cell.Program, Warnings: d.warnings,
		Change: scope.Change{Imports: d.Imports}, steps: steps,
	}
	for _, symbols := range []map[string]*scope.Symbol{l.refilled, l.symbols} {
		for _, name := range slices.Sorted(maps.Keys(symbols)) {
			unit.Change.Symbols = append(unit.Change.Symbols, *symbols[name])
			if before := c.Scope.Lookup(name); before != nil && before.Kind == scope.Func {
				unit.Replaced = append(unit.Replaced, before.ID)
			}
		}
	}
	if err := l.recheck(unit, declarations+functions+"func "+unit.Entry+"() {"+l.sequence(steps)+"}"); err != nil {
		return nil, fmt.Errorf("snakelab cannot run this valid Go; please report it: %w", err)
	}
	return unit, nil
}

// declareSymbols returns the declarations of the constants, the types and the new variables, whose stubs say all.
// It names everything first, since a stub may mention a type that is declared below it.
func (l *lowering) declareSymbols() string {
	definitions := l.definitions()
	for _, def := range definitions {
		symbol := &scope.Symbol{Kind: kindOf(def.obj), Name: def.name}
		l.symbols[def.name], l.kept[def.name] = symbol, symbol.Kind != scope.Const && l.continues(def)
		if symbol.Kind == scope.Var && l.kept[def.name] {
			*symbol = *l.earlier.Lookup(def.name)
			symbol.Uses = nil
		} else if !strings.Contains(def.name, ".") {
			symbol.ID = l.compiler.newID(def.name)
		}
	}
	var declarations strings.Builder
	for _, def := range definitions {
		symbol := l.symbols[def.name]
		l.describe(symbol, def)
		if symbol.Kind != scope.Func && !l.kept[def.name] {
			fmt.Fprintln(&declarations, l.at(def.obj.Pos())+string(symbol.Kind), symbol.ID, symbol.Stub.Source())
		}
	}
	return declarations.String()
}

func (l *lowering) describe(symbol *scope.Symbol, def definition) {
	symbol.Stub = l.stubOf(def).Rename(l.id)
	if name := privateType(def.obj.Type()); name != "" {
		l.fail(def.obj.Pos(), def.name+" cannot outlast the cell, because its type "+name+" is not exported; declare it with an interface type, or inside a block")
	}
	switch {
	case symbol.Kind != scope.Var:
		symbol.Source, symbol.Doc, symbol.Uses = def.decl.Source, def.decl.Doc, l.uses(def.decl.Node)
	case l.kept[def.name]:
	case l.source.Redeclared:
		symbol.Unset = scope.UnsetByLoss
	default:
		symbol.Unset = scope.UnsetByFailure
	}
	fn, ok := def.obj.(*types.Func)
	if !ok {
		return
	}
	symbol.Plain = l.plain(def.decl.Node)
	if owner, method, ok := strings.Cut(NameOf(fn), "."); ok {
		symbol.ID, symbol.Receiver = l.id(owner)+"."+method, scope.TextOf(receiver(fn)).Rename(l.id)
	}
	// A generic function cannot be stored in a hook, and a program stays as it was written. Their users are recalled.
	if before := l.earlier.Lookup(def.name); l.kept[def.name] {
		symbol.Hook, symbol.Version = before.Hook, before.Version+1
	} else if !l.Cell.Program && fn.Signature().TypeParams().Len()+fn.Signature().RecvTypeParams().Len() == 0 {
		symbol.Hook = l.compiler.newName("hook")
	}
}

// id returns the interpreter's name for a type, or other package-level name, as the checker knew it.
func (l *lowering) id(name string) string {
	if earlier := l.stubbed[name]; earlier != nil {
		return earlier.ID
	}
	if symbol := l.symbols[name]; symbol != nil {
		return symbol.ID
	}
	return name
}

func (l *lowering) idOf(_ string, obj types.Object) string {
	if earlier := l.earlierOf(obj); earlier != nil {
		return earlier.ID
	}
	if id, ok := l.inits[obj]; ok {
		return id
	}
	return l.symbols[obj.Name()].ID
}

func (l *lowering) spell(t types.Type) string { return scope.TextOf(t).Spell(l.id) }

// lowered returns the source of a node with the interpreter's names, and with any further edits.
//
// It lets an interrupt reach WaitGroup.Wait, and guards the goroutines of WaitGroup.Go, so that a panic
// in one does not end the worker. Package mend does the same for channels and go statements.
func (l *lowering) lowered(node ast.Node, edits ...edit) string {
	for n := range ast.Preorder(node) {
		if e, ok := n.(*ast.SelectorExpr); ok && l.Info.Selections[e] != nil && l.Info.Selections[e].Kind() == types.MethodVal {
			if wrapper := wrappers[l.Info.Uses[e.Sel].(*types.Func).FullName()]; wrapper != "" {
				edits = append(edits, insert(e.Pos(), runtimeAlias+"."+wrapper+"("), insert(e.End(), ")"))
			}
		}
	}
	return l.edited(node, append(edits, l.renamings(node, l.idOf)...)...)
}

var wrappers = map[string]string{"(*sync.WaitGroup).Wait": "Abandonable", "(*sync.WaitGroup).Go": "Guarded"}

// functions returns the cell's functions, and the calls of init and main.
func (l *lowering) functions() (_ string, calls []step) {
	const nowhere = "\n//line :1\n" // so that a trace ends at main, as a compiled one does
	var source strings.Builder
	for _, decl := range l.Cell.Decls {
		if fn, ok := decl.Node.(*ast.FuncDecl); ok {
			if decl.Name(fn.Name) == "init" {
				id := l.compiler.newName("init__")
				l.inits[l.Info.Defs[fn.Name]], calls = id, append(calls, step{source: nowhere + id + "()"})
			}
			source.WriteString(l.lowered(fn) + "\n")
		}
	}
	if main := l.symbols["main"]; main != nil && l.Cell.Program {
		calls = append(calls, step{source: nowhere + main.ID + "()"})
	} else if l.Cell.Program {
		l.warnings = append(l.warnings, "the program has no function main")
	}
	return source.String(), calls
}

// recheck parses and checks the lowered source, beside stubs of the earlier symbols under their IDs.
func (l *lowering) recheck(unit *Unit, source string) error {
	stubs, err := parse(l.Fset, l.earlier.Stubs(slices.Collect(maps.Values(l.stubbed)), func(symbol *scope.Symbol) string {
		if again := l.symbols[symbol.Name]; symbol.Receiver != "" && again != nil && again.ID == symbol.ID {
			return "_" // the source declares this method anew
		}
		return symbol.ID[strings.IndexByte(symbol.ID, '.')+1:]
	}))
	if err == nil {
		unit.File, err = parse(l.Fset, source)
	}
	if err != nil {
		return err
	}
	unit.Info = newInfo()
	if problems := checkFiles(l.Fset, types.NewPackage(scope.Main, "main"), nil, unit.Info, stubs, unit.File); len(problems) > 0 {
		return errorOf(problems)
	}
	return nil
}
