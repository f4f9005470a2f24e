package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers lists the project's parts from the top down. A package belongs to the longest
// entry that its path begins with, and may import only from its own part and lower layers.
var layers = [][]string{
	{"cmd/snakelab", "cmd/snakesite"},
	{"notebook"},
	{"notebook/internal/web"},
	{"notebook/internal/repl", "notebook/internal/kernel"},
	{"notebook/internal/literate"},
	{"notebook/internal/eval"},
	{"notebook/internal/rich"},
	{"bench/report"},
	{"bench"},
	{"internal/solution", "internal/player"},
	{"internal/files", "internal/tty", "internal/process"},
	{"core/judge"},
	{"core/internal/trait"},
	{"core/draw"},
	{"core/lab"},
	{"core/engine"},
	{"core/internal/route"},
	{"core"},
	{"core/internal", "internal"},
}

func partOf(pkg string) (part string, layer int) {
	for i, parts := range layers {
		for _, p := range parts {
			if strings.HasPrefix(pkg+"/", "snakelab/"+p+"/") && len(p) > len(part) {
				part, layer = p, i
			}
		}
	}
	return part, layer
}

// goList returns the fields of each line that go list prints.
func goList(t *testing.T, args ...string) (lines [][]string) {
	t.Helper()
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list %v: %v", args, err)
	}
	for line := range strings.Lines(string(out)) {
		lines = append(lines, strings.Fields(line))
	}
	return lines
}

func TestImportsPointDown(t *testing.T) {
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "snakelab/...") {
		from, above := partOf(line[0])
		if from == "" {
			t.Errorf("%s has no place in the layout", line[0])
		}
		for _, imported := range line[1:] {
			if to, below := partOf(imported); to != "" && to != from && below <= above {
				t.Errorf("%s imports %s, which is not below it", line[0], imported)
			}
		}
	}
}

func TestWhatPartsMustNotKnow(t *testing.T) {
	for pattern, banned := range map[string][]string{
		"snakelab/core/...":     {"os/exec", "os/signal", "net", "github.com/traefik/yaegi/interp", "golang.org/x/term", "github.com/go-zeromq/zmq4"},
		"snakelab/cmd/snakelab": {"golang.org/x/tools/go/packages", "github.com/evanw/esbuild/pkg/api", "testing"},
	} {
		for _, line := range goList(t, "-deps", pattern) {
			if slices.Contains(banned, line[0]) {
				t.Errorf("%s depends on %s", pattern, line[0])
			}
		}
	}
}
