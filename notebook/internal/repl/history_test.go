package repl

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func load(t *testing.T, path string) *history {
	t.Helper()
	h, err := loadHistory(path)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func add(t *testing.T, h *history, cells ...string) {
	t.Helper()
	for _, cell := range cells {
		if err := h.add(cell); err != nil {
			t.Error(err)
		}
	}
}

func historyFile(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "history.jsonl")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestHistoryFormat(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "history.jsonl")
	add(t, load(t, path), "a < b", "a < b\n", " ", strings.Repeat("x", maxSavedCell+1), "f(\n\t\"뱀\")")
	const want = `{"cell":"a < b"}` + "\n" + `{"cell":"f(\n\t\"뱀\")"}` + "\n"
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("the file holds %q (%v), want %q", got, err, want)
	}
}

func TestHistorySurvivesDamage(t *testing.T) {
	path := historyFile(t, "{\"cell\":\"one\"}\n\x00\xff\n[]\n{\"cell\":\"two\",\"later\":1}\r\n{\"cell\":\"cut sh")
	add(t, load(t, path), "three")
	if got, want := load(t, path).cells, []string{"one", "two", "three"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHistoryIsSharedWithoutLoss(t *testing.T) {
	path := historyFile(t, "")
	var repls sync.WaitGroup
	for repl := range 4 {
		h := load(t, path)
		repls.Go(func() {
			for i := range 50 {
				add(t, h, fmt.Sprint(repl, i, strings.Repeat("x", 1000)))
			}
		})
	}
	repls.Wait()
	if got := len(load(t, path).cells); got != 200 {
		t.Errorf("%d cells were kept, want 200", got)
	}
}

func TestLongHistoryKeepsItsEnd(t *testing.T) {
	const line = `{"cell":"old"}` + "\n"
	cells := load(t, historyFile(t, strings.Repeat(line, 100_000)+`{"cell":"new"}`+"\n")).cells
	if len(cells) != loadedBytes/len(line) || cells[len(cells)-1] != "new" {
		t.Errorf("got %d cells, the last %q", len(cells), cells[len(cells)-1])
	}
}

func TestUnwritableHistoryComplainsOnce(t *testing.T) {
	h := &history{path: t.TempDir()}
	if h.add("one") == nil {
		t.Error("no error for saving to a folder")
	}
	add(t, h, "two")
	if len(h.cells) != 2 {
		t.Errorf("this run's cells are %q", h.cells)
	}
}

// The file in testdata was written by release 1. It must go on opening, also after Windows has saved it anew.
func TestHistoryOfRelease1(t *testing.T) {
	written, err := os.ReadFile("testdata/release1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		"s := Sample(1)",
		"for i := range 2 {\n\tShow(i < 1 && `뱀` != \"\\n\")\n}",
		"3\n0\n1\n1 D",
		":vars",
		"사과",
	}
	for _, saved := range []encoding.Encoding{encoding.Nop, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
		content, err := saved.NewEncoder().String(string(written))
		if err != nil {
			t.Fatal(err)
		}
		path := historyFile(t, content)
		add(t, load(t, path), want[len(want)-1])
		if got := load(t, path).cells; !slices.Equal(got, want) {
			t.Errorf("saved as %v: got %q, want %q", saved, got, want)
		}
	}
}
