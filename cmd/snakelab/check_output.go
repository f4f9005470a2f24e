package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"snakelab/core/judge"
	"snakelab/internal/files"
	"snakelab/internal/solution"
	"snakelab/internal/tty"
)

func (c *checker) showProgress(stderr io.Writer) {
	if tty.IsScreen(stderr) {
		const clearLine = "\r\x1b[K"
		c.erase = func() { fmt.Fprint(stderr, clearLine) }
		c.options.Progress = func(line string) { fmt.Fprint(stderr, clearLine+line) }
	}
}

func (c *checker) class(ctx context.Context, out io.Writer, paths []string) error {
	class, err := solution.Gather(paths)
	if err != nil {
		return err
	}
	sheet := solution.NewSheet(out, class, c.options)
	if c.json {
		sheet.Format = solution.JSON
	} else if c.csv {
		sheet.Format = solution.CSV
	}
	if err := class.Check(ctx, c.options, func(row solution.Row) error { c.erase(); return sheet.Add(row) }); err != nil {
		return err
	}
	if allPassed, err := sheet.End(); err != nil || allPassed {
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
	if c.erase(); err != nil {
		return err
	}
	text := report.Text(tty.TakesColour(out))
	if c.json {
		text = report.JSON("")
	} else if report.Input != "" && c.save+c.html == "" {
		text += "\n\n" + c.options.Say(
			"Add --save FILE to keep this input, or --html FILE for this report with pictures.",
			"이 입력을 저장하려면 --save FILE, 그림이 있는 보고서를 보려면 --html FILE 옵션을 붙이세요.")
	}
	if _, err := fmt.Fprintln(out, text); err != nil {
		return err
	}
	if c.save != "" && report.Input == "" {
		c.options.Note("no game failed, so " + c.save + " was not written")
	} else if c.save != "" {
		err = c.write(c.save, "game", report.Input)
	}
	if c.html != "" {
		err = errors.Join(err, c.write(c.html, "report", report.Page()))
	}
	if err != nil || report.Verdict == judge.Pass {
		return err
	}
	return errReported
}

func (c *checker) write(path, kind, text string) error {
	notice, err := files.Output(path, kind, []byte(text))
	if notice != "" {
		c.options.Note(notice)
	}
	if err == nil {
		c.options.Note("wrote " + path)
	}
	return err
}
