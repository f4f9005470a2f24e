package mend_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

// compiled builds all sources into one binary, and returns what gives the
// output of the i-th for an input. Top-level names get a suffix to keep them apart.
func compiled(t *testing.T, sources []string) func(t *testing.T, i int, input string) string {
	t.Helper()
	dir := t.TempDir()
	files := map[string]string{}
	var mains strings.Builder
	standard := newImporter()
	for i, source := range sources {
		files[fmt.Sprintf("p%d.go", i)] = withSuffix(t, standard, source, fmt.Sprint("__", i))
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
		run.Stdin = inputFile(t, input)
		out, err := run.Output()
		if err != nil || len(out) == 0 {
			t.Fatalf("the compiled program printed %q and ended with %v", out, err)
		}
		return suffix.ReplaceAllString(string(out), "")
	}
}

func withSuffix(t *testing.T, standard types.Importer, source, suffix string) string {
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

// exportFiles asks the go command where the compiled packages are. The default importer needs a GOROOT, which -trimpath takes away.
var exportFiles = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", append([]string{"list", "-export", "-deps", "-f", "\n{{.ImportPath}}={{.Export}}"}, packages...)...).Output()
})

func newImporter() types.Importer {
	return importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		list, err := exportFiles()
		if err != nil {
			return nil, err
		}
		_, rest, _ := strings.Cut(string(list), "\n"+path+"=")
		file, _, _ := strings.Cut(rest, "\n")
		return os.Open(file)
	})
}

// faultyLines returns the lines of source that have a type error.
func faultyLines(source string) (lines []int) {
	fset := token.NewFileSet()
	file, _ := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
	config := types.Config{Importer: newImporter(), Error: func(err error) {
		if fault := (types.Error{}); errors.As(err, &fault) {
			lines = append(lines, fset.Position(fault.Pos).Line)
		}
	}}
	_, _ = config.Check("main", fset, []*ast.File{file}, nil)
	return slices.Compact(lines)
}
