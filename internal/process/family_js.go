package process

import (
	"errors"
	"os"
	"os/exec"
	"time"
)

// A browser has no processes, so no family ever starts.
type family struct{}

func startFamily(*exec.Cmd) (*family, error) { return nil, errors.ErrUnsupported }

func (*family) kill()                             {}
func (*family) release()                          {}
func (*family) usage() (int64, time.Duration)     { return 0, 0 }
func (*family) peakMemory(*os.ProcessState) int64 { return 0 }

// GrowStack has no child to grow a stack for.
func GrowStack(int64) int64 { return 0 }
