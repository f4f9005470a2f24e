//go:build unix && !linux

package process

import (
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// Only Linux lets a process adopt the descendants that left the process group.
type mark struct{}

func markDescendants(*exec.Cmd) mark { return mark{} }

func (mark) killStrays(int) {}

// usage returns the bytes that the family has in use, which without cgo only ps can tell. It knows of no waiting for a processor.
func (f *family) usage() (memory int64, queued time.Duration) {
	list, _ := exec.Command("/bin/ps", "-A", "-o", "pgid=", "-o", "rss=").Output() // a failure counts none
	for line := range strings.Lines(string(list)) {
		var group, kibibytes int64
		if _, err := fmt.Sscan(line, &group, &kibibytes); err == nil && group == int64(f.pid) {
			memory += kibibytes << 10
		}
	}
	return memory, 0
}
