// Package exec stands in for the commands of the real package os/exec in cells, whose files are not the real ones.
// It has the real one's name so that %T prints what it should.
//
//nolint:revive // the names here are documented in the real package
package exec

import (
	"context"
	"io"
	"os/exec"

	cellos "snakelab/notebook/internal/eval/os"
)

// A Cmd is the real one, except that it takes and gives a cell's files.
// yaegi lets a composite literal name the promoted fields.
type Cmd struct{ exec.Cmd }

func Command(name string, arg ...string) *Cmd { return &Cmd{Cmd: *exec.Command(name, arg...)} }

func CommandContext(ctx context.Context, name string, arg ...string) *Cmd {
	c := &Cmd{Cmd: *exec.CommandContext(ctx, name, arg...)}
	c.Cancel = func() error { return c.Process.Kill() } // the real one is bound to the Cmd that was copied
	return c
}

func (c *Cmd) Start() error                       { return c.withRealFiles(c.Cmd.Start) }
func (c *Cmd) Output() ([]byte, error)            { return c.output(c.Cmd.Output) }
func (c *Cmd) CombinedOutput() ([]byte, error)    { return c.output(c.Cmd.CombinedOutput) }
func (c *Cmd) Run() error                         { return c.withRealFiles(c.Cmd.Run) }
func (c *Cmd) StdinPipe() (io.WriteCloser, error) { return cellos.Own(c.Cmd.StdinPipe()) }
func (c *Cmd) StdoutPipe() (io.ReadCloser, error) { return cellos.Own(c.Cmd.StdoutPipe()) }
func (c *Cmd) StderrPipe() (io.ReadCloser, error) { return cellos.Own(c.Cmd.StderrPipe()) }

func (c *Cmd) output(run func() ([]byte, error)) (text []byte, err error) {
	err = c.withRealFiles(func() error {
		text, err = run()
		return err
	})
	return text, err
}

// withRealFiles lets the child have the files themselves. Any other reader or writer is copied through a pipe.
func (c *Cmd) withRealFiles(start func() error) error {
	defer cellos.Unwrap(&c.Stdin)()
	defer cellos.Unwrap(&c.Stdout)()
	defer cellos.Unwrap(&c.Stderr)()
	return start()
}
