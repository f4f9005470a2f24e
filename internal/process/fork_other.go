//go:build !linux

package process

import "os/exec"

// A Forker saves an interpreter's start on Linux. Here each run starts the command afresh.
type Forker struct{}

func (*Forker) launch(p *Process, cmd *exec.Cmd) error { return execute(p, cmd) }

// Close has nothing to end.
func (*Forker) Close() {}

// dieWithParent is for Linux alone. On Windows the job sees to it.
func dieWithParent(*exec.Cmd) {}
