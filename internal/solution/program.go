package solution

import (
	"context"
	"io"
	"os"
	"strings"
	"time"

	"snakelab/core/judge"
	"snakelab/internal/solution/process"
)

// maxMemory protects the machine. It is well above a judge's limit, which depends on the language.
const maxMemory = 1 << 30

// A program is ready to run until its workshop is closed.
type program struct {
	source  source
	recipe  recipe
	folder  string
	command process.Command
	names   *strings.Replacer // from the copy's name to the user's; nil for a command line
}

// entry is the program as the judge sees it.
func (p *program) entry() judge.Program {
	entry := judge.Program{Run: p.run, Native: p.source.language.native, Limit: p.source.language.limit}
	if p.recipe.inspect != nil {
		entry.Remarks = p.remarks
	}
	return entry
}

// run runs the program on one input, until its time limit. Runs may overlap.
func (p *program) run(ctx context.Context, input string, limit time.Duration) (judge.Result, error) {
	return p.runAs(ctx, p.command, input, limit)
}

func (p *program) runAs(ctx context.Context, command process.Command, input string, limit time.Duration) (judge.Result, error) {
	// A file, unlike a pipe, is all there at once, however the program reads it.
	file, err := os.CreateTemp(p.folder, "input-")
	if err != nil {
		return judge.Result{}, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if _, err := file.WriteString(input); err != nil {
		return judge.Result{}, err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return judge.Result{}, err
	}
	command.Memory = maxMemory
	result, err := command.Run(ctx, file, limit)
	if p.names != nil {
		result.Stderr = p.names.Replace(result.Stderr)
	}
	return result, err
}
