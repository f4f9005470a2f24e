//go:build !linux

package process

import (
	"context"
	"os"
	"os/exec"
)

// A Forker saves an interpreter's start on Linux. Here each run starts the command afresh.
type Forker struct{ Command func() *exec.Cmd }

// Run is [Limits.Run] for the forker's command. Runs may overlap.
func (f *Forker) Run(ctx context.Context, l Limits, stdin *os.File) (Result, error) {
	cmd := f.Command()
	cmd.Stdin = stdin
	return l.Run(ctx, cmd)
}

// Close has nothing to end.
func (f *Forker) Close() {}
