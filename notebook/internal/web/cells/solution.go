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
		if err := compiles(j.Source); err != nil {
			return outcome{End: "failed", Stderr: err.Error()}
		}
		return outcome{End: "finished"}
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
	default:
		o.End, o.Status, o.Stderr = "failed", "exit status 2", o.Stderr+failure.Error()
	}
	return o
}

// compiles holds a program to the compiler's rules. A cell may leave names unused and imports out.
func compiles(source string) error {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, solutionName, source, 0)
	if err != nil {
		return err
	}
	program, err := (&types.Config{Importer: cellLibrary{}}).Check("main", positions, []*ast.File{file}, nil)
	if err == nil && (program.Name() != "main" || program.Scope().Lookup("main") == nil) {
		return errors.New("function main is undeclared in the main package")
	}
	return err
}

type cellLibrary struct{}

func (cellLibrary) Import(path string) (*types.Package, error) { return library.Load(path) }
