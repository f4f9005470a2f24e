// Report turns raw benchmark samples into a README and charts, and rewrites the
// figures block of a notebook. It is a step of scripts/bench.sh.
//
//	go run ./bench/report -samples FILE -out DIR [-notebook FILE]
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"snakelab/internal/files"
)

func main() {
	samplesFile := flag.String("samples", "", "read the samples in `file`")
	out := flag.String("out", "", "write the README and the charts in `dir`")
	notebook := flag.String("notebook", "", "rewrite the figures block of this Markdown `file`, and copy the charts to its pictures")
	flag.Parse()
	if *samplesFile == "" || *out == "" || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*samplesFile, *out, *notebook); err != nil {
		fmt.Fprintln(os.Stderr, "report:", err)
		os.Exit(1)
	}
}

// run renders everything before it writes anything.
func run(samplesFile, out, notebook string) error {
	s, err := readSamples(samplesFile)
	if err != nil {
		return err
	}
	readme, err := render("readme", "", s)
	if err != nil {
		return err
	}
	written := map[string][]byte{filepath.Join(out, "README.md"): readme}
	for name, chart := range charts {
		if written[filepath.Join(out, name)], err = chart(s); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	if notebook != "" {
		if written[notebook], err = withFigures(notebook, s); err != nil {
			return err
		}
		for _, name := range notebookCharts {
			written[filepath.Join(picturesOf(notebook), name)] = written[filepath.Join(out, name)]
		}
	}

	for path, content := range written {
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), files.Write(path, content))
	}
	return err
}
