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

// libraryFiles returns the text of each file of the sources, by its path in the module.
func libraryFiles() (map[string]string, error) {
	files := map[string]string{"go.mod": "module " + moduleName + "\n\ngo " + goVersion + "\n"}
	for folder, source := range sources {
		err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || name == "embed.go" { // which would only embed the rest again
				return err
			}
			text, err := source.ReadFile(name)
			files[path.Join(folder, name)] = string(text)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// A module is a temporary folder that holds a program and its libraries.
type module struct {
	dir   string
	units int   // how many have had their values written
	err   error // the first from writing
}

func newModule() (*module, error) {
	files, err := libraryFiles()
	if err = cmp.Or(Missing(), err); err != nil {
		return nil, err
	}
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	m := &module{}
	if m.dir, err = os.MkdirTemp(parent, "snakelab-go"); err != nil {
		return nil, err
	}
	for name, text := range files {
		m.write(name, text)
	}
	return m, nil
}

func (m *module) remove() { os.RemoveAll(m.dir) }

func (m *module) write(name, text string) {
	name = filepath.Join(m.dir, name)
	m.err = cmp.Or(m.err, os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600))
}

// addValues writes a unit's snapshot, and returns the function that restores it.
func (m *module) addValues(u *Unit) string {
	if len(u.variables) == 0 {
		return ""
	}
	m.units++
	name := fmt.Sprintf("values%d.gob", m.units)
	m.err = cmp.Or(m.err, writeGob(m.dir, name, u.values))
	var pointers, terms strings.Builder
	for _, variable := range u.variables {
		fmt.Fprintf(&pointers, "&%s, ", safeName(variable))
	}
	for _, term := range u.values.Terms {
		fmt.Fprintf(&terms, "%s, ", term.Source)
	}
	return fmt.Sprintf("func init() { _guest.Restore(%q, []any{%s}, []any{%s}) }\n", name, &pointers, &terms)
}

// addPackage writes a package in a folder below the main one: generated code, which may begin with imports, and any unit.
func (m *module) addPackage(folder, name string, u *Unit, generated string) {
	clause := "package " + name + "\n"
	m.write(path.Join(mainFolder, folder, generatedFile), fmt.Sprintf("%simport _guest %q\n%s\nvar _ = _guest.Start()\n", clause, guestPath, generated))
	if u != nil && u.verbatim {
		clause = ""
	}
	if u != nil {
		m.write(path.Join(mainFolder, folder, "main.go"), clause+u.source)
	}
}

func (m *module) addPadding(folder string, n int) {
	for name, content := range bench.Padding("cells", n) {
		m.write(path.Join(mainFolder, folder, name), content)
	}
}

// addPlan writes a program that enters the functions, and calls one of the guest's.
// Each copy of a function is a package of its own, so that it shares neither code nor variables.
func (m *module) addPlan(plan bench.Plan, functions map[string]*Unit, copies int, call string) {
	data, err := json.Marshal(plan)
	m.err = cmp.Or(m.err, err)
	m.write(planFile, string(data))
	var imports, entries strings.Builder
	for i, e := range plan.Entrants {
		u := functions[e.Name]
		if u == nil {
			continue
		}
		restore := m.addValues(u)
		if copies > 1 { // a package's padding places the next one, so a spare with the same imports goes first
			folder := fmt.Sprintf("copy%d_0", i)
			m.addPackage(folder, "cells", u, "")
			m.addPadding(folder, 0)
			fmt.Fprintf(&imports, "import _ %q\n", path.Join(moduleName, mainFolder, folder))
		}
		for j := 1; j <= copies; j++ {
			folder := fmt.Sprintf("copy%d_%d", i, j)
			m.addPackage(folder, "cells", u, restore)
			m.addPadding(folder, j)
			fmt.Fprintf(&imports, "import %s %q\n", folder, path.Join(moduleName, mainFolder, folder))
			fmt.Fprintf(&entries, "_guest.Enter(%q, %s.%s())\n", e.Name, folder, entry)
		}
	}
	m.addPackage("", "main", nil, fmt.Sprintf("%sfunc main() {\n%s_guest.%s()\n}", &imports, &entries, call))
}
