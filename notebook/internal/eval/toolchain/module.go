package toolchain

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"snakelab/bench"
	"snakelab/core"
	"snakelab/internal"
	"snakelab/notebook/internal/eval/library/catalog"
	"snakelab/notebook/internal/rich"
)

const (
	module    = "snakelab"
	ownFolder = "notebook/internal/eval/toolchain"
	guestPath = module + "/" + ownFolder + "/guest"
	// mainFolder is where a program stands in the module, from which it may import the guest.
	mainFolder = "notebook/cells"
)

var goVersion = strings.TrimPrefix(catalog.Go, "go")

//go:embed guest/guest.go
var ownSource embed.FS

// sources holds the part of this module that programs are built with, by folder.
var sources = map[string]embed.FS{
	"core": core.Source, "bench": bench.Source, "internal": internal.Source,
	"notebook/internal/rich": rich.Source, ownFolder: ownSource,
}

// libraryFiles returns the text of each file of the sources, by its path in the module.
func libraryFiles() (map[string]string, error) {
	files := map[string]string{"go.mod": "module " + module + "\n\ngo " + goVersion + "\n"}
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

// writeModule puts a program and its libraries in dir.
func (p *Program) writeModule(dir string) error {
	files, err := libraryFiles()
	if err != nil {
		return err
	}
	files[mainFolder+"/main.go"] = p.source
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			return err
		}
	}
	return nil
}
