// Package toolchain builds a session's declarations with the user's own Go compiler, and runs them.
//
// A program is one statement, and the declarations that it needs as they now stand. Each keeps
// the cell and line at which it was typed. No statement of any cell runs again, so a variable
// starts from its declaration, and is refused if that is known to give another value.
//
// The binary carries the source of snakelab's packages, so a build needs no checkout and no network.
package toolchain

import (
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
)

// A Program is a Go file of package main.
type Program struct {
	source string
	// Warnings name the variables that may start from another value than they have in the session.
	Warnings []string
}

// An assembler gathers the pieces of one program.
type assembler struct {
	fset    *token.FileSet
	scope   *scope.Scope
	history []ipc.Cell

	parsed    map[int]*compile.Cell // by index in the history
	pieces    map[string]*piece     // by their source, which a group of constants or variables shares
	variables map[string]*variable
}

// Assemble returns the program that runs a statement. The history is the cells that have run, as Go.
func Assemble(s *scope.Scope, history []ipc.Cell, statement string) (*Program, error) {
	a := &assembler{
		fset: token.NewFileSet(), scope: s, history: history,
		parsed: map[int]*compile.Cell{}, pieces: map[string]*piece{}, variables: map[string]*variable{},
	}
	main, err := a.piece("func _() { "+statement+"\n}", nil)
	if err != nil {
		return nil, err
	}
	names, pieces, err := a.reach(main.needs, true)
	if err != nil {
		return nil, err
	}
	warnings, err := a.audit(names, pieces)
	if err != nil {
		return nil, err
	}
	// Go initialises variables, and calls init functions, in the order of the file.
	slices.SortStableFunc(pieces, func(p, q *piece) int { return p.place.compare(q.place) })
	return &Program{file(main, pieces), warnings}, nil
}

// reach returns the names that lead from the given ones, those included, and the pieces that declare them.
// Only if whole is set does it go on through the initialisers of variables.
func (a *assembler) reach(from []string, whole bool) (names []string, pieces []*piece, err error) {
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		symbol := a.scope.Lookup(queue[0])
		if symbol == nil || slices.Contains(names, symbol.Name) {
			continue
		}
		names = append(names, symbol.Name)
		var more []*piece
		switch {
		case symbol.Kind != scope.Var:
			more = make([]*piece, 1)
			more[0], err = a.piece(symbol.Source, symbol)
		case whole:
			more, err = a.piecesOfVariable(symbol.Name)
		default:
			queue = append(queue, symbol.Uses...) // of the functions that it holds
		}
		if err != nil {
			return nil, nil, err
		}
		for _, p := range more {
			if !slices.Contains(pieces, p) {
				pieces, queue = append(pieces, p), append(queue, p.needs...)
			}
		}
		if symbol.Kind == scope.Type { // an interface or fmt may call any of its methods
			for _, method := range a.scope.Select(func(m *scope.Symbol) bool { return strings.HasPrefix(m.Name, symbol.Name+".") }) {
				queue = append(queue, method.Name)
			}
		}
	}
	return names, pieces, nil
}

func file(main *piece, pieces []*piece) string {
	imports := map[string]bool{library.Runtime: true}
	var b strings.Builder
	for _, p := range append(pieces, main) {
		maps.Copy(imports, p.imports)
	}
	b.WriteString("package main\n\n")
	for _, path := range slices.Sorted(maps.Keys(imports)) {
		fmt.Fprintf(&b, "import %s %q\n", scope.Alias(path), strings.Replace(path, library.Runtime, guestPath, 1))
	}
	fmt.Fprintf(&b, "\nvar _ = %s.Start()\n\n", scope.Alias(library.Runtime))
	b.WriteString(strings.Replace(main.text, "_", "main", 1) + "\n")
	for _, p := range pieces {
		b.WriteString(p.text + "\n")
	}
	return b.String()
}
