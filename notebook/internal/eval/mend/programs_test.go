package mend_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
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
		encoding/json errors fmt io io/ioutil iter log maps math math/big math/bits math/rand os reflect regexp runtime slices sort
		snakelab/core snakelab/core/engine snakelab/core/lab strconv strings sync sync/atomic text/tabwriter text/template time unicode unicode/utf8`)
)

// programInput is in the file that each program has as standard input.
const programInput = "1 2\n3 4\r\n5 D\n"

func readPrograms(t *testing.T) []program {
	t.Helper()
	files, _ := filepath.Glob("testdata/*.txt")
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
			programs = append(programs, program{strings.TrimSuffix(filepath.Base(file), ".txt") + "/" + name, strings.TrimSpace(declarations), body})
		}
	}
	if len(programs) == 0 {
		t.Fatal("no programs")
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

// statements returns a cell for each statement of the body, or one for all if they depend on being together.
func (p program) statements(t *testing.T) []string {
	t.Helper()
	source := "package main; func main() {" + p.body + "\n}"
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	// Each cell reads what :stdin gave from its start, and outside a block reports an error that it drops.
	if strings.Contains(p.body, "os.Stdin") || strings.Contains(p.body, "fmt.Scan") {
		return []string{"{" + p.body + "\n}"}
	}
	if strings.Contains(p.body, "defer ") || strings.Contains(p.body, "goto ") {
		return []string{p.body + "\n_ = 0"}
	}
	var cells []string
	for _, s := range file.Decls[0].(*ast.FuncDecl).Body.List {
		cells = append(cells, source[s.Pos()-1:s.End()-1]+"\n_ = 0") // or a last call's value would be echoed
	}
	return cells
}

func TestProgramsPrintWhatCompiledGoPrints(t *testing.T) {
	t.Parallel()
	programs := readPrograms(t)
	var sources []string
	for _, p := range programs {
		sources = append(sources, p.source())
	}
	output := compiled(t, sources)
	for i, p := range programs {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			want := output(t, i, programInput)
			t.Run("file", func(t *testing.T) { expect(t, want, programInput, sources[i]) })
			if !exhaustive && !strings.HasPrefix(p.name, "probes/") {
				return
			}
			t.Run("cells", func(t *testing.T) {
				expect(t, want, programInput, append([]string{p.imports(), p.declarations}, p.statements(t)...)...)
			})
		})
	}
}
