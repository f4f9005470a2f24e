//go:build !js

package eval

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"snakelab/bench"
	"snakelab/core/engine"
	"snakelab/internal/tty"
	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
	"snakelab/notebook/internal/eval/toolchain"
	"snakelab/notebook/internal/rich"
)

// bench is :bench. Engines alone are timed in this process, and need no compiler.
func (r *run) bench(line string) error {
	set := pflag.NewFlagSet(":bench", pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	flags := bench.AddFlags(set)
	if err := cmp.Or(set.Parse(words(line)), tty.RefuseRepeats(set, words(line))); errors.Is(err, pflag.ErrHelp) {
		r.println(":bench [NAME...] [FLAGS]\n\n" + strings.TrimRight(set.FlagUsagesWrapped(80), "\n"))
		return nil
	} else if err != nil {
		return fmt.Errorf("%w; :bench --help lists the flags", err)
	}
	for _, path := range flags.Paths() {
		if *path != "" && *path != "-" {
			*path = r.path(*path)
		}
	}
	given := strings.Fields(strings.ReplaceAll(strings.Join(set.Args(), " "), ",", " "))
	names, err := flags.Check(given)
	if err != nil {
		return err
	}
	functions, err := r.functionsAmong(given)
	if err != nil {
		return err
	}
	if missing := toolchain.Missing(); missing != nil && len(functions) > 0 {
		missing = fmt.Errorf("%s cannot be timed, since %w", strings.Join(functions, ", "), missing)
		if len(functions) == len(names) {
			return missing
		}
		r.warn(missing.Error())
		names, functions = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(functions, name) }), nil
	}

	result, err := r.measure(flags, names, functions)
	if err != nil {
		return err
	}
	report, err := flags.Report(result, r.warn)
	output := Output{Kind: Result, Text: report}
	if r.options.Rich && !flags.JSON {
		output.Data = rich.Of(r.Language(), result)
	}
	r.emit(output)
	return err
}

func (r *run) measure(flags *bench.Flags, names, functions []string) (bench.Result, error) {
	progress := func(line string) { r.emitWanted(Output{Kind: ipc.Progress, Text: line}) }
	defer progress("")
	progress("making the games")
	plan, err := flags.Plan(names, strings.NewReader(r.givenInput()), r.warn)
	if err != nil {
		return nil, err
	}
	plan.Language = r.Language()
	if len(functions) == 0 {
		plan.Progress = progress
		result, err := plan.Measure(r.ctx)
		return result, r.unlessInterrupted(err)
	}
	runtime := scope.Alias(library.Runtime)
	var statement strings.Builder
	for _, name := range functions {
		fmt.Fprintf(&statement, "%s.Enter(%q, %[2]s); ", runtime, name)
	}
	result, err := r.runCompiled(statement.String()+runtime+".Measure()", plan)
	if err == nil && result == nil {
		err = errors.New("the program ended before it had measured anything: does a function call os.Exit?")
	}
	return result, err
}

// functionsAmong returns the names that are the user's functions. The rest must be engines.
func (r *run) functionsAmong(names []string) (functions []string, err error) {
	for _, name := range names {
		var declared *scope.Symbol
		r.withScope(func(s *scope.Scope) { declared = s.Lookup(name) })
		var t types.Type
		if declared != nil && token.IsIdentifier(name) {
			t, _ = r.checkedType(name) // a type has none
		}
		switch {
		case t != nil && answersGames(t):
			functions = append(functions, name)
		case slices.Contains(engine.Names(), name) && (declared == nil || declared.Kind != scope.Func):
		case t != nil:
			return nil, fmt.Errorf("%s is of type %s, and :bench takes a func(Scenario) int", name, compile.TypeString(t))
		default:
			return nil, fmt.Errorf("%s is neither a function of yours nor an engine (%s)", name, strings.Join(engine.Names(), ", "))
		}
	}
	return functions, nil
}

func answersGames(t types.Type) bool {
	f, ok := t.Underlying().(*types.Signature)
	return ok && f.TypeParams() == nil && f.Params().Len() == 1 && f.Results().Len() == 1 &&
		types.Unalias(f.Params().At(0).Type()).String() == library.Core+".Scenario" &&
		types.Identical(f.Results().At(0).Type(), types.Typ[types.Int])
}

var (
	word   = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)
	quoted = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

// words splits a line at the spaces outside quotes, and drops a // comment. A backslash is itself, as in a Windows path.
func words(line string) (all []string) {
	for _, w := range word.FindAllString(line, -1) {
		if w == "//" {
			break
		}
		all = append(all, quoted.ReplaceAllString(w, "$1$2"))
	}
	return all
}
