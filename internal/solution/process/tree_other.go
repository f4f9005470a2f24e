//go:build unix && !linux

package process

import (
	"os/exec"
	"time"
)

// Only Linux lets a process adopt the descendants that left the process group.
type mark struct{}

func markDescendants(*exec.Cmd) mark { return mark{} }

func (mark) killStrays() {}

// queued is unknown here.
func queued(int) time.Duration { return 0 }
