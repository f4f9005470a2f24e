package process

import (
	"os"
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A family is a program with its descendants: here, a job object.
type family struct {
	leader *os.Process
	job    windows.Handle
}

func start(cmd *exec.Cmd) (family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return family{}, err
	}
	// In a group of its own, the program does not take the user's Ctrl-C for a crash.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		windows.Close(job)
		return family{}, err
	}
	// A quick program may be gone before it can join the job.
	_ = cmd.Process.WithHandle(func(handle uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(handle))
	})
	return family{cmd.Process, job}, nil
}

// kill stops the family. Its calls fail only if nobody is left to stop.
func (f family) kill() {
	_ = windows.TerminateJobObject(f.job, 1)
	_ = f.leader.Kill()
}

// bury clears up after kill, once the leader has been waited for.
func (f family) bury() { windows.Close(f.job) }

// memory is the most bytes that the family has had in use.
func (f family) memory() int64 {
	var job windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	_ = windows.QueryInformationJobObject(f.job, windows.JobObjectExtendedLimitInformation, // a failure leaves it at 0
		uintptr(unsafe.Pointer(&job)), uint32(unsafe.Sizeof(job)), nil)
	return int64(job.PeakJobMemoryUsed)
}

// queued is unknown here.
func queued(int) time.Duration { return 0 }
