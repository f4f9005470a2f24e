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
	"time"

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
	cmd.Env = append(cmd.Environ(), m)
	return mark(m)
}

// dieWithParent has the system kill the command if this process is killed.
func dieWithParent(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }

// killStrays kills all that have the mark but one, or all if spared is 0. Nobody has the empty mark.
// It repeats until none is left, since each death hands over that stray's children.
func (m mark) killStrays(spared int) {
	for found := m != ""; found; {
		found = false
		for _, pid := range children(os.Getpid()) {
			if pid != spared && m.isOn(pid) && syscall.Kill(pid, syscall.SIGKILL) == nil {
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

func (f *family) usage() (memory int64, queued time.Duration) { return usage(f.pid) }

// usage returns the bytes that a process and its descendants have in use, and how long they have stood
// waiting for a processor: the longest wait of any of their threads, since those wait side by side.
func usage(pid int) (memory int64, queued time.Duration) {
	var reserved, pages int64
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	_, _ = fmt.Sscan(string(statm), &reserved, &pages) // a process that has ended uses none
	memory = pages * int64(os.Getpagesize())
	for _, stat := range readThreads(pid, "schedstat") {
		var ran, waited time.Duration
		_, _ = fmt.Sscan(stat, &ran, &waited) // likewise
		queued = max(queued, waited)
	}
	for _, child := range children(pid) {
		more, waited := usage(child)
		memory, queued = memory+more, max(queued, waited)
	}
	return memory, queued
}

func children(pid int) []int {
	var pids []int
	for field := range strings.FieldsSeq(strings.Join(readThreads(pid, "children"), " ")) {
		if child, err := strconv.Atoi(field); err == nil {
			pids = append(pids, child)
		}
	}
	return pids
}

// readThreads reads one file of each thread of a process, skipping threads that end meanwhile.
func readThreads(pid int, name string) []string {
	folder := fmt.Sprintf("/proc/%d/task", pid)
	threads, _ := os.ReadDir(folder)
	var texts []string
	for _, thread := range threads {
		if text, err := os.ReadFile(filepath.Join(folder, thread.Name(), name)); err == nil {
			texts = append(texts, string(text))
		}
	}
	return texts
}
