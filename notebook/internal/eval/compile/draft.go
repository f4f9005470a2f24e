package compile

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/scope"
)

// A draft is a cell to which the earlier declarations that it affects are being added.
//
// Most redefinitions need nothing more: a variable of the same type is assigned,
// and a function of the same signature is reached through its predecessor's hook.
// For any other, the declarations that use the name are recalled into the cell
// from their source, and so on for those that this changes in turn.
type draft struct {
	*Checked
	recalled map[*Decl]bool
	followed map[string]bool // the changed names whose users have been recalled
	warnings []string
}

// A definition is one name that the draft declares.
type definition struct {
	name string
	obj  types.Object
	decl *Decl // nil for a variable that a statement defines
}

// settle checks the cell until nothing more is added or dropped. That happens, because
// each name's users are recalled only once, and the other steps only remove.
func settle(fset *token.FileSet, earlier *scope.Scope, c *Cell) *draft {
	d := &draft{recalled: map[*Decl]bool{}, followed: map[string]bool{}}
	for {
		d.Checked = Check(fset, earlier, c)
		if !d.dropUnchangedTypes() && !d.recallUsers() && !d.dropBroken() {
			return d
		}
	}
}

func (d *draft) definitions() []definition {
	var all []definition
	for _, decl := range d.Cell.Decls {
		for _, ident := range decl.Idents() {
			if obj := d.Info.Defs[ident]; obj != nil && obj.Type() != nil {
				all = append(all, definition{decl.Name(ident), obj, decl})
			}
		}
	}
	for _, local := range d.locals {
		all = append(all, definition{name: local.Name(), obj: local})
	}
	return all
}

// continues reports whether code that was compiled against the predecessor of def works with def as it is.
func (d *draft) continues(def definition) bool {
	before := d.predecessor(def.name)
	if before == nil || !types.Identical(before.Type(), def.obj.Type()) {
		return false
	}
	switch now := def.obj.(type) {
	case *types.Var:
		_, ok := before.(*types.Var)
		return ok
	case *types.Const:
		before, ok := before.(*types.Const)
		return ok && constant.Compare(before.Val(), token.EQL, now.Val())
	case *types.Func:
		before, ok := before.(*types.Func)
		return ok && d.earlier.Lookup(def.name).Hook != "" && types.Identical(receiver(before), receiver(now))
	}
	return false
}

func receiver(fn *types.Func) types.Type {
	if recv := fn.Signature().Recv(); recv != nil {
		return recv.Type()
	}
	return types.Typ[types.Invalid]
}

// dropUnchangedTypes removes the types that only repeat their predecessors, so that running a
// cell twice leaves existing values of those types usable. Types may mention one another, so
// all are taken to be unchanged until one is seen to differ.
func (d *draft) dropUnchangedTypes() bool {
	same := map[string]definition{}
	for _, def := range d.definitions() {
		before := d.earlier.Lookup(def.name)
		if _, isType := def.obj.(*types.TypeName); isType && before != nil && before.Kind == scope.Type && d.firstError(def.decl.Node) < 0 {
			same[def.name] = def
		}
	}
	id := func(name string) string {
		if symbol := d.stubbed[name]; symbol != nil {
			return symbol.ID
		}
		if _, ok := same[name]; ok {
			return d.earlier.Lookup(name).ID
		}
		return ""
	}
	for count := -1; count != len(same); {
		count = len(same)
		for name, def := range same {
			if d.stubOf(def).Rename(id) != d.earlier.Lookup(name).Stub {
				delete(same, name)
			}
		}
	}
	for _, def := range same {
		d.drop(def.decl)
	}
	return len(same) > 0
}

func (d *draft) drop(decl *Decl) {
	d.Cell.Decls = slices.DeleteFunc(d.Cell.Decls, func(other *Decl) bool { return other == decl })
}

// recallUsers recalls the declarations that use a name whose new version they cannot work with.
func (d *draft) recallUsers() bool {
	var changed []string
	for _, def := range d.definitions() {
		owner, _, _ := strings.Cut(def.name, ".") // a new method of an earlier type may take the place of a promoted one
		if d.earlier.Lookup(owner) != nil && !d.followed[def.name] && !d.continues(def) {
			d.followed[def.name] = true
			changed = append(changed, def.name)
		}
	}
	if len(changed) == 0 {
		return false
	}
	return d.recall(d.earlier.Select(func(symbol *scope.Symbol) bool {
		return symbol.Kind != scope.Var && slices.ContainsFunc(symbol.Uses, func(name string) bool { return slices.Contains(changed, name) })
	}))
}

// recall adds the declarations of the symbols that the draft does not declare already.
func (d *draft) recall(symbols []*scope.Symbol) (added bool) {
	declared := d.Cell.names()
	for _, ident := range definedIn(d.Cell.Body) {
		declared[ident.Name] = true
	}
	for _, symbol := range symbols {
		if declared[symbol.Name] {
			continue
		}
		decl, _ := d.Cell.parseDecl(d.Fset, symbol.Source, symbol.Doc) // it has parsed before
		for _, ident := range decl.Idents() {
			name := decl.Name(ident)
			wanted := func(s *scope.Symbol) bool { return s.Name == name && s.Source == symbol.Source }
			if declared[name] || !slices.ContainsFunc(symbols, wanted) {
				ident.Name = "_" // another constant of the same group, which has since been redefined
			}
			declared[name] = declared[name] || ident.Name != "_"
		}
		d.Cell.Decls, d.recalled[decl], added = append(d.Cell.Decls, decl), true, true
	}
	return added
}

// dropBroken gives up on the recalled declarations that no longer compile. Their earlier versions stay.
func (d *draft) dropBroken() (dropped bool) {
	for _, decl := range slices.Clone(d.Cell.Decls) {
		i := d.firstError(decl.Node)
		if !d.recalled[decl] || i < 0 {
			continue
		}
		fate := "keeps the definitions that it had"
		if owner := decl.Receiver(); owner != nil && d.stubbed[owner.Name] == nil {
			fate = "is gone"
		}
		d.warnings = append(d.warnings, fmt.Sprintf("%s no longer compiles, and %s: %v", decl.Name(decl.Idents()[0]), fate, d.Errors[i]))
		d.drop(decl)
		dropped = true
	}
	return dropped
}

func (d *draft) firstError(node ast.Node) int {
	return slices.IndexFunc(d.Errors, func(e types.Error) bool { return node.Pos() <= e.Pos && e.Pos <= node.End() })
}
