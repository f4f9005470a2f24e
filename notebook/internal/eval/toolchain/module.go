package toolchain

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	_ "unsafe" // for go:linkname

	"golang.org/x/text/width"

	_ "snakelab/bench" // for its source
	"snakelab/internal"
	"snakelab/notebook/internal/eval/library/catalog"
	"snakelab/notebook/internal/rich"
)

const (
	ownPath   = "snakelab/notebook/internal/eval/toolchain"
	guestPath = ownPath + "/guest"
	mainPath  = "snakelab/notebook/cells" // a path from which guest may be imported
	textPath  = "golang.org/x/text"
)

var goVersion = strings.TrimPrefix(catalog.Go, "go")

//go:linkname coreSource snakelab/core.embedded
var coreSource embed.FS

//go:linkname benchSource snakelab/bench.embedded
var benchSource embed.FS

//go:embed guest/*.go standin
var ownSource embed.FS

// sources says which folder of which files has each import path. The user's module
// cache may lack x/text, so the two small uses that core makes of it have stand-ins.
var sources = []struct {
	files        *embed.FS
	folder, path string
}{
	{&coreSource, ".", "snakelab/core"},
	{&benchSource, ".", "snakelab/bench"},
	{&internal.Source, ".", "snakelab/internal"},
	{&rich.Source, ".", "snakelab/notebook/internal/rich"},
	{&ownSource, "guest", guestPath},
	{&ownSource, "standin/charset", "snakelab/internal/charset"},
	{&ownSource, "standin/width", textPath + "/width"},
}

// libraries returns the files of the modules that a program may import, by their import paths.
func libraries() (map[string]string, error) {
	files := map[string]string{
		"snakelab/go.mod":             goMod("snakelab"),
		textPath + "/go.mod":          goMod(textPath),
		textPath + "/width/tables.go": widthTables(),
	}
	for _, s := range sources {
		err := fs.WalkDir(s.files, s.folder, func(name string, entry fs.DirEntry, err error) error {
			// An embed.go at the top would only embed the rest again.
			if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") || name == "embed.go" {
				return err
			}
			text, err := s.files.ReadFile(name)
			files[path.Join(s.path, strings.TrimPrefix(name, s.folder+"/"))] = string(text)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func goMod(module string) string {
	return fmt.Sprintf("module %s\n\ngo %s\n", module, goVersion)
}

// widthTables asks the real x/text about every character, for its stand-in.
var widthTables = sync.OnceValue(func() string {
	var folds, edges strings.Builder
	wide := false
	for r := range rune(0x40000) { // no later character is wide
		p := width.LookupRune(r)
		if to := p.Folded(); to != 0 {
			fmt.Fprintf(&folds, "%d: %d, ", r, to)
		}
		if wide != (p.Kind() == width.EastAsianWide || p.Kind() == width.EastAsianFullwidth) {
			wide = !wide
			fmt.Fprintf(&edges, "%d, ", r)
		}
	}
	return fmt.Sprintf("package width\n\nfunc init() {\n\tfolds = map[rune]rune{%s}\n\tedges = []rune{%s}\n}\n", &folds, &edges)
})

// writeModule puts a program and its libraries in dir, with the overlay that go build needs.
//
// Go's build cache knows a package by its folder, and dir is new each time. So the overlay makes the
// libraries seem to lie in one folder, which is never created, and they are compiled only once.
func (p *Program) writeModule(dir string) error {
	files, err := libraries()
	if err != nil {
		return err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = dir
	}
	seeming := filepath.Join(cache, "snakelab", "overlay")
	var overlay struct{ Replace map[string]string }
	overlay.Replace = map[string]string{}
	written := map[string]string{
		"main.go": p.source,
		"go.mod": goMod(mainPath) + fmt.Sprintf("require snakelab v0.0.0\nrequire %s v0.0.0\nreplace snakelab => %q\nreplace %[1]s => %[3]q\n",
			textPath, filepath.Join(seeming, "snakelab"), filepath.Join(seeming, textPath)),
	}
	for name, text := range files {
		flat := fmt.Sprint(len(written), ".txt")
		written[flat], overlay.Replace[filepath.Join(seeming, name)] = text, filepath.Join(dir, flat)
	}
	list, err := json.Marshal(overlay)
	written["overlay.json"] = string(list)
	for name, text := range written {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return err
}
