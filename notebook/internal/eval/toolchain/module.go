package toolchain

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"snakelab/bench"
	"snakelab/core"
	"snakelab/internal"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/library/catalog"
	"snakelab/notebook/internal/eval/scope"
	"snakelab/notebook/internal/rich"
)

const (
	moduleName = "snakelab"
	ownFolder  = "notebook/internal/eval/toolchain"
	guestPath  = moduleName + "/" + ownFolder
	// mainFolder is where a program stands in the module, from which it may import the guest.
	mainFolder = "notebook/cells"
	// generatedFile comes before the file of the cells' code, so Go initialises it first.
	generatedFile = "generated.go"
)

var goVersion = strings.TrimPrefix(catalog.Go, "go")

//go:embed guest.go
var ownSource embed.FS

// sources holds the part of this module that programs are built with, by folder.
var sources = map[string]embed.FS{
	"core": core.Source, "bench": bench.Source, "internal": internal.Source,
	"notebook/internal/rich": rich.Source, "notebook/internal/eval/ipc": ipc.Source, "notebook/internal/eval/scope": scope.Source,
	ownFolder: ownSource,
}

// A module is a program and its libraries.
type module struct {
	files   map[string]string // by path
	request ipc.Request
	copied  int64 // the memory that copies of the values take, which is not the user's doing
}

// newModule returns a module of the sources alone. Reading an embedded file cannot fail.
func newModule() *module {
	m := &module{files: map[string]string{"go.mod": "module " + moduleName + "\n\ngo " + goVersion + "\n"}}
	for folder, source := range sources {
		_ = fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, _ error) error {
			if !entry.IsDir() && name != "embed.go" { // which would only embed the rest again
				text, _ := source.ReadFile(name)
				m.files[path.Join(folder, name)] = string(text)
			}
			return nil
		})
	}
	return m
}

// addValues keeps a unit's snapshot for the request, and returns the function that restores it.
func (m *module) addValues(u *Unit) string {
	if len(u.variables) == 0 {
		return ""
	}
	m.request.Values = append(m.request.Values, u.values)
	return fmt.Sprintf("func init() { _guest.Restore(%d, _variables, _terms) }\n", len(m.request.Values)-1)
}

// addPackage adds a package in a folder below the main one: generated code, which may begin with imports, and a unit.
func (m *module) addPackage(folder, name string, u *Unit, generated string) {
	clause := "package " + name + "\n"
	m.files[path.Join(mainFolder, folder, generatedFile)] = fmt.Sprintf("%simport _guest %q\n%s\nvar _ = _guest.Start()\n", clause, guestPath, generated)
	if u.verbatim {
		clause = ""
	}
	m.files[path.Join(mainFolder, folder, "main.go")] = clause + u.source
}

// planModule returns a program that enters the functions, and calls one of the guest's.
// Each copy of a function is a package of its own, so that it shares neither code nor variables.
func planModule(plan bench.Plan, functions map[string]*Unit, copies int, call string) (*module, error) {
	m := newModule()
	var imports, entries strings.Builder
	addCopy := func(i, j int, u *Unit, generated string) (folder string) {
		folder = fmt.Sprintf("copy%d_%d", i, j)
		m.addPackage(folder, "cells", u, generated)
		for name, content := range bench.Padding("cells", j) {
			m.files[path.Join(mainFolder, folder, name)] = content
		}
		return path.Join(moduleName, mainFolder, folder)
	}
	for i, e := range plan.Entrants {
		u := functions[e.Name]
		if u == nil {
			continue
		}
		if copies > 1 { // a package's padding places the next one, so a spare with the same imports goes first
			fmt.Fprintf(&imports, "import _ %q\n", addCopy(i, 0, u, ""))
		}
		restore := m.addValues(u)
		for j := 1; j <= copies; j++ {
			copied := addCopy(i, j, u, restore)
			fmt.Fprintf(&imports, "import %s %q\n", path.Base(copied), copied)
			fmt.Fprintf(&entries, "_guest.Enter(%q, %s.%s())\n", e.Name, path.Base(copied), entry)
		}
		m.copied += int64(2 * (copies - 1) * len(u.values.Data))
	}
	m.addPackage("", "main", &Unit{}, fmt.Sprintf("%sfunc main() {\n%s_guest.%s()\n}", &imports, &entries, call))
	var err error
	m.request.Plan, err = json.Marshal(plan)
	return m, err
}

func (m *module) writeTo(dir string) (err error) {
	for name, text := range m.files {
		name = filepath.Join(dir, name)
		err = cmp.Or(err, os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600))
	}
	return err
}
