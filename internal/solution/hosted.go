package solution

import (
	"cmp"
	"context"
	"path/filepath"
	"time"

	"snakelab/core/judge"
)

// A Host compiles and runs solutions where there are no processes, as in a browser.
// It returns how a job went, and what the program wrote to output.txt. An error ends the check.
type Host func(Job) (result judge.Result, written string, err error)

// A Job is one run for a [Host].
type Job struct {
	Source      string
	CompileOnly bool // the job then fails with the compiler's message, or finishes
	Stdin       string
	File        string // the content of input.txt, which is missing if this is empty
	Limit       time.Duration
}

// CheckHosted judges a program that a host runs. The name's extension must be that of a known language.
// The language's time limit is multiplied by slowdown, which is how many times slower than a judge the host is.
func CheckHosted(ctx context.Context, name, code string, host Host, slowdown float64, o Options) (judge.Report, error) {
	src := source{path: name, text: code, language: languageNamed(filepath.Ext(name)[1:])}
	o.Limit = time.Duration(float64(src.language.limit) * slowdown).Round(time.Second)
	b, err := host.build(ctx, src)
	if err != nil {
		return judge.Report{}, err
	}
	return b.try(ctx, src, host.build, o)
}

func (h Host) build(_ context.Context, src source) (build, error) {
	b := build{Program: src.language.program()}
	if compiled, _, err := h(Job{Source: src.text, CompileOnly: true, Limit: buildTime}); err != nil || compiled.End != judge.Finished {
		b.Refusal = cmp.Or(compiled.Stderr, "(no message)")
		return b, err
	}
	b.beside = func(_ context.Context, stdin, file string, limit time.Duration) (judge.Result, string, error) {
		return h(Job{Source: src.text, Stdin: stdin, File: file, Limit: limit})
	}
	b.Run = func(ctx context.Context, stdin string, limit time.Duration) (judge.Result, error) {
		result, _, err := b.beside(ctx, stdin, "", limit)
		return result, err
	}
	return b, nil
}
