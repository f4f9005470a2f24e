package mend_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"

	"github.com/traefik/yaegi/interp"

	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/mend"
)

// BenchmarkTrivialCell times the passes alone, on a cell that needs little of them.
func BenchmarkTrivialCell(b *testing.B) {
	const source = "package main; var x, line int; func echo(any) {}; func cell() { line = 1; x = x + 1; echo(x) }"
	mender, err := mend.New(interp.New(interp.Options{}), mend.Host{Display: compile.Typed, Forwards: compile.Forwards})
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		b.StopTimer()
		cell := mend.Cell{Fset: token.NewFileSet(), Info: compile.NewInfo(), Qualifier: (*types.Package).Name}
		if cell.File, err = parser.ParseFile(cell.Fset, "", source, parser.SkipObjectResolution); err != nil {
			b.Fatal(err)
		}
		if _, err := new(types.Config).Check("main", cell.Fset, []*ast.File{cell.File}, cell.Info); err != nil {
			b.Fatal(err)
		}
		b.StartTimer()
		if _, err := mender.Mend(cell); err != nil {
			b.Fatal(err)
		}
	}
}
