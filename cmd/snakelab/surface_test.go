package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"go/types"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/tools/go/packages"
)

var promise = flag.Bool("promise", false, "add what is new to "+surfaceFile)

const surfaceFile = "testdata/surface.txt"

// TestSurface holds the program to the list of what users may rely on. -promise adds
// lines and never removes one, so a break cannot be accepted by habit.
func TestSurface(t *testing.T) {
	now := slices.Concat(goAPI(t), commandLine(rootCommand()), jsonFields(t), replNames(t))
	promised := strings.FieldsFunc(readFile(t, surfaceFile), func(r rune) bool { return r == '\n' })
	for _, line := range promised {
		if !slices.Contains(now, line) {
			t.Errorf("broken promise: %s", line)
		}
	}
	for _, line := range now {
		if slices.Contains(promised, line) {
			continue
		}
		if promised = append(promised, line); !*promise {
			t.Errorf("new, and a promise once it is released (accept it with -promise): %s", line)
		}
	}
	if *promise {
		slices.Sort(promised)
		if err := os.WriteFile(surfaceFile, []byte(strings.Join(promised, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func goAPI(t *testing.T) (lines []string) {
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, "snakelab/core/...", "snakelab/bench", "snakelab/notebook")
	if err != nil || packages.PrintErrors(all) > 0 {
		t.Fatalf("the packages do not load: %v", err)
	}
	for _, pkg := range all {
		if strings.Contains(pkg.PkgPath, "/internal/") {
			continue
		}
		for _, name := range pkg.Types.Scope().Names() {
			if object := pkg.Types.Scope().Lookup(name); object.Exported() {
				for _, fact := range facts(object) {
					lines = append(lines, "go "+pkg.PkgPath+" "+fact)
				}
			}
		}
	}
	return lines
}

// facts says all that a caller can depend on of a declaration. Parameters' names are no part of it.
func facts(object types.Object) (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, object.Name()+fmt.Sprintf(format, args...)) }
	switch object := object.(type) {
	case *types.Const:
		add(" %s = %s", spell(object.Type()), object.Val())
	case *types.TypeName:
		if fields, ok := object.Type().Underlying().(*types.Struct); ok {
			add(" struct, comparable: %t", types.Comparable(fields))
			for i := range fields.NumFields() {
				if field := fields.Field(i); field.Exported() {
					add(".%s field %d %s", field.Name(), i, spell(field.Type()))
				}
			}
		} else {
			add(" %s", spell(object.Type().Underlying()))
		}
		for method := range object.Type().(*types.Named).Methods() {
			if method.Exported() {
				add(".%s on %s %s", method.Name(), spell(method.Signature().Recv().Type()), spell(method.Type()))
			}
		}
	default:
		add(" %s", spell(object.Type()))
	}
	return lines
}

var parameterName = regexp.MustCompile(`(\(|, )\w+ `)

func spell(t types.Type) string {
	return parameterName.ReplaceAllString(types.TypeString(t, (*types.Package).Name), "$1")
}

func commandLine(cmd *cobra.Command) []string {
	path := "command " + cmd.CommandPath()
	lines := []string{path}
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		lines = append(lines, fmt.Sprintf("%s --%s %s, default %q", path, f.Name, f.Value.Type(), f.DefValue))
		if f.Shorthand != "" {
			lines = append(lines, fmt.Sprintf("%s -%s is --%s", path, f.Shorthand, f.Name))
		}
	})
	for _, sub := range cmd.Commands() {
		lines = append(lines, commandLine(sub)...)
	}
	return lines
}

// printed runs the program in this process, and returns its standard output.
func printed(t *testing.T, status int, stdin string, args ...string) string {
	var stdout, stderr strings.Builder
	if got := run(args, strings.NewReader(stdin), &stdout, &stderr); got != status {
		t.Fatalf("snakelab %v: status %d, want %d\n%s", args, got, status, &stderr)
	}
	return stdout.String()
}

func jsonFields(t *testing.T) (lines []string) {
	for command, document := range map[string]string{
		"solve": printed(t, 0, "2 0 1 1 D", "solve", "--json"),
		"check": printed(t, 1, "", "check", "--json", "--games", "3", "--timeout", "1m", "--", "snakelab", "solve", "--rule", "one-short"),
	} {
		var fields map[string]any
		if err := json.Unmarshal([]byte(document), &fields); err != nil {
			t.Fatal(err)
		}
		for name, value := range fields {
			lines = append(lines, fmt.Sprintf("json %s %s %T", command, name, value))
		}
	}
	return lines
}

// replNames lists what cells have beside the names of core and core/lab.
func replNames(t *testing.T) (lines []string) {
	for _, match := range regexp.MustCompile(`(?m)^ *(:\w+)`).FindAllStringSubmatch(printed(t, 0, ":help\n"), -1) {
		lines = append(lines, "repl "+match[1])
	}
	for _, name := range []string{"Show", "Live", "Live(0).Update", "engine.All", "draw.Game", "Check"} {
		lines = append(lines, "repl "+name+" "+strings.TrimSpace(printed(t, 0, ":type "+name+"\n")))
	}
	return lines
}
