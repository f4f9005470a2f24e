package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The site itself is tried in a browser, by the tests of cmd/snakelab.
var site = map[string][]byte{"index.html": []byte("<p>board"), "board.js": []byte("play()")}

func TestServe(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	ended := make(chan error)
	go func() { ended <- serve(ctx, site, 0, true, stdout) }()
	address, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil || !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatalf("it printed %q, %v", address, err)
	}
	for path, want := range map[string]string{"": "<p>board", "board.js": "play()", "main.go": "404 page not found\n"} {
		response, err := http.Get(strings.TrimSpace(address) + path)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := io.ReadAll(response.Body); string(got) != want {
			t.Errorf("/%s gives %q", path, got)
		}
		response.Body.Close()
	}
	stop()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}

func TestWriteKeepsAPageOfTheUsers(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "index.html"), []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	var said strings.Builder
	if err := write(site, folder, &said); err != nil || !strings.Contains(said.String(), "index.html.bak") {
		t.Errorf("it said %q, %v", said.String(), err)
	}
	for name, want := range map[string]string{"index.html": "<p>board", "index.html.bak": "mine", "board.js": "play()"} {
		if got, _ := os.ReadFile(filepath.Join(folder, name)); string(got) != want {
			t.Errorf("%s holds %q", name, got)
		}
	}
}

func TestWrongUsage(t *testing.T) {
	for _, args := range []string{"folder", "--out=", "--out a --port 1", "--port 70000"} {
		if status := run(t.Context(), strings.Fields(args), io.Discard, io.Discard); status != 2 {
			t.Errorf("%s: status %d", args, status)
		}
	}
}

func TestWithoutNpmItSaysWhatToInstall(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	var said strings.Builder
	if status := run(t.Context(), []string{"--out", t.TempDir()}, io.Discard, &said); status != 1 || !strings.Contains(said.String(), "install Node.js") {
		t.Errorf("status %d: %s", status, said.String())
	}
}
