package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"snakelab/core/judge"
	"snakelab/internal/files"
	"snakelab/internal/solution"
	"snakelab/internal/tty"
)

// erase removes the line of progress, before anything else is written.
func (c *checker) erase() {
	if c.options.Progress != nil {
		c.options.Progress("")
	}
}

func (c *checker) class(ctx context.Context, out io.Writer, paths []string) error {
	class := solution.Class{Options: c.options, Out: out, JSON: c.json, CSV: c.csv}
	if c.html != "" {
		if err := os.MkdirAll(c.html, 0o777); err != nil {
			return err
		}
		class.WritePage = func(name, page string) error {
			return c.write(filepath.Join(c.html, name), "report", page, name == "index.html")
		}
	}
	if allPassed, err := class.Check(ctx, paths); err != nil || allPassed {
		return err
	}
	return errReported
}

// one prints the report on one solution, and writes the files that --save and --html ask for.
func (c *checker) one(ctx context.Context, out io.Writer, args []string, isCommand bool) (err error) {
	var report judge.Report
	if isCommand {
		report, err = solution.CheckCommand(ctx, args, c.options)
	} else {
		report, err = solution.CheckFile(ctx, args[0], c.options)
	}
	c.erase()
	if err != nil {
		return err
	}
	shown := report.Text(tty.TakesColour(out))
	if c.json {
		shown = report.JSON("")
	}
	if _, err := fmt.Fprintln(out, shown); err != nil {
		return err
	}
	switch {
	case c.json || c.save+c.html != "" || c.options.Progress == nil: // hints are for a terminal
	case report.Input != "":
		c.options.Tell("Add --save FILE to keep this input, or --html FILE for this report with pictures.")
	case report.Verdict == judge.Pass:
		c.options.Tell("Add --games N or --seed N to try more games.")
	}
	if c.save != "" && report.Input == "" {
		c.options.Tell("no game failed, so %s was not written", c.save)
	} else if c.save != "" {
		err = c.write(c.save, "game", report.Input, true)
	}
	if c.html != "" {
		err = errors.Join(err, c.write(c.html, "report", report.Page(), true))
	}
	if err != nil || report.Verdict == judge.Pass {
		return err
	}
	return errReported
}

func (c *checker) write(path, kind, content string, announce bool) error {
	notice, err := files.Output(path, kind, []byte(content))
	if notice != "" {
		c.options.Note(notice)
	}
	if err == nil && announce {
		c.options.Tell("wrote %s", path)
	}
	return err
}
