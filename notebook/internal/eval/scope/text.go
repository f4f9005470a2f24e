package scope

import (
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// Main is the path of the package in which cells are checked.
const Main = "main"

// Text is Go source in which the names of types are marked with their package,
// so that they can be spelt as each reader needs. The user's types go by ID.
type Text string

var marked = regexp.MustCompile("\x00([^\x00]+)\x00\\.([\\pL\\pN_]+)")

// Mark is the types.Qualifier that makes a Text.
func Mark(pkg *types.Package) string { return "\x00" + pkg.Path() + "\x00" }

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

// Replace returns t with each marked name replaced.
func (t Text) Replace(with func(path, name string) string) string {
	if !strings.Contains(string(t), "\x00") {
		return string(t)
	}
	return marked.ReplaceAllStringFunc(string(t), func(match string) string {
		path, name, _ := strings.Cut(match[1:], "\x00.")
		return with(path, name)
	})
}

// Rename returns t with other names for the user's types.
func (t Text) Rename(rename func(string) string) Text {
	return Text(t.Replace(func(path, name string) string {
		if path == Main {
			name = rename(name)
		}
		return "\x00" + path + "\x00." + name
	}))
}

// Spell returns t as Go source, with packages under their aliases and the user's types renamed.
func (t Text) Spell(rename func(string) string) string {
	return t.Replace(func(path, name string) string {
		if path == Main {
			return rename(name)
		}
		return Alias(path) + "." + name
	})
}

// Source is Spell with no renaming.
func (t Text) Source() string { return t.Spell(func(name string) string { return name }) }

// Mentions reports whether t names one of the user's types, by its ID.
func (t Text) Mentions(id string) bool {
	return slices.Contains(marked.FindAllString(string(t), -1), "\x00"+Main+"\x00."+id)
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
