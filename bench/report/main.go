// Report times the engines side by side, and writes results/ from that and from the samples of go test.
// It also rewrites the figures block of a notebook. It is a step of scripts/bench.sh.
//
//	go run ./bench/report -samples FILE -out DIR -notebook FILE [-peer PROGRAM] [-rounds N]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"snakelab/bench"
	"snakelab/internal/files"
)

func main() {
	samples := flag.String("samples", "", "read the output of go test -bench in `file`")
	out := flag.String("out", "", "write the README, the charts and all the samples in `dir`")
	notebook := flag.String("notebook", "", "rewrite the figures block of this Markdown `file`, and copy the charts to its pictures")
	peer := flag.String("peer", "", "time this built C++ `program` too")
	rounds := flag.Int("rounds", 10, "time the engines in `n` rounds")
	flag.Parse()
	if *samples == "" || *out == "" || *notebook == "" || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	r, err := readSamples(*samples)
	if err == nil {
		err = r.measure(context.Background(), *peer, *rounds)
	}
	if err == nil {
		err = r.write(*out, *notebook)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "report:", err)
		os.Exit(1)
	}
}

// A report is all that was measured. The template calls its exported methods.
type report struct {
	Config  map[string]string    // the facts of the run
	samples map[string][]float64 // of go test, by "Name/part unit"
	raw     string               // the text that they were read from

	Cases, Lengths, Sizes bench.Result
	Pairs                 map[string]bench.Result // of the named engine and the C++ peer, if there is one
}

// write renders everything before it writes anything.
func (r *report) write(out, notebook string) error {
	readme, err := r.render("readme", "")
	if err != nil {
		return err
	}
	written := map[string]string{
		filepath.Join(out, "README.md"):   readme,
		filepath.Join(out, "samples.txt"): r.allSamples(),
		filepath.Join(out, "size.svg"):    r.Sizes.SVG(),
	}
	for name, chart := range map[string]bench.Result{"engines.svg": r.Cases, "length.svg": r.Lengths} {
		written[filepath.Join(out, name)] = chart.SVG()
		written[filepath.Join(picturesOf(notebook), name)] = chart.SVG()
	}
	if written[notebook], err = r.withFigures(notebook); err != nil {
		return err
	}
	for path, content := range written {
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), files.Write(path, []byte(content)))
	}
	return err
}
