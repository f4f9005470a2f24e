package literate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"snakelab/notebook/internal/eval"
)

func TestMain(m *testing.M) {
	eval.ServeIfWorker()
	cache, err := os.MkdirTemp("", "literate") // for the receipts of exports
	must(err)
	defer os.RemoveAll(cache)
	must(os.Setenv("XDG_CACHE_HOME", cache))
	m.Run()
}

// md lets a raw string hold Markdown: it stands ´ for the backtick.
func md(text string) string { return strings.ReplaceAll(text, "´", "`") }

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	noError(t, os.WriteFile(path, []byte(text), 0o644))
}

// create writes a file in a new folder and returns its path.
func create(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	write(t, path, text)
	return path
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	noError(t, err)
	return string(data)
}

func open(t *testing.T, path string) *Notebook {
	t.Helper()
	nb, err := Library{}.Open(path, nil)
	noError(t, err)
	return nb
}

func openWarned(t *testing.T, path string) (*Notebook, *strings.Builder) {
	t.Helper()
	warnings := new(strings.Builder)
	nb, err := Library{}.Open(path, func(warning string) { warnings.WriteString(warning + "\n") })
	noError(t, err)
	return nb, warnings
}

// exported exports a notebook to a path that starts from its folder, and returns that.
func exported(t *testing.T, from, to string) string {
	t.Helper()
	if !filepath.IsAbs(to) {
		to = filepath.Join(filepath.Dir(from), to)
	}
	noError(t, open(t, from).Export(to, formatOf(to)))
	return to
}

// refresh runs and saves a notebook, and returns its new text.
// It holds every notebook to the rule that a second run would change nothing.
func refresh(t *testing.T, path string) string {
	t.Helper()
	nb := open(t, path)
	noError(t, nb.run(t.Context(), false))
	_, err := nb.Save()
	noError(t, err)

	nb = open(t, path)
	diff, err := nb.Check(t.Context())
	noError(t, err)
	if changed, err := nb.Save(); changed || err != nil || diff != "" {
		t.Fatalf("a second run changes the notebook (error: %v):\n%s", err, diff)
	}
	return read(t, path)
}

func check(t *testing.T, path string) string {
	t.Helper()
	diff, err := open(t, path).Check(t.Context())
	noError(t, err)
	return diff
}

func wantEqual(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func wantNone(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", parts)
	}
	wantAll(t, err.Error(), parts...)
}

func encoded(t *testing.T, nb *Notebook, format Format) string {
	t.Helper()
	data, err := nb.Encode(format)
	noError(t, err)
	return string(data)
}
