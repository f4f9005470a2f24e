package toolchain

import (
	"os/exec"
	"path"
	"strings"
	"testing"
)

func TestTheEmbeddedSourceIsWholeAndNoMore(t *testing.T) {
	files := newModule().files
	const format = `{{if not .Standard}}{{.ImportPath}} {{join .GoFiles " "}} {{if not (eq .Name "core" "rich" "ipc" "scope")}}{{join .EmbedFiles " "}}{{end}}{{end}}`
	out, err := exec.Command("go", "list", "-deps", "-f", format, "snakelab/core/...", "snakelab/notebook/internal/rich", "snakelab/notebook/internal/eval/ipc").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(line)
		folder, ours := strings.CutPrefix(fields[0], moduleName+"/")
		if !ours {
			t.Errorf("compiled cells would need %s, which a user may not have: use the standard library", fields[0])
			continue
		}
		for _, name := range fields[1:] {
			if _, ok := files[path.Join(folder, name)]; !ok && name != "embed.go" {
				t.Errorf("compiled cells lack %s/%s: add it to the go:embed line of the nearest embed.go at or above it", folder, name)
			}
		}
	}
	for name := range files {
		if strings.HasSuffix(name, "_test.go") || strings.Contains(name, "testdata") {
			t.Errorf("%s is embedded: narrow the go:embed line that matches it", name)
		}
	}
}
