package main

import (
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"strings"
	"time"

	"snakelab/core/judge"
	"snakelab/notebook/internal/eval"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/native"
)

// A job is a solution.Job of "Check my solution", and an outcome is how it went.
type (
	job struct {
		Source, Stdin, File string
		CompileOnly         bool
		Limit               time.Duration
	}
	outcome struct{ End, Status, Stdout, Stderr, Written string }
)

const solutionName = "solution.go"

// solve runs a whole program afresh.
func (p *page) solve(j job) outcome {
	if j.CompileOnly {
		return compile(j.Source)
	}
	_, _ = os.Remove("input.txt"), os.Remove("output.txt") // most runs leave neither
	if j.File != "" {
		_ = os.WriteFile("input.txt", []byte(j.File), 0o600) // the solution will say if it is missing
	}
	_ = p.session.Run(context.Background(), ":reset", eval.IO{}) // it cannot fail

	ctx, stop := context.WithTimeout(context.Background(), j.Limit)
	defer stop()
	var stdout, stderr strings.Builder
	err := p.session.Run(ctx, j.Source, eval.IO{Name: solutionName, Stdin: strings.NewReader(j.Stdin), Emit: func(o ipc.Output) {
		if o.Kind == ipc.Stderr {
			stderr.WriteString(o.Text)
		} else if stdout.WriteString(o.Text); stdout.Len() > judge.MaxOutput {
			stop()
		}
	}})
	written, _ := os.ReadFile("output.txt") // most write none
	o := outcome{End: "finished", Stdout: stdout.String(), Stderr: stderr.String(), Written: string(written)}
	switch failure, failed := errors.AsType[*ipc.Error](err); {
	case stdout.Len() > judge.MaxOutput:
		o.End = "flooded"
	case !failed:
	case failure.Name == ipc.Interrupted:
		o.End = "timed out"
	case failure.Name == ipc.Exit:
		o.End, o.Status = "failed", failure.Message
	case failure.Name == ipc.CompileError || strings.Contains(failure.Message, native.OrCompile): // the compiler accepts it
		o.End, o.Stderr = "undecided", failure.Error()
	default:
		o.End, o.Status, o.Stderr = "failed", "exit status 2", o.Stderr+failure.Error()
	}
	return o
}

// compile holds a program to the compiler's rules. A cell may leave names unused and imports out.
func compile(source string) outcome {
	positions, packages := token.NewFileSet(), &cellLibrary{}
	file, err := parser.ParseFile(positions, solutionName, source, 0)
	if err != nil {
		return outcome{End: "failed", Stderr: err.Error()}
	}
	switch program, err := (&types.Config{Importer: packages}).Check("main", positions, []*ast.File{file}, nil); {
	case packages.lacksOne:
		return outcome{End: "undecided", Stderr: err.Error()}
	case err != nil:
		return outcome{End: "failed", Stderr: err.Error()}
	case program.Name() != "main" || program.Scope().Lookup("main") == nil:
		return outcome{End: "failed", Stderr: "function main is undeclared in the main package"}
	}
	return outcome{End: "finished"}
}

// A cellLibrary imports the packages that cells have, which are fewer than a judge's.
type cellLibrary struct{ lacksOne bool }

func (l *cellLibrary) Import(path string) (*types.Package, error) {
	pkg, err := library.Load(path)
	l.lacksOne = l.lacksOne || err != nil
	return pkg, err
}
