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
	"snakelab/internal/text"
	"snakelab/internal/tty"
	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/scope"
	"snakelab/notebook/internal/rich"
)

// bench is :bench.
func (r *run) bench(line string) error {
	set := pflag.NewFlagSet(":bench", pflag.ContinueOnError)
	flags := bench.AddFlags(set)
	names, helped, err := r.parseFlags(set, "[NAME...]", line, flags.Paths())
	if helped || err != nil {
		return err
	}
	plan, functions, err := r.plan(flags, names)
	if err != nil {
		return err
	}
	var result bench.Result
	if len(functions) == 0 {
		result, err = plan.Measure(r.ctx)
	} else {
		result, err = r.measureCompiled(plan, functions)
	}
	if err != nil {
		return err
	}
	report, err := flags.Report(result, r.warn)
	if flags.JSON {
		r.emit(ipc.Output{Kind: ipc.Result, Text: report})
	} else {
		r.show(ipc.Result, result)
	}
	return err
}

// parseFlags returns the names on a command's line, or prints its help. It resolves the paths among the flags.
func (r *run) parseFlags(set *pflag.FlagSet, usage, line string, paths []*string) (names []string, helped bool, err error) {
	set.SetOutput(io.Discard)
	if err := cmp.Or(set.Parse(words(line)), tty.RefuseRepeats(set, words(line))); errors.Is(err, pflag.ErrHelp) {
		r.println(fmt.Sprintf("%s %s [FLAGS]\n\n%s", set.Name(), usage, strings.TrimRight(set.FlagUsagesWrapped(80), "\n")))
		return nil, true, nil
	} else if err != nil {
		return nil, false, text.Errorf("%v; %s --help lists the flags", err, set.Name())
	}
	for _, path := range paths {
		if *path != "" && *path != "-" {
			*path = r.Path(*path)
		}
	}
	return strings.Fields(strings.ReplaceAll(strings.Join(set.Args(), " "), ",", " ")), false, nil
}

// plan makes the games. It also returns those of the given names that are the user's functions.
func (r *run) plan(flags *bench.Flags, given []string) (plan bench.Plan, functions []string, err error) {
	if functions, err = r.functionsAmong(given); err != nil {
		return plan, nil, err
	}
	r.showProgress(r.say("making the games"))
	if plan, err = flags.Plan(given); err != nil {
		return plan, nil, err
	}
	plan.Language, plan.Progress = r.Language(), r.showProgress
	err = flags.AddInput(&plan, strings.NewReader(r.givenInput()), r.warn)
	return plan, functions, err
}

func (r *run) show(kind ipc.Kind, report fmt.Stringer) {
	output := ipc.Output{Kind: kind, Text: report.String()}
	if r.options.Rich {
		output.Data = rich.Of(r.Language(), report)
	}
	r.emit(output)
}

func (r *run) showProgress(line string) { r.emit(ipc.Output{Kind: ipc.Progress, Text: line}) }

// givenInput is what :stdin has set.
func (r *run) givenInput() string {
	if r.stdin == nil {
		return ""
	}
	return *r.stdin
}

// functionsAmong returns the names that are the user's functions. The rest must be engines.
func (r *run) functionsAmong(names []string) (functions []string, err error) {
	for _, name := range names {
		declared := r.scope.Lookup(name)
		var t types.Type
		if declared != nil && token.IsIdentifier(name) {
			t, _ = r.checkedType(name) // a type has none
		}
		switch {
		case t != nil && r.fits(name, "func("+scenarioType+") int"):
			functions = append(functions, name)
		case slices.Contains(engine.Names(), name) && (declared == nil || declared.Kind != scope.Func):
		case t != nil:
			return nil, text.Errorf("%s is of type %s, and :bench takes a func(Scenario) int", name, compile.TypeString(t))
		default:
			return nil, text.Errorf("%s is neither a function of yours nor an engine (%s)", name, strings.Join(engine.Names(), ", "))
		}
	}
	return functions, nil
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
