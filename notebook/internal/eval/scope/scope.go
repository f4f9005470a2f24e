// Package scope remembers what earlier cells declared.
//
// It holds text, not go/types objects. Each cell is checked against fresh stubs
// of just the symbols that it mentions, so its cost does not grow with the
// session, a later cell can add a method to an earlier type, and the session
// can keep a copy that outlives the worker.
package scope

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Kind says what a Symbol is.
type Kind string

// The kinds of symbol, each spelt as its keyword.
const (
	Const Kind = "const"
	Var   Kind = "var"
	Func  Kind = "func"
	Type  Kind = "type"
)

// A Symbol is one version of a package-level name or of a method.
type Symbol struct {
	Kind     Kind
	Name     string // as typed; "Type.Method" for a method
	ID       string // the interpreter's name for it, which no other version shares
	Receiver Text   // of a method
	Stub     Text   // what follows the name in a declaration without a body

	Source string   // the declaration as typed, for when it has to be compiled again
	Doc    string   // the comment above it
	Uses   []string // the names that Source refers to
	Hooks  []string // the variables through which this and earlier versions call a later one
	Unset  string   // why a variable has no value; empty if it has one
}

// Why a variable may have no value.
const (
	UnsetByFailure = "the cell that defines it failed"
	UnsetByLoss    = "it was lost with the worker, and :restore runs the earlier cells again"
)

// An Import binds a name to a package. The name "." stands for all that the package exports.
type Import struct{ Name, Path string }

// A Change is what one cell declares.
type Change struct {
	Imports []Import
	Symbols []Symbol
}

var lineDirective = regexp.MustCompile(`\n//line .*\n`)

// Declarations returns the change as Go source, without its variables.
func (c Change) Declarations() string {
	var parts []string
	for _, imported := range c.Imports {
		parts = append(parts, fmt.Sprintf("import %s %q", imported.Name, imported.Path))
	}
	for _, symbol := range c.Symbols {
		source := strings.TrimSpace(lineDirective.ReplaceAllString(symbol.Source, " "))
		if symbol.Kind != Var && !slices.Contains(parts, source) { // constants may share a declaration
			parts = append(parts, source)
		}
	}
	return strings.Join(parts, "\n")
}

// A Scope is the state of a session's names.
type Scope struct {
	names   map[string]*Symbol
	types   map[string]*Symbol            // every version, by ID, since values of old types live on
	methods map[string]map[string]*Symbol // by the ID of the type, then by the method's own name
	imports map[string]string
	dotted  []string
}

// New returns a scope in which nothing is declared.
func New() *Scope {
	return &Scope{
		names: map[string]*Symbol{}, types: map[string]*Symbol{},
		methods: map[string]map[string]*Symbol{}, imports: map[string]string{},
	}
}

// Apply records a change.
func (s *Scope) Apply(change Change) {
	for _, imported := range change.Imports {
		if imported.Name != "." {
			s.imports[imported.Name] = imported.Path
			delete(s.names, imported.Name)
		} else if !slices.Contains(s.dotted, imported.Path) {
			s.dotted = append(s.dotted, imported.Path)
		}
	}
	for _, symbol := range change.Symbols {
		if owner, method, ok := strings.Cut(symbol.ID, "."); ok {
			if s.methods[owner] == nil {
				s.methods[owner] = map[string]*Symbol{}
			}
			s.methods[owner][method] = &symbol
			continue
		}
		s.names[symbol.Name] = &symbol
		if symbol.Kind == Type {
			s.types[symbol.ID] = &symbol
		}
	}
}

// Define records that the named variables have received their values.
func (s *Scope) Define(names []string) {
	for _, name := range names {
		if symbol := s.names[name]; symbol != nil {
			symbol.Unset = ""
		}
	}
}

// Lookup returns the current version of a name or of "Type.Method", or nil.
func (s *Scope) Lookup(name string) *Symbol {
	owner, method, isMethod := strings.Cut(name, ".")
	if symbol := s.names[owner]; symbol != nil && isMethod {
		return s.methods[symbol.ID][method]
	}
	return s.names[name]
}

// Symbols returns the current version of every name and method, sorted by name.
func (s *Scope) Symbols() []*Symbol {
	return s.Select(func(*Symbol) bool { return true })
}

// Select returns those of Symbols that satisfy keep.
func (s *Scope) Select(keep func(*Symbol) bool) []*Symbol {
	var symbols []*Symbol
	for _, symbol := range s.names {
		if keep(symbol) {
			symbols = append(symbols, symbol)
		}
		for _, method := range s.methods[symbol.ID] {
			if keep(method) {
				symbols = append(symbols, method)
			}
		}
	}
	slices.SortFunc(symbols, func(a, b *Symbol) int { return cmp.Compare(a.Name, b.Name) })
	return symbols
}

// Imported returns the path that a cell imported under name.
func (s *Scope) Imported(name string) (path string, ok bool) {
	path, ok = s.imports[name]
	return path, ok
}

// Dotted returns the paths that were imported under ".".
func (s *Scope) Dotted() []string { return s.dotted }

// Imports returns every import so far, sorted by name.
func (s *Scope) Imports() []Import {
	var imports []Import
	for _, path := range s.dotted {
		imports = append(imports, Import{".", path})
	}
	for _, name := range slices.Sorted(maps.Keys(s.imports)) {
		imports = append(imports, Import{name, s.imports[name]})
	}
	return imports
}

// Snapshot returns the declarations from which a new worker can rebuild s. A variable whose
// type has since been redefined is left out, as nothing could declare that type again.
func (s *Scope) Snapshot() Change {
	change := Change{Imports: s.Imports()}
	for _, symbol := range s.Symbols() {
		if symbol.Kind == Var && s.IsStale(symbol) {
			continue
		}
		copied := *symbol
		if symbol.Kind == Var {
			copied.Source = "var " + symbol.Name + " " + symbol.Stub.Spell(func(id string) string { return s.types[id].Name })
		}
		change.Symbols = append(change.Symbols, copied)
	}
	return change
}

// IsStale reports whether the symbol's type mentions a type that has since been redefined.
func (s *Scope) IsStale(symbol *Symbol) bool {
	return slices.ContainsFunc(symbol.Stub.Types(), func(id string) bool { return s.names[s.types[id].Name] != s.types[id] })
}
