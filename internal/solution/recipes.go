package solution

import (
	_ "embed"
	"path/filepath"
	"runtime"
)

// A recipe is one way to build a source. The source is copied under a plain
// name, because several compilers give a meaning to the name of a file.
type recipe struct {
	file         string
	compile, run []string
	env          []string
}

func executable(folder string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(folder, "solution.exe")
	}
	return filepath.Join(folder, "solution")
}

//go:embed launch.py
var pythonLauncher string

func python(tool string, _ source, _ string) []recipe {
	return []recipe{{
		file:    "solution.py",
		compile: []string{tool, "-m", "py_compile", "solution.py"},
		run:     []string{tool, "-B", "-S", "-c", pythonLauncher},
		env:     []string{"PYTHONHASHSEED=0", "PYTHONUTF8=1"},
	}}
}

// cFamily defines ONLINE_JUDGE and BOJ, by which solutions turn off their local debugging.
func cFamily(file string, standards ...string) func(string, source, string) []recipe {
	return func(tool string, src source, folder string) (recipes []recipe) {
		for _, standard := range standards {
			recipes = append(recipes, recipe{
				file: file,
				compile: []string{
					tool, "-O2", "-w", "-std=" + standard, "-DONLINE_JUDGE", "-DBOJ",
					"-iquote", filepath.Dir(src.path), "-o", executable(folder), file, "-lm",
				},
				run: []string{executable(folder)},
			})
		}
		return recipes
	}
}

// javaScript tries CommonJS, then an ES module. The explicit extensions make any package.json irrelevant.
func javaScript(tool string, _ source, _ string) (recipes []recipe) {
	for _, file := range []string{"solution.cjs", "solution.mjs"} {
		recipes = append(recipes, recipe{
			file:    file,
			compile: []string{tool, "--check", file},
			run:     []string{tool, file},
			// With colour, console.log paints the answer. Extra certificates are parsed at every start, and triple it.
			env: []string{"FORCE_COLOR=0", "NODE_EXTRA_CA_CERTS="},
		})
	}
	return recipes
}

func golang(tool string, _ source, folder string) []recipe {
	return []recipe{{
		file:    "solution.go",
		compile: []string{tool, "build", "-buildmode=exe", "-ldflags=-s -w", "-o", executable(folder), "solution.go"},
		run:     []string{executable(folder)},
		env:     []string{"GOWORK=off", "GOFLAGS=", "GOOS=", "GOARCH="},
	}}
}

func rust(tool string, _ source, folder string) (recipes []recipe) {
	for _, edition := range []string{"2021", "2018", "2024"} {
		recipes = append(recipes, recipe{
			file:    "solution.rs",
			compile: []string{tool, "-O", "-Awarnings", "--edition", edition, "-o", executable(folder), "solution.rs"},
			run:     []string{executable(folder)},
		})
	}
	return recipes
}
