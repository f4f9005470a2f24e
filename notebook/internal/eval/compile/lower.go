package compile

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"

	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/scope"
)

// lowering builds a Unit out of the syntax tree of a settled draft, which it consumes.
type lowering struct {
	*draft
	compiler *Compiler
	source   ipc.Cell
	pos      token.Pos // of generated code that belongs to no statement

	symbols map[string]*scope.Symbol // what the cell declares, by name
	kept    map[string]bool          // those that take over their predecessor's variable or hooks
	file    *ast.File
	setup   []ast.Stmt // what runs before the cell's own statements
	defines [][]string // for the Unit
	hooks   string     // stubs of the earlier hooks that setup assigns
	slots   []*slot
}

func (c *Compiler) lower(d *draft, source ipc.Cell) (*Unit, error) {
	l := &lowering{
		draft: d, compiler: c, source: source, pos: c.anchor(d), file: &ast.File{Name: ast.NewIdent("main")},
		symbols: map[string]*scope.Symbol{}, kept: map[string]bool{},
	}
	refilled := l.storesInEarlierVariables()
	if l.declareSymbols(); len(d.Errors) > 0 {
		return nil, c.compileError(d.Errors, "")
	}
	entry := c.newName("_cell")
	body := &ast.BlockStmt{Lbrace: l.pos, Rbrace: l.pos}
	body.List = l.sequence(slices.Concat(l.initializers(), l.moveDeclarations(), l.statements()))
	stored := l.storedFunctions(body.List)
	l.addMarks(body)
	l.noteFunctions(body, stored)
	body.List = append(l.setup, body.List...)
	l.file.Decls = append(l.file.Decls, &ast.FuncDecl{Name: newIdent(l.pos, entry), Type: &ast.FuncType{Func: l.pos, Params: &ast.FieldList{}}, Body: body})
	routeWaitGroups(l.file, l.Info)
	l.rename()
	return l.recheck(entry, refilled)
}

// anchor returns a position in the cell, or one of its own for a cell that has only imports.
func (c *Compiler) anchor(d *draft) token.Pos {
	if len(d.Cell.Body) > 0 {
		return d.Cell.Body[0].Pos()
	}
	if len(d.Cell.Decls) > 0 {
		return d.Cell.Decls[0].Node.Pos()
	}
	return c.Fset.AddFile("", -1, 0).Pos(0)
}

// declareSymbols names everything first, since a stub may mention a type that is declared below it.
func (l *lowering) declareSymbols() {
	definitions := l.definitions()
	for _, def := range definitions {
		symbol := &scope.Symbol{Kind: kindOf(def.obj), Name: def.name}
		l.symbols[def.name] = symbol
		l.kept[def.name] = symbol.Kind != scope.Const && l.continues(def)
		if symbol.Kind == scope.Var && l.kept[def.name] {
			*symbol = *l.earlier.Lookup(def.name)
		} else if !strings.Contains(def.name, ".") {
			symbol.ID = l.compiler.newID(def.name)
		}
	}
	for _, def := range definitions {
		l.describe(l.symbols[def.name], def)
	}
}

func (l *lowering) describe(symbol *scope.Symbol, def definition) {
	symbol.Stub = l.stubOf(def).Rename(l.id)
	if private := privateType(symbol.Stub); private != "" {
		message := fmt.Sprintf("%s cannot outlast the cell, because its type %s is not exported; declare it with an interface type, or inside a block", def.name, private)
		l.Errors = append(l.Errors, types.Error{Pos: def.obj.Pos(), Msg: message})
	}
	if symbol.Kind != scope.Var {
		symbol.Source, symbol.Doc, symbol.Uses = def.decl.Source, def.decl.Doc, l.uses(def.decl.Node)
	} else if symbol.Uses = l.closureUses(def.obj); !l.kept[def.name] {
		symbol.Unset = scope.UnsetByFailure
		if l.source.Redeclared {
			symbol.Unset = scope.UnsetByLoss
		}
		l.file.Decls = append(l.file.Decls, newDecl(def.obj.Pos(), "var "+symbol.ID+" "+symbol.Stub.Source()))
	}
	if symbol.Kind == scope.Func {
		symbol.Plain, _ = l.plain(def.decl.Node, def.decl.Source)
	}
	if method, ok := def.obj.(*types.Func); ok && method.Signature().Recv() != nil {
		owner, _, _ := strings.Cut(NameOf(method), ".")
		symbol.ID = l.id(owner) + "." + method.Name()
		symbol.Receiver = scope.TextOf(receiver(method)).Rename(l.id)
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

func (l *lowering) spell(t types.Type) string { return scope.TextOf(t).Spell(l.id) }

// moveDeclarations moves all but the variables into the file, and returns the calls
// of init and main. Those have no position, so that a trace ends at main, as a compiled one does.
func (l *lowering) moveDeclarations() (calls []step) {
	for _, decl := range l.Cell.Decls {
		switch node := decl.Node.(type) {
		case *ast.GenDecl:
			if node.Tok == token.VAR {
				continue
			}
		case *ast.FuncDecl:
			if node.Name.Name == "init" && node.Recv == nil {
				node.Name = newIdent(node.Name.Pos(), l.compiler.newName("init__"))
				calls = append(calls, step{list: newStmts(token.NoPos, node.Name.Name+"()")})
			}
		}
		l.file.Decls = append(l.file.Decls, decl.Node)
	}
	if main := l.symbols["main"]; main != nil && l.Cell.Program {
		calls = append(calls, step{list: newStmts(token.NoPos, main.ID+"()")})
	} else if l.Cell.Program {
		l.warnings = append(l.warnings, "the program has no function main")
	}
	return calls
}

// onlyLine returns the position of a cell that is a single line, and otherwise the zero one.
func (l *lowering) onlyLine() token.Position {
	if l.Cell.Program || strings.Contains(strings.TrimSpace(l.source.Code), "\n") {
		return token.Position{}
	}
	return l.Fset.Position(l.pos)
}

// recheck checks the lowered file, beside stubs of the earlier symbols under their IDs.
func (l *lowering) recheck(entry string, refilled []scope.Symbol) (*Unit, error) {
	unit := &Unit{
		File: l.file, Info: NewInfo(), Entry: entry, OnlyLine: l.onlyLine(), Program: l.Cell.Program, defines: l.defines,
		Change: scope.Change{Imports: l.Imports, Symbols: refilled}, Warnings: l.warnings,
	}
	for _, name := range slices.Sorted(maps.Keys(l.symbols)) {
		unit.Change.Symbols = append(unit.Change.Symbols, *l.symbols[name])
	}
	text := l.earlier.Stubs(slices.Collect(maps.Values(l.stubbed)), func(symbol *scope.Symbol) string {
		if again := l.symbols[symbol.Name]; symbol.Receiver != "" && again != nil && again.ID == symbol.ID {
			return "_" // the file declares this method anew
		}
		return symbol.ID[strings.IndexByte(symbol.ID, '.')+1:]
	})
	stubs, err := parser.ParseFile(l.Fset, "", "package main\n"+text+l.hooks, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	if problems := checkFiles(l.Fset, types.NewPackage(scope.Main, "main"), unit.Info, stubs, l.file); len(problems) > 0 {
		return nil, l.compiler.compileError(problems, "snakelab cannot run this valid Go; please report it: ")
	}
	return unit, nil
}

// rename gives each package-level name its ID, and qualifies what belongs to a library by its alias.
func (l *lowering) rename() {
	astutil.Apply(l.file, func(c *astutil.Cursor) bool {
		ident, ok := c.Node().(*ast.Ident)
		if !ok {
			return true
		}
		obj := l.Info.Uses[ident]
		if obj == nil {
			obj = l.Info.Defs[ident]
		}
		switch name, isPackage := obj.(*types.PkgName); {
		case obj == nil || obj.Pkg() == nil:
		case isPackage:
			ident.Name = scope.Alias(name.Imported().Path())
		case obj.Pkg() == l.Pkg:
			ident.Name = l.nameOf(obj)
		case obj.Parent() == obj.Pkg().Scope() && c.Name() != "Sel":
			c.Replace(&ast.SelectorExpr{X: newIdent(ident.Pos(), scope.Alias(obj.Pkg().Path())), Sel: ident})
		}
		return false
	}, nil)
}

func (l *lowering) nameOf(obj types.Object) string {
	if earlier := l.earlierOf(obj); earlier != nil {
		return earlier.ID
	}
	variable, _ := obj.(*types.Var)
	switch {
	case obj.Parent() == l.Pkg.Scope(), variable != nil && slices.Contains(l.locals, variable):
		if symbol := l.symbols[obj.Name()]; symbol != nil {
			return symbol.ID
		}
	case variable != nil && variable.Embedded():
		return l.embeddedName(variable)
	}
	return obj.Name()
}

// embeddedName follows the renaming of the type that gives an embedded field its name.
func (l *lowering) embeddedName(field *types.Var) string {
	t := field.Type()
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := t.(interface{ Obj() *types.TypeName }); ok && named.Obj().Parent() == l.Pkg.Scope() {
		return l.id(named.Obj().Name())
	}
	return field.Name()
}

// routeWaitGroups lets an interrupt reach WaitGroup.Wait, and guards the goroutines of WaitGroup.Go, so that
// a panic in one does not end the worker. Package mend does the same for channels and go statements.
func routeWaitGroups(file *ast.File, info *types.Info) {
	astutil.Apply(file, nil, func(c *astutil.Cursor) bool {
		e, _ := c.Node().(*ast.SelectorExpr)
		if selection := info.Selections[e]; selection != nil && selection.Kind() == types.MethodVal {
			switch selection.Obj().(*types.Func).FullName() {
			case "(*sync.WaitGroup).Wait":
				c.Replace(newExpr(e.Pos(), "_rt.Abandonable(_0)", e))
			case "(*sync.WaitGroup).Go":
				c.Replace(newExpr(e.Pos(), "_rt.Guarded(_0)", e))
			}
		}
		return true
	})
}
