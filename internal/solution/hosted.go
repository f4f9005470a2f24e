package solution

import (
	"cmp"
	"context"
	"fmt"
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
	w, l := &workspace{host: host}, languageNamed(filepath.Ext(name)[1:])
	o.Limit = time.Duration(float64(l.limit) * slowdown).Round(time.Second)
	p, refusal, err := w.build(ctx, source{path: name, text: code, language: l})
	if err != nil {
		return judge.Report{}, err
	}
	if p == nil {
		return judge.Try(ctx, judge.Program{Refusal: refusal}, o.Options)
	}
	return judge.Try(ctx, w.entry(p, o.Limit), o.Options)
}

func (h Host) build(src source) (p *program, refusal string, err error) {
	if compiled, _, err := h(Job{Source: src.text, CompileOnly: true, Limit: buildTime}); err != nil || compiled.End != judge.Finished {
		return nil, cmp.Or(compiled.Stderr, "(no message)"), err
	}
	return &program{source: src, host: h}, "", nil
}

func (p *program) runHosted(stdin, file string, limit time.Duration) (result judge.Result, written string, err error) {
	result, written, err = p.host(Job{Source: p.source.text, Stdin: stdin, File: file, Limit: limit})
	if result.End == judge.OutOfMemory {
		result.Status = fmt.Sprintf("%d MiB", p.source.language.memory)
	}
	return result, written, err
}
