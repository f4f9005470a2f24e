// Package scope remembers what earlier cells declared.
//
// It holds text, not go/types objects. Each cell is checked against fresh stubs
// of just the symbols that it mentions, so its cost does not grow with the
// session, a later cell can add a method to an earlier type, and the session
// can keep a copy that outlives the worker.
package scope

import (
	"cmp"
	"go/types"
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

	Source  string   // the declaration as typed, for when it has to be compiled again
	Plain   string   // a function's Source as the real compiler needs it
	Doc     string   // the comment above it
	Uses    []string // the names that Source refers to, or for a variable, those that the functions in it do
	Hook    string   // shared by the versions of a function of which the earlier ones pass their calls on to the latest
	Version int      // how many versions had that hook before
	Unset   string   // why a variable has no value; empty if it has one
}

// Identity is the same for two versions of a name if code that was compiled with one works with the other. It is empty for nil.
func (s *Symbol) Identity() string {
	switch {
	case s == nil:
		return ""
	case s.Kind == Const:
		return string(s.Stub)
	}
	return cmp.Or(s.Hook, s.ID)
}

var version = regexp.MustCompile(`__\d+$`)

// Typed returns the name that the user gave to what the interpreter knows as id.
func Typed(id string) string { return version.ReplaceAllString(id, "") }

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

// A Scope is the state of a session's names.
type Scope struct {
	names   map[string]*Symbol
	types   map[string]*Symbol            // every version, by ID, since values of old types live on
	methods map[string]map[string]*Symbol // by the ID of the type, then by the method's own name

	Imports map[string]string // the path that a cell imported under each name
	Dotted  []string          // the paths that were imported under "."
}

// New returns a scope in which nothing is declared.
func New() *Scope {
	return &Scope{
		names: map[string]*Symbol{}, types: map[string]*Symbol{},
		methods: map[string]map[string]*Symbol{}, Imports: map[string]string{},
	}
}

// Apply records a change.
func (s *Scope) Apply(change Change) {
	for _, imported := range change.Imports {
		if imported.Name != "." {
			s.Imports[imported.Name] = imported.Path
			delete(s.names, imported.Name)
		} else if !slices.Contains(s.Dotted, imported.Path) {
			s.Dotted = append(s.Dotted, imported.Path)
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

// Select returns the current version of each name and method that satisfies keep, sorted by name.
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

// Methods returns the methods of any version of a type, sorted by name.
func (s *Scope) Methods(owner *Symbol) (methods []*Symbol) {
	for _, name := range slices.Sorted(maps.Keys(s.methods[owner.ID])) {
		methods = append(methods, s.methods[owner.ID][name])
	}
	return methods
}

// Main is the path of the package in which cells are checked.
const Main = "main"

// Text is Go source in which packages go by their Alias. The user's types
// go by ID, and are marked so that they can be spelt as each reader needs.
type Text string

const mark = "\x00."

var marked = regexp.MustCompile(regexp.QuoteMeta(mark) + `[\pL\pN_]+`)

// Mark is the types.Qualifier that makes a Text.
func Mark(pkg *types.Package) string {
	if pkg.Path() == Main {
		return strings.TrimSuffix(mark, ".")
	}
	return Alias(pkg.Path())
}

// TextOf returns the text of t, in which the user's types still go by the names that t has for them.
func TextOf(t types.Type) Text { return Text(types.TypeString(t, Mark)) }

const aliasPrefix = "_pkg_"

// Alias returns the name under which generated code reaches a package, whatever the user has declared.
func Alias(path string) string { return aliasPrefix + strings.ReplaceAll(path, "/", "_") }

// Unalias is the inverse of Alias.
func Unalias(name string) (path string, ok bool) {
	path, ok = strings.CutPrefix(name, aliasPrefix)
	return strings.ReplaceAll(path, "_", "/"), ok
}

// Spell returns t as Go source, with the user's types renamed.
func (t Text) Spell(rename func(string) string) string {
	return marked.ReplaceAllStringFunc(string(t), func(match string) string { return rename(match[len(mark):]) })
}

// Rename returns t with other names for the user's types.
func (t Text) Rename(rename func(string) string) Text {
	return Text(t.Spell(func(name string) string { return mark + rename(name) }))
}

// Source is Spell with no renaming.
func (t Text) Source() string { return strings.ReplaceAll(string(t), mark, "") }

// Mentions reports whether t names one of the user's types, by its ID.
func (t Text) Mentions(id string) bool {
	return slices.Contains(marked.FindAllString(string(t), -1), mark+id)
}

// Stubs returns bodiless declarations of the symbols, of the types that they mention, and of
// those types' methods. For a method, spell returns what follows the receiver.
func (s *Scope) Stubs(symbols []*Symbol, spell func(*Symbol) string) string {
	var b strings.Builder
	seen := map[string]bool{}
	need := func(id string) string {
		symbols = append(symbols, s.types[id])
		return spell(s.types[id])
	}
	for symbols = slices.Clone(symbols); len(symbols) > 0; {
		symbol := symbols[0]
		symbols = symbols[1:]
		if seen[symbol.ID] {
			continue
		}
		seen[symbol.ID] = true
		b.WriteString(string(symbol.Kind) + " ")
		if symbol.Receiver != "" {
			b.WriteString("(" + symbol.Receiver.Spell(need) + ") ")
		}
		b.WriteString(spell(symbol) + " " + symbol.Stub.Spell(need))
		if symbol.Kind == Func {
			b.WriteString(" { for {} }")
		}
		b.WriteString("\n")
		symbols = append(symbols, s.Methods(symbol)...)
	}
	return b.String()
}

// TypeByID returns any version of a type, or nil.
func (s *Scope) TypeByID(id string) *Symbol { return s.types[id] }
