package literate

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func cells(sources ...string) string {
	return "```go\n" + strings.Join(sources, "\n```\n\n```go\n") + "\n```\n"
}

func TestCellsRunInTheNotebooksFolder(t *testing.T) {
	path := create(t, "a.md", cells("game, _ := Load(\"game.in\")\ngame.Run().Seconds + 100"))
	write(t, filepath.Join(filepath.Dir(path), "game.in"), "2 0 1 1 D")
	wantAll(t, refresh(t, path), "```result\n103\n```")
}

func TestALaterCellUpdatesADisplay(t *testing.T) {
	text := refresh(t, create(t, "a.md", cells("view := Live(1)", "view.Update(6 * 7)")))
	wantAll(t, text, "Live(1)\n```\n\n<!-- output -->\n```display\n42\n```\n<!-- end output -->")
	if !strings.HasSuffix(text, "view.Update(6 * 7)\n```\n") {
		t.Errorf("the update is an output of its own:\n%s", text)
	}
}

func TestFailureNamesTheCell(t *testing.T) {
	for source, want := range map[string]string{
		"nope": "a.md:6:1: undefined: nope",
		`fmt.Print(strings.Repeat("\n", 250_001))`: "250000 lines",
		"\npanic(1)": "a.md:7",
		`for { fmt.Print(strings.Repeat("x", 1<<16)) }`: "limit of 32 MiB",
	} {
		nb := open(t, create(t, "a.md", cells("1", source)))
		wantError(t, nb.run(t.Context(), false), "a.md: line 5: ", want)
		if changed, err := nb.Save(); changed || err != nil {
			t.Errorf("a failed run changed the notebook (error: %v)", err)
		}
	}
}

func TestACellMayBeAllowedToFail(t *testing.T) {
	path := create(t, "a.md", "```go fails\npanic(\"a: b\")\n```\n"+cells("6 * 7"))
	wantAll(t, refresh(t, path), "```error\npanic: a: b\n```", "42")

	converted := filepath.Join(filepath.Dir(path), "a.ipynb")
	noError(t, open(t, path).Export(converted, Jupyter))
	wantAll(t, read(t, converted), mayFailTag, `"ename": "panic"`, `"evalue": "a: b"`)
	wantEqual(t, check(t, converted), "")
}

func TestInterruptStopsEvenACellThatMayFail(t *testing.T) {
	path := create(t, "a.md", "```go fails\nos.WriteFile(\"started\", nil, 0o644)\nfor {}\n```\n")
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for ctx.Err() == nil {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), "started")); err == nil {
				return
			}
			time.Sleep(5 * time.Millisecond)
		}
	}()
	if err := open(t, path).run(ctx, false); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want an interruption", err)
	}
}

func TestAnEditDuringTheRunIsKept(t *testing.T) {
	path := create(t, "a.md", cells("1"))
	nb := open(t, path)
	noError(t, nb.run(t.Context(), false))
	write(t, path, "newer")
	_, err := nb.Save()
	wantError(t, err, "changed while its cells ran")
	wantEqual(t, read(t, path), "newer")
}

func TestSaveKeepsLinkAndMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such modes, and links need a privilege")
	}
	path := create(t, "a.md", cells("6 * 7", "Sample(1)"))
	link := filepath.Join(t.TempDir(), "link.md")
	noError(t, os.Chmod(path, 0o600))
	noError(t, os.Symlink(path, link))
	refresh(t, link)
	wantAll(t, read(t, path), "42")
	wantEqual(t, check(t, path), "")
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v; want mode 0600", info, err)
	}
}

func TestPictures(t *testing.T) {
	path := create(t, "나의 (first) book.md", cells("Sample(1).At(1)"))
	folder := strings.TrimSuffix(path, ".md") + ".pictures"
	only := func() string {
		t.Helper()
		files, err := filepath.Glob(filepath.Join(folder, "[0-9a-f]*.svg"))
		if err != nil || len(files) != 1 {
			t.Fatalf("got the pictures %v, want one (error: %v)", files, err)
		}
		return files[0]
	}
	text := refresh(t, path)
	first, svg := only(), read(t, only())

	write(t, first, strings.ReplaceAll(svg, "\n", "\r\n")) // as git may check it out
	wantEqual(t, check(t, path), "")
	write(t, first, "<svg/>")
	wantEqual(t, check(t, path), "missing or altered picture: "+first+"\n")
	noError(t, os.Remove(first))
	wantEqual(t, check(t, path), "missing or altered picture: "+first+"\n")
	wantEqual(t, refresh(t, path), text)

	mine := filepath.Join(folder, "mine.svg")
	write(t, mine, svg)
	write(t, path, strings.Replace(text, "At(1)", "At(2)", 1))
	wantAll(t, check(t, path), "-second 1", "+second 2", "unused picture: "+first)
	refresh(t, path)
	second := only()

	write(t, path, "![kept by a link](x/"+filepath.Base(second)+")\n")
	refresh(t, path)
	wantEqual(t, only(), second)

	lookalike := filepath.Join(folder, "0123456789abcdef.svg")
	write(t, lookalike, svg)
	write(t, path, "No cells.\n")
	refresh(t, path)
	wantEqual(t, only(), lookalike)
	wantEqual(t, read(t, mine), svg)
}

func TestACellWhoseOutputVaries(t *testing.T) {
	path := create(t, "a.md", "```go varies\nx := 42\ntime.Now().UnixNano()\n```\n"+cells("x"))
	run := func(path string, keepVarying bool) (changed bool) {
		nb := open(t, path)
		noError(t, nb.run(t.Context(), keepVarying))
		changed, err := nb.Save()
		noError(t, err)
		return changed
	}
	run(path, false)
	converted := filepath.Join(filepath.Dir(path), "a.ipynb")
	noError(t, open(t, path).Export(converted, Jupyter))
	for _, path := range []string{path, converted} {
		wantEqual(t, check(t, path), "")
		if run(path, true) || !run(path, false) {
			t.Errorf("%s: only a run that is no check should store a new time", path)
		}
		write(t, path, strings.Replace(read(t, path), "x := 42", "x := 43", 1))
		wantAll(t, check(t, path), "\n-42\n+43\n")
	}
}
