package mend_test

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/traefik/yaegi/interp"
	"github.com/traefik/yaegi/stdlib"
)

const plainVariable = "SNAKELAB_TEST_PLAIN_YAEGI"

// serveIfPlain makes the test binary into plain yaegi, for comparison.
func serveIfPlain() {
	file := os.Getenv(plainVariable)
	if file == "" {
		return
	}
	yaegi := interp.New(interp.Options{})
	err := yaegi.Use(stdlib.Symbols)
	if err == nil {
		_, err = yaegi.EvalPath(file)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// passesInPlainYaegi gives up on a slow program. On a loaded machine that
// leaves fewer programs to compare, and fails none.
func passesInPlainYaegi(t *testing.T, file, want string) bool {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
	defer cancel()
	plain := exec.CommandContext(ctx, os.Args[0])
	plain.Dir, plain.Env = t.TempDir(), append(os.Environ(), plainVariable+"="+file)
	out, err := plain.CombinedOutput()
	return err == nil && string(out) == want
}

var (
	// settled matches a program that checks itself and is older than Go 1.26, so that a newer Go adds none.
	settled = regexp.MustCompile(`\A// run\n+// Copyright 20([01]\d|2[0-5]) `)
	// pure packages show nothing of the compiler, the collector or the clock.
	pure = strings.Fields("bytes errors fmt io log math math/bits os sort strconv strings sync unicode/utf8")
)

// testsTheLanguage reports whether source is a settled program that imports only pure packages.
func testsTheLanguage(source []byte) bool {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly)
	return err == nil && settled.Match(source) && !slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		return !slices.Contains(pure, strings.Trim(spec.Path.Value, `"`))
	})
}

// TestPassesBreakNothingThatWorked runs the programs with which Go tests its compiler.
func TestPassesBreakNothingThatWorked(t *testing.T) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	folders := []string{"interface"}
	if exhaustive {
		folders = append(folders, ".", "chan", "fixedbugs", "ken", "typeparam")
	}
	var files []string
	for _, folder := range folders {
		found, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(root)), "test", folder, "*.go"))
		files = append(files, found...)
	}
	if files == nil {
		t.Skip("this Go installation has no test folder")
	}
	compared := 0
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		want, _ := os.ReadFile(strings.TrimSuffix(file, "go") + "out") // most print nothing, and have none
		if !testsTheLanguage(source) || !passesInPlainYaegi(t, file, string(want)) {
			continue
		}
		compared++
		if got := run(t, "", string(source)); got.err != nil || got.all != string(want) {
			t.Errorf("%s: error: %v\n%s", file, got.err, difference(got.all, string(want)))
		}
	}
	if compared == 0 {
		t.Skip("no program passed in plain yaegi, so nothing was compared")
	}
	t.Logf("compared %d programs that pass in plain yaegi", compared)
}
