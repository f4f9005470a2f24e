//go:build !js

package eval

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"snakelab/bench"
	"snakelab/internal/files"
	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
	"snakelab/notebook/internal/eval/toolchain"
)

// timedFunctions holds each function as it was when :bench last timed it, by name.
type timedFunctions map[string]*toolchain.Unit

// goCompiled is :go.
func (r *run) goCompiled(expr argument) error {
	unit, err := r.unitOf(expr)
	if err == nil {
		err = r.job().Run(r.ctx, unit)
	}
	return r.unlessInterrupted(err)
}

func (r *run) unitOf(expr argument) (*toolchain.Unit, error) {
	if expr.text == "" && r.program == nil {
		return nil, text.Errorf("there is no program yet: paste or :load one that begins with package main")
	} else if expr.text == "" {
		return toolchain.Program(r.program.Name, r.program.Code), nil
	}
	evaluate, show, err := r.statementsOf(expr)
	if err != nil {
		return nil, err
	}
	return r.toolchain().Statement(evaluate + show)
}

// toolchain lends out the scope without its lock, since only the running cell changes it.
func (r *run) toolchain() toolchain.Session {
	return toolchain.Session{Scope: r.scope, Snapshot: func(variables []string) (*ipc.Snapshot, error) {
		inner := &run{Session: r.Session, ctx: r.ctx, io: r.io}
		call := fmt.Sprintf("%s.Snapshot(%q, &%s)", scope.Alias(library.Runtime), strings.Join(variables, " "), strings.Join(variables, ", &"))
		err := inner.execute(ipc.Cell{Name: r.name, Code: call})
		if err == nil && inner.snapshot == nil {
			err = errors.New("a goroutine of an earlier cell called os.Exit")
		}
		return inner.snapshot, err
	}}
}

func (r *run) job() toolchain.Job {
	return toolchain.Job{
		Dir: r.options.Dir, Stdin: r.givenInput(), Language: r.Language(), Emit: r.emitWanted,
		Settings: ipc.Settings{Rich: r.options.Rich, MemoryLimit: r.options.MemoryLimit},
	}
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
		return r.measureEngines(plan)
	}
	units := map[string]*toolchain.Unit{}
	for _, name := range functions {
		unit, err := r.toolchain().Function(name)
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
		unit, err = r.toolchain().Function(functions[0])
	}
	if err != nil {
		return err
	}
	profile, wrong, err := r.job().Profile(r.ctx, plan, unit)
	switch {
	case err != nil:
		return r.unlessInterrupted(err)
	case profile == nil:
		r.showResult(wrong.String(), wrong)
		return nil
	}
	r.showResult(profile.String(), profile)
	if *path == "" {
		return nil
	}
	notice, err := files.Replace(*path, profile.CPU)
	if notice != "" {
		r.warn(notice)
	}
	return err
}
