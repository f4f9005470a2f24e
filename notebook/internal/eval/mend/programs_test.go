package mend_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A program is a line of a file in testdata: name | declarations | body of main.
// P( stands for fmt.Println(, and an indented line continues the one before.
type program struct{ name, declarations, body string }

var (
	shorthand = regexp.MustCompile(`\bP\(`)
	selected  = regexp.MustCompile(`\b([a-z][a-z0-9]*)\.[A-Z]`)
	packages  = strings.Fields(`bufio bytes cmp container/heap container/list container/ring context encoding/binary
		encoding/json errors fmt io iter log maps math math/big math/bits math/rand os reflect regexp runtime slices sort
		snakelab/core snakelab/core/engine snakelab/core/lab strconv strings sync sync/atomic text/tabwriter time unicode unicode/utf8`)
)

func readPrograms(t *testing.T, pattern string) []program {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join("testdata", pattern))
	var programs []program
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, entry := range strings.Split(strings.ReplaceAll(string(text), "\n\t", "\r"), "\n") {
			if entry == "" || entry[0] == '#' {
				continue
			}
			entry = shorthand.ReplaceAllString(strings.ReplaceAll(entry, "\r", "\n"), "fmt.Println(")
			name, rest, _ := strings.Cut(entry, " |")
			declarations, body, ok := strings.Cut(strings.Replace(rest, "\n| ", " | ", 1), " | ")
			if !ok {
				t.Fatalf("%s: %s has no body", file, name)
			}
			programs = append(programs, program{name, strings.TrimSpace(declarations), body})
		}
	}
	if len(programs) == 0 {
		t.Fatalf("no programs in %s", pattern)
	}
	return programs
}

// source returns p as a file of package main.
func (p program) source() string {
	return "package main\n" + p.imports() + p.declarations + "\nfunc main() {\n" + p.body + "\n}\n"
}

func (p program) imports() string {
	imports := map[string]bool{}
	for _, match := range selected.FindAllStringSubmatch(p.declarations+"\n"+p.body, -1) {
		if i := slices.IndexFunc(packages, func(p string) bool { return path.Base(p) == match[1] }); i >= 0 {
			imports[fmt.Sprintf("import %q\n", packages[i])] = true
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(imports)), "")
}

// compiled builds all sources into one binary, and returns what gives the
// output of the i-th for an input. Top-level names get a suffix to keep them apart.
func compiled(t *testing.T, sources []string) func(t *testing.T, i int, input string) string {
	t.Helper()
	dir := t.TempDir()
	files := map[string]string{}
	var mains strings.Builder
	for i, source := range sources {
		files[fmt.Sprintf("p%d.go", i)] = withSuffix(t, source, fmt.Sprint("__", i))
		fmt.Fprintf(&mains, "\"%d\": main__%[1]d,\n", i)
	}
	files["main.go"] = "package main\nimport \"os\"\nfunc main() { map[string]func(){\n" + mains.String() + "}[os.Args[1]]() }\n"
	binary := filepath.Join(dir, "programs.exe")
	build := exec.Command("go", "build", "-gcflags=-e", "-o", binary) // from within the module, for core
	for name, text := range files {
		build.Args = append(build.Args, filepath.Join(dir, name))
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	suffix := regexp.MustCompile(`__\d+`)
	return func(t *testing.T, i int, input string) string {
		t.Helper()
		run := exec.Command(binary, fmt.Sprint(i))
		run.Stdin = strings.NewReader(input)
		out, err := run.Output()
		if err != nil || len(out) == 0 {
			t.Fatalf("the compiled program printed %q and ended with %v", out, err)
		}
		return suffix.ReplaceAllString(string(out), "")
	}
}

func withSuffix(t *testing.T, source, suffix string) string {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	config := types.Config{Importer: standard, Error: func(error) {}} // go build has the last word
	pkg, _ := config.Check("main", fset, []*ast.File{file}, info)
	var ends []int
	ast.Inspect(file, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok && isTopLevel(info.ObjectOf(id), pkg) {
			ends = append(ends, fset.Position(id.End()).Offset)
		}
		return true
	})
	for _, end := range slices.Backward(ends) {
		source = source[:end] + suffix + source[end:]
	}
	return source
}

// isTopLevel reports whether obj is declared at the top of pkg, or is a field named after such a type.
func isTopLevel(obj types.Object, pkg *types.Package) bool {
	if field, ok := obj.(*types.Var); ok && field.Embedded() {
		return field.Pkg() == pkg && pkg.Scope().Lookup(field.Name()) != nil
	}
	return obj != nil && obj.Parent() == pkg.Scope()
}

var standard = importer.Default()

// faultyLines returns the lines of source that have a type error.
func faultyLines(source string) (lines []int) {
	fset := token.NewFileSet()
	file, _ := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
	config := types.Config{Importer: standard, Error: func(err error) {
		if fault := (types.Error{}); errors.As(err, &fault) {
			lines = append(lines, fset.Position(fault.Pos).Line)
		}
	}}
	_, _ = config.Check("main", fset, []*ast.File{file}, nil)
	return slices.Compact(lines)
}
