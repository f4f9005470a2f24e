//go:build !js

package eval

import (
	"snakelab/core/judge"
	"snakelab/internal/solution"
	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/rich"
)

// judge shows the report of "snakelab check" on a file, or on the last package main.
func (r *run) judge(file string) (err error) {
	options := solution.Options{Options: judge.Options{Seed: 1, Korean: r.Language() == text.Korean}, Note: func(line string) {
		r.emit(ipc.Output{Kind: ipc.Stderr, Text: text.Visible(line) + "\n"})
	}}
	if r.options.Progress {
		options.Progress = func(line string) { r.emit(ipc.Output{Kind: ipc.Progress, Text: line}) }
	}
	var report judge.Report
	switch {
	case file != "":
		report, err = solution.CheckFile(r.ctx, r.Path(file), options)
	case r.program != nil:
		report, err = solution.CheckGo(r.ctx, r.program.Name, r.program.Code, options)
	default:
		return text.Errorf("there is no program yet: name a file, or paste or :load one that begins with package main")
	}
	if options.Progress != nil {
		options.Progress("")
	}
	if r.ctx.Err() != nil {
		return &ipc.Error{Name: ipc.Interrupted, Message: r.say("the check was stopped")}
	}
	if err != nil {
		return err
	}
	output := ipc.Output{Kind: ipc.Display, Text: report.String()}
	if r.options.Rich {
		output.Data = rich.Of(r.Language(), report)
	}
	r.emit(output)
	return nil
}
