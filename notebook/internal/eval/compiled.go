//go:build !js

package eval

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"snakelab/bench"
	"snakelab/core/judge"
	"snakelab/internal/files"
	"snakelab/internal/solution"
	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/toolchain"
)

// timedFunctions holds each function as it was when :bench last timed it, by name.
type timedFunctions map[string]*toolchain.Unit

func (r *run) job() toolchain.Job {
	state := func(variables ...string) (ipc.Done, error) {
		arguments := strings.Join(append([]string{strconv.Quote(strings.Join(variables, " "))}, variables...), ", &")
		err := r.ask(runtimeAlias + ".Snapshot(" + arguments + ")")
		return r.done, err
	}
	return toolchain.Job{Scope: r.scope, State: state, Stdin: r.givenInput(), Settings: r.settings, Language: r.Language(), Emit: r.emit}
}

// goCompiled is :go.
func (r *run) goCompiled(expr string) error {
	if expr == "" && r.program == nil {
		return errNoProgram
	} else if expr == "" {
		return r.job().Run(r.ctx, toolchain.Program(r.program.Name, r.program.Code))
	}
	c, _, err := r.expression(expr)
	if err != nil {
		return err
	}
	unit, err := r.job().Statement(c.PlainEcho())
	if err != nil {
		return err
	}
	return r.job().Run(r.ctx, unit)
}

// measureCompiled carries out a plan with the named functions. One that has changed since it was last timed is followed by that version.
func (r *run) measureCompiled(plan bench.Plan, functions []string) (bench.Result, error) {
	if missing := toolchain.Missing(); missing != nil {
		missing = text.Errorf("%s cannot be timed, since %v", strings.Join(functions, ", "), missing)
		plan.Entrants = slices.DeleteFunc(plan.Entrants, func(e bench.Entrant) bool { return slices.Contains(functions, e.Name) })
		if len(plan.Entrants) == 0 {
			return nil, missing
		}
		r.warn(r.Language().Error(missing))
		return plan.Measure(r.ctx)
	}
	units := map[string]*toolchain.Unit{}
	for _, name := range functions {
		unit, err := r.job().Function(name)
		if err != nil {
			return nil, err
		}
		units[name] = unit
		if before := r.timed[name]; before != nil && !before.Equal(unit) {
			i := slices.IndexFunc(plan.Entrants, func(e bench.Entrant) bool { return e.Name == name })
			plan.Entrants = slices.Insert(plan.Entrants, i+1, bench.Entrant{Name: name + " (before)"})
			units[name+" (before)"] = before
		}
	}
	result, err := r.job().Measure(r.ctx, plan, units)
	for _, row := range result {
		if row.Timed() && slices.Contains(functions, row.Entrant) {
			r.timed[row.Entrant] = units[row.Entrant]
		}
	}
	return result, err
}

// profile is :profile.
func (r *run) profile(line string) error {
	set := pflag.NewFlagSet(":profile", pflag.ContinueOnError)
	flags := bench.AddCaseFlags(set)
	path := set.String("cpuprofile", "", "keep the profile in `FILE`, for go tool pprof")
	names, helped, err := r.parseFlags(set, "NAME", line, append(flags.Paths(), path))
	if helped || err != nil {
		return err
	}
	if len(names) != 1 {
		return text.Errorf("usage: %s", ":profile NAME [FLAGS]")
	}
	plan, functions, err := r.plan(flags, names)
	var unit *toolchain.Unit
	if err == nil && len(functions) > 0 {
		unit, err = r.job().Function(functions[0])
	}
	if err != nil {
		return err
	}
	report, cpu, err := r.job().Profile(r.ctx, plan, unit)
	if err != nil {
		return err
	}
	r.show(ipc.Result, report)
	if *path == "" || cpu == nil {
		return nil
	}
	notice, err := files.Replace(*path, cpu)
	if notice != "" {
		r.warn(notice)
	}
	return err
}

// judge shows the report of "snakelab check" on a file, or on the last package main.
func (r *run) judge(file string) (err error) {
	options := solution.Options{
		Options: judge.Options{Seed: 1, Korean: r.Language() == text.Korean, Progress: r.showProgress},
		Note:    func(line string) { r.emit(ipc.Output{Kind: ipc.Stderr, Text: text.Visible(line) + "\n"}) },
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
	if err = cmp.Or(err, r.ctx.Err()); err == nil {
		r.show(ipc.Display, report)
	}
	return err
}
