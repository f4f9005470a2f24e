// Command snakesite builds the browser edition of snakelab, and serves it on 127.0.0.1
// or writes it to a folder for any static host. Run it from a clone:
//
//	go run ./cmd/snakesite [--port N | --out FOLDER]
package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"snakelab/internal/files"
	"snakelab/notebook"
)

// usualPort stays the same from run to run, because a browser keeps a reader's edits by address.
const usualPort = 3190

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

// run is the whole program, and returns its exit status.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	flags := pflag.NewFlagSet("snakesite", pflag.ContinueOnError)
	flags.SetOutput(stderr)
	out := flags.String("out", "", "write the site to `FOLDER`, and serve nothing")
	port := flags.Uint16("port", usualPort, "serve on port `N` of 127.0.0.1; 0 takes any free one")
	err := flags.Parse(args)
	if errors.Is(err, pflag.ErrHelp) {
		return 0
	}
	if err == nil && (flags.NArg() > 0 || flags.Changed("out") && (*out == "" || flags.Changed("port"))) {
		err = errors.New("it takes --out FOLDER or --port N, and no argument")
	}
	if err != nil {
		fmt.Fprintf(stderr, "snakesite: %v\n%s", err, flags.FlagUsages())
		return 2
	}

	fmt.Fprintln(stderr, "snakesite: building; the first time takes a minute or two")
	site, err := notebook.Site(ctx)
	if err == nil && *out != "" {
		err = write(site, *out, stderr)
	} else if err == nil {
		err = serve(ctx, site, *port, flags.Changed("port"), stdout)
	}
	if err != nil {
		fmt.Fprintln(stderr, "snakesite:", err)
		return 1
	}
	return 0
}

func write(site map[string][]byte, folder string, stderr io.Writer) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(site)) {
		notice, err := files.Output(filepath.Join(folder, name), "site", site[name])
		if notice != "" {
			fmt.Fprintln(stderr, "snakesite:", notice)
		}
		if err != nil {
			return err
		}
	}
	fmt.Fprintln(stderr, "snakesite: wrote", folder)
	return nil
}

// serve prints the address, and serves until ctx is done.
func serve(ctx context.Context, site map[string][]byte, port uint16, onlyThatPort bool, stdout io.Writer) error {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil && !onlyThatPort {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return err
	}
	built := time.Now()
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
		if content, ok := site[name]; ok {
			w.Header().Set("Cache-Control", "no-cache") // the next build may differ
			http.ServeContent(w, r, name, built, bytes.NewReader(content))
		} else {
			http.NotFound(w, r)
		}
	})}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	fmt.Fprintf(stdout, "http://%s/\n", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
