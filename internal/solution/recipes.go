package solution

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"runtime"

	"snakelab/core/judge"
	"snakelab/internal/process"
)

// A recipe is one way to build a source. The source is copied under a plain name, because
// several compilers give a meaning to the name of a file. The program may be run from any folder.
type recipe struct {
	file         string
	extras       []extra
	compile, run []string
	env          []string
	inspect      []string         // compiles it again, for [program.remarks]
	obstacles    []judge.Obstacle // what it makes up for, and a judge would not
	onJudge      []string         // how a judge would run it, if it compiles there and that differs from run
	forker       *process.Forker  // set if run can serve one
}

// An extra is a file that is put beside the source.
type extra struct{ name, text string }

func executable(folder, name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(folder, name)
}

var (
	//go:embed launch.py
	pythonLauncher string
	//go:embed launch.cjs
	nodeLauncher string
)

func python(tool string, _ source, folder string) []recipe {
	return []recipe{{
		file:    "solution.py",
		compile: []string{tool, "-m", "py_compile", "solution.py"},
		run:     []string{tool, "-B", "-S", "-c", pythonLauncher, filepath.Join(folder, "solution.py")},
		// Containers and editors turn buffering off, which a judge does not, and which makes each print a system call.
		env:    []string{"PYTHONHASHSEED=0", "PYTHONUTF8=1", "PYTHONUNBUFFERED="},
		forker: &process.Forker{},
	}}
}

// javaScript tries CommonJS, then an ES module. The explicit extensions make any package.json irrelevant.
func javaScript(tool string, _ source, folder string) (recipes []recipe) {
	// The limit that Node checks must lie within the real stack, or runaway recursion is a bare segmentation fault.
	stack := fmt.Sprint("--stack-size=", process.GrowStack(stackSize)>>10*8/9)
	for _, file := range []string{"solution.cjs", "solution.mjs"} {
		recipes = append(recipes, recipe{
			file:    file,
			extras:  []extra{{"launch.cjs", nodeLauncher}},
			compile: []string{tool, "--check", file},
			run:     []string{tool, stack, "--require", filepath.Join(folder, "launch.cjs"), filepath.Join(folder, file)},
			// With colour, console.log paints the answer. Extra certificates are parsed at every start, and triple it.
			env: []string{"FORCE_COLOR=0", "NODE_EXTRA_CA_CERTS="},
		})
	}
	return recipes
}

func golang(tool string, _ source, folder string) []recipe {
	program := executable(folder, "solution")
	return []recipe{{
		file:    "solution.go",
		compile: []string{tool, "build", "-buildmode=exe", "-ldflags=-s -w", "-o", program, "solution.go"},
		run:     []string{program},
		// An empty variable would leave it to the settings of "go env -w".
		env: []string{"GOWORK=off", "GOFLAGS=-buildvcs=false", "GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH},
	}}
}

func rust(tool string, _ source, folder string) (recipes []recipe) {
	program := executable(folder, "solution")
	for _, edition := range []string{"2021", "2018", "2015", "2024"} {
		recipes = append(recipes, recipe{
			file:    "solution.rs",
			compile: []string{tool, "-O", "-Awarnings", "--edition", edition, "-o", program, "solution.rs"},
			run:     []string{program},
		})
	}
	return recipes
}
