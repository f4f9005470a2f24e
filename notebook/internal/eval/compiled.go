//go:build !js

package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"snakelab/bench"
	"snakelab/internal/files"
	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/toolchain"
)

// timedFunctions holds each function as it was when :bench last timed it, by name.
type timedFunctions map[string]*toolchain.Unit

// goCompiled is :go.
func (r *run) goCompiled(expr string) error {
	unit, err := r.unitOf(expr)
	if err != nil {
		return err
	}
	job, err := r.job()
	if err != nil {
		return err
	}
	return job.Run(r.ctx, unit)
}

func (r *run) unitOf(expr string) (*toolchain.Unit, error) {
	if expr == "" && r.program == nil {
		return nil, errNoProgram
	} else if expr == "" {
		return toolchain.Program(r.program.Name, r.program.Code), nil
	}
	c, _, err := r.expression(expr)
	if err != nil {
		return nil, err
	}
	return r.toolchain().Statement(c.PlainEcho())
}

func (r *run) toolchain() toolchain.Session {
	return toolchain.Session{Scope: r.scope, Snapshot: func(variables []string) (*ipc.Snapshot, error) {
		err := r.ask(fmt.Sprintf("%s.Snapshot(%q, &%s)", runtimeAlias, strings.Join(variables, " "), strings.Join(variables, ", &")))
		return r.done.Snapshot, err
	}}
}

// job gives a program the working directory and the environment that a cell would have.
func (r *run) job() (toolchain.Job, error) {
	err := r.ask(runtimeAlias + ".Environment()")
	return toolchain.Job{
		Dir: r.done.Dir, Env: r.done.Env, Stdin: r.givenInput(), Language: r.Language(), Emit: r.emit,
		Settings: r.settings,
	}, err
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
	job, err := r.job()
	if err != nil {
		return nil, err
	}
	result, err := job.Measure(r.ctx, plan, units)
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
	job, err := r.job()
	if err != nil {
		return err
	}
	profile, wrong, err := job.Profile(r.ctx, plan, unit)
	switch {
	case err != nil:
		return err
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
