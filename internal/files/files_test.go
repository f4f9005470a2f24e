package files

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// inFolder moves the test to an empty folder, with a cache of its own.
func inFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantFiles compares the whole folder, so that it sees a stray temporary file or backup.
func wantFiles(t *testing.T, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	must(t, err)
	got := map[string]string{}
	for _, entry := range entries {
		content, _ := os.ReadFile(entry.Name())
		got[entry.Name()] = string(content)
	}
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestText(t *testing.T) {
	for name, data := range map[string]string{
		"UTF-8":             "a뱀\r\n",
		"UTF-8 with a mark": "\xef\xbb\xbfa뱀\r\n",
		"UTF-16":            "\xff\xfea\x00\x40\xbc\r\x00\n\x00",
		"UTF-16 big-endian": "\xfe\xff\x00a\xbc\x40\x00\r\x00\n",
		"CP949":             "a\xb9\xec\r\n",
	} {
		if got := Text([]byte(data)); got != "a뱀\r\n" {
			t.Errorf("%s reads as %q", name, got)
		}
	}
}

func TestReadRefusesPastItsLimit(t *testing.T) {
	inFolder(t)
	must(t, Write("big", make([]byte, 1<<20+1)))
	if _, err := ReadText("big", 1<<20); err == nil || !strings.Contains(err.Error(), "1 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestWriteNamesWhatItRefuses(t *testing.T) {
	inFolder(t)
	must(t, os.WriteFile("kept", []byte("mine"), 0o444))
	for path, want := range map[string]string{
		"kept":  "cannot write kept: it is read-only",
		".":     "cannot write .: it is a folder",
		"no/go": "cannot write no/go: ",
	} {
		if _, err := Output(path, "svg", []byte("new")); err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), ".snakelab") {
			t.Errorf("%s: got %v, want %s", path, err, want)
		}
	}
	wantFiles(t, map[string]string{"kept": "mine"})
}

func TestOutputKeepsAllButItsOwn(t *testing.T) {
	inFolder(t)
	output := func(kind, data, wantNotice string) {
		t.Helper()
		if notice, err := Output("f", kind, []byte(data)); err != nil || notice != wantNotice {
			t.Errorf("writing %s: %q, %v; want %q", data, notice, err, wantNotice)
		}
	}
	must(t, Write("f", []byte("lesson")))
	output("svg", "first", "kept the earlier f as f.bak")
	output("svg", "second", "")
	output("html", "page", "kept the earlier f as f.bak2")
	must(t, Write("f", []byte("edited")))
	output("html", "page", "kept the earlier f as f.bak3")
	output("html", "page", "")
	wantFiles(t, map[string]string{"f": "page", "f.bak": "lesson", "f.bak2": "second", "f.bak3": "edited"})
}

func TestSame(t *testing.T) {
	inFolder(t)
	here, err := os.Getwd()
	must(t, err)
	if !Same("f", "./f") || !Same(filepath.Join(here, "f"), "f") || Same("f", "g") || Same("", "") {
		t.Error("a file that does not exist yet is not known by its place")
	}
}

func TestUnmarkedUTF16IsRefusedByName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.go")
	if err := os.WriteFile(path, []byte("a\x00\r\x00\n\x00"), 0o600); err != nil {
		t.Fatal(err)
	}
	if text, err := ReadText(path, 1<<20); err == nil || !strings.Contains(err.Error(), "UTF-16") {
		t.Errorf("read %q, %v", text, err)
	}
}
