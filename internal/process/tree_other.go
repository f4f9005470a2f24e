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

func dieWithParent(*exec.Cmd) {}

// queued is unknown here.
func queued(int) time.Duration { return 0 }

// memory is how many bytes the family has in use. Without cgo, only ps can tell.
func (f *family) memory() (total int64) {
	list, _ := exec.Command("/bin/ps", "-A", "-o", "pgid=", "-o", "rss=").Output() // a failure counts none
	for line := range strings.Lines(string(list)) {
		var group, kibibytes int64
		if _, err := fmt.Sscan(line, &group, &kibibytes); err == nil && group == int64(f.leader.Pid) {
			total += kibibytes << 10
		}
	}
	return total
}
