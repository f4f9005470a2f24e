package mend_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestGosOwnPrograms runs programs with which Go tests its compiler. Each checks itself, and
// prints what the .out file beside it holds, or nothing. Without SNAKELAB_RELEASE it takes the list's first line.
func TestGosOwnPrograms(t *testing.T) {
	t.Parallel()
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	folder := filepath.Join(strings.TrimSpace(string(root)), "test")
	if _, err := os.Stat(folder); err != nil {
		t.Skip("this Go installation has no test folder")
	}
	list, err := os.ReadFile("testdata/go-tests.list")
	if err != nil {
		t.Fatal(err)
	}
	names := string(list)
	if !exhaustive {
		names, _, _ = strings.Cut(names, "\n")
	}
	for name := range strings.FieldsSeq(names) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source, err := os.ReadFile(filepath.Join(folder, name+".go"))
			if err != nil {
				t.Fatal(err)
			}
			want, _ := os.ReadFile(filepath.Join(folder, name+".out"))
			if got := run(t, "", string(source)); got.err != nil || got.all != string(want) {
				t.Errorf("error: %v\n%s", got.err, difference(got.all, string(want)))
			}
		})
	}
}
