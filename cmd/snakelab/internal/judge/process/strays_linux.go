package process

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"
)

// A mark is an entry in the environment that the descendants of one run inherit.
// It finds the strays, which left the process group as daemons do: this process
// adopts them when their parents die, and the mark tells them from its other children.
type mark string

var (
	runs atomic.Int64

	// If the system refuses, strays go to init, as they do on other systems.
	adoptOrphans = sync.OnceFunc(func() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) })
)

func markDescendants(cmd *exec.Cmd) mark {
	adoptOrphans()
	m := fmt.Sprintf("SNAKELAB_RUN=%d.%d", os.Getpid(), runs.Add(1))
	cmd.Env = append(cmd.Env, m)
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
	return mark(m)
}

// killStrays repeats until none is left, since each death hands over that stray's children.
func (m mark) killStrays() {
	for found := true; found; {
		found = false
		for _, pid := range children() {
			if m.isOn(pid) && syscall.Kill(pid, syscall.SIGKILL) == nil {
				reap(pid)
				found = true
			}
		}
	}
}

func (m mark) isOn(pid int) bool {
	environment, err := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid))
	return err == nil && bytes.Contains(environment, []byte(m+"\x00"))
}

// children lists the children of this process.
func children() []int {
	var pids []int
	threads, _ := filepath.Glob("/proc/self/task/*") // the pattern is well formed
	for _, thread := range threads {
		list, _ := os.ReadFile(thread + "/children") // a thread that has ended has none
		for field := range strings.FieldsSeq(string(list)) {
			if pid, err := strconv.Atoi(field); err == nil {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}
