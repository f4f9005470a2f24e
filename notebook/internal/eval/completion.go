package eval

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
)

// A Completion offers replacements for the bytes from Start to End.
type Completion struct {
	Start, End int
	Matches    []Match // sorted by Text
}

// A Match is one replacement.
type Match struct {
	Text   string
	Kind   string // variable, constant, function, method, field, type, package, keyword, command or file
	Detail string // its type, if it has one
}

// cursor stands for the word being typed, which may be empty or a keyword.
const cursor = "_cursor"

var importPath = regexp.MustCompile(`\bimport\s*(?:\([^)]*|[\w.]+\s+)?"([\w/]*)$`)

// completeGo returns what could finish the word that ends at offset.
func completeGo(s *scope.Scope, code string, offset int) Completion {
	code = code[:offset]
	if match := importPath.FindStringSubmatch(code); match != nil {
		return offer(offset, match[1], named(library.Paths(), "package"))
	}
	start := wordStart(code)
	var matches []Match
	switch p := newProbe(s, code[:start]+cursor); {
	case p == nil:
	case p.selector != nil:
		matches = matchesOf(p.members(p.selector.X))
	default:
		matches = append(matchesOf(p.locals()), globals(s)...)
	}
	return offer(offset, code[start:], matches)
}

// offer keeps the matches that begin with prefix, and of those with one text the first.
func offer(offset int, prefix string, matches []Match) Completion {
	matches = slices.DeleteFunc(matches, func(m Match) bool {
		return !strings.HasPrefix(m.Text, prefix) || strings.HasPrefix(m.Text, "_") || strings.HasSuffix(m.Text, compile.Superseded)
	})
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(a.Text, b.Text) })
	return Completion{offset - len(prefix), offset, slices.CompactFunc(matches, func(a, b Match) bool { return a.Text == b.Text })}
}

func named(names []string, kind string) (matches []Match) {
	for _, name := range names {
		matches = append(matches, Match{Text: name, Kind: kind})
	}
	return matches
}

// kinds has the Kind of a Match for the word that opens its declaration, where the two differ.
var kinds = map[string]string{"var": "variable", "nil": "variable", "const": "constant", "func": "function", "builtin": "function"}

func matchesOf(objects []types.Object) (matches []Match) {
	for _, obj := range objects {
		word, _, _ := strings.Cut(obj.String(), " ")
		m := Match{Text: obj.Name(), Kind: cmp.Or(kinds[word], word)}
		if compile.NameOf(obj) != obj.Name() {
			m.Kind = "method"
		}
		if word != "type" && obj.Type() != types.Typ[types.Invalid] {
			m.Detail = compile.TypeString(obj.Type())
		}
		matches = append(matches, m)
	}
	return matches
}

// objectsIn returns what a block declares.
func objectsIn(block *types.Scope) (objects []types.Object) {
	for _, name := range block.Names() {
		objects = append(objects, block.Lookup(name))
	}
	return objects
}

func isVisible(obj types.Object) bool { return obj.Exported() || obj.Pkg().Path() == scope.Main }

func (p *probe) members(x ast.Expr) []types.Object {
	if ident, ok := x.(*ast.Ident); ok {
		if name, ok := p.Info.Uses[ident].(*types.PkgName); ok {
			return library.Exports(name.Imported().Path())
		}
	}
	t := p.Info.TypeOf(x)
	if t == nil {
		return nil
	}
	return append(fields(t, map[types.Type]bool{}), methods(t)...)
}

func methods(t types.Type) (objects []types.Object) {
	for _, selection := range typeutil.IntuitiveMethodSet(t, nil) {
		if isVisible(selection.Obj()) {
			objects = append(objects, selection.Obj())
		}
	}
	return objects
}

// fields includes the promoted ones.
func fields(t types.Type, seen map[types.Type]bool) (objects []types.Object) {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	structure, ok := t.Underlying().(*types.Struct)
	if !ok || seen[structure] {
		return nil
	}
	seen[structure] = true
	for field := range structure.Fields() {
		if isVisible(field) {
			objects = append(objects, field)
		}
		if field.Embedded() {
			objects = append(objects, fields(field.Type(), seen)...)
		}
	}
	return objects
}

// locals returns the fields of a literal at the cursor, and what the cell itself has declared above that.
func (p *probe) locals() (objects []types.Object) {
	if t := p.Info.TypeOf(p.literal); t != nil {
		objects = fields(t, map[types.Type]bool{})
	}
	at := p.ident.Pos()
	for node, block := range p.Info.Scopes {
		if _, file := node.(*ast.File); !file && (block.Contains(at) || block == p.TopLevel) {
			objects = append(objects, slices.DeleteFunc(objectsIn(block), func(obj types.Object) bool { return obj.Pos() >= at })...)
		}
	}
	return append(objects, objectsIn(p.Pkg.Scope())...)
}

// globals returns every other name, each before those that it hides.
func globals(s *scope.Scope) (matches []Match) {
	for _, symbol := range s.Select(func(symbol *scope.Symbol) bool { return symbol.Receiver == "" }) {
		matches = append(matches, Match{Text: symbol.Name, Kind: cmp.Or(kinds[string(symbol.Kind)], "type")})
	}
	matches = append(matches, named(slices.Collect(maps.Keys(s.Imports)), "package")...)
	for _, path := range s.Dotted {
		matches = append(matches, matchesOf(library.Exports(path))...)
	}
	matches = append(matches, matchesOf(append(library.AllPreloaded(), objectsIn(types.Universe)...))...)
	for keyword := token.BREAK; keyword.IsKeyword(); keyword++ {
		matches = append(matches, Match{Text: keyword.String(), Kind: "keyword"})
	}
	for _, path := range library.Paths() {
		matches = append(matches, Match{Text: filepath.Base(strings.TrimSuffix(path, "/v2")), Kind: "package"})
	}
	return matches
}

// completePath returns what could finish a file's path, which is relative to dir.
func completePath(dir, path string) Completion {
	folder, prefix := filepath.Split(path)
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(cmp.Or(dir, "."), folder)
	}
	entries, _ := os.ReadDir(folder) // a folder that cannot be read has nothing to offer
	completion := Completion{Start: len(path) - len(prefix), End: len(path)}
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() {
			name += "/"
		}
		if strings.HasPrefix(name, prefix) && (prefix != "" || name[0] != '.') {
			completion.Matches = append(completion.Matches, Match{Text: name, Kind: "file"})
		}
	}
	return completion
}
