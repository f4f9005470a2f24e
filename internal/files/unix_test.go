//go:build unix

package files

import (
	"io/fs"
	"os"
	"os/exec"
	"syscall"
	"testing"
)

func TestModes(t *testing.T) {
	inFolder(t)
	defer syscall.Umask(syscall.Umask(0o027))
	for name, mode := range map[string]fs.FileMode{"private": 0o600, "shared": 0o775, "new": 0o640} {
		if name != "new" {
			must(t, os.WriteFile(name, []byte("old"), 0))
			must(t, os.Chmod(name, mode))
		}
		must(t, Write(name, []byte("data")))
		if info, err := os.Stat(name); err != nil || info.Mode() != mode {
			t.Errorf("%s: %v, %v; want %v", name, info.Mode(), err, mode)
		}
	}
}

func TestLinksAreFollowed(t *testing.T) {
	inFolder(t)
	must(t, os.Symlink("target", "link"))
	if !Same("link", "target") {
		t.Error("a link to nothing is not its target")
	}
	must(t, Write("link", []byte("first")))
	notice, err := Output("link", "svg", []byte("second"))
	if err != nil || notice != "kept the earlier link as target.bak" {
		t.Errorf("got %q, %v", notice, err)
	}
	wantFiles(t, map[string]string{"link": "second", "target": "second", "target.bak": "first"})
}

// inChild runs the present test again in a process of its own, where it is told so.
func inChild(t *testing.T) (child *exec.Cmd, isChild bool) {
	self, err := os.Executable()
	must(t, err)
	child = exec.Command(self, "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "FILES_TEST_CHILD=1")
	return child, os.Getenv("FILES_TEST_CHILD") != ""
}

func TestStdoutIsAddedTo(t *testing.T) {
	child, isChild := inChild(t)
	if isChild {
		_, err := Output("/dev/stdout", "svg", []byte("picture"))
		must(t, err)
		syscall.Exit(0)
	}
	inFolder(t)
	log, err := os.Create("log")
	must(t, err)
	defer log.Close()
	_, err = log.WriteString("earlier, ")
	must(t, err)
	child.Stdout = log
	must(t, child.Run())
	wantFiles(t, map[string]string{"log": "earlier, picture"})
}

func TestASignalLeavesNoTemporaryFile(t *testing.T) {
	child, isChild := inChild(t)
	if isChild {
		_, err := write("f", []byte("new"), func() bool {
			must(t, exec.Command("/bin/sh", "-c", "kill -TERM $PPID").Run())
			return false
		})
		must(t, err)
		select {}
	}
	inFolder(t)
	must(t, Write("f", []byte("old")))
	if err := child.Run(); child.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGTERM {
		t.Errorf("the process ended with %v", err)
	}
	wantFiles(t, map[string]string{"f": "new"})
}
