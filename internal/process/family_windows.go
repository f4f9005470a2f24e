package process

import (
	"os"
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A family is a program with its descendants: here, a job object, which ends them when this process ends.
type family struct {
	leader      *os.Process
	job, handle windows.Handle // the handle is the leader's, and outlasts its exit
}

func startFamily(cmd *exec.Cmd) (*family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
		err = cmd.Start()
	}
	if err != nil {
		windows.Close(job)
		return nil, err
	}
	// These fail if a quick program is gone already.
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_QUERY_INFORMATION
	handle, _ := windows.OpenProcess(access, false, uint32(cmd.Process.Pid))
	_ = windows.AssignProcessToJobObject(job, handle)
	return &family{cmd.Process, job, handle}, nil
}

// kill stops the family. Its calls fail only if nobody is left to stop.
func (f *family) kill() {
	_ = windows.TerminateJobObject(f.job, 1)
	_ = f.leader.Kill()
}

// release clears up after kill, once the leader has been waited for.
func (f *family) release() {
	windows.Close(f.job)
	windows.Close(f.handle)
}

// vmCounters is Windows' VM_COUNTERS.
type vmCounters struct {
	_              [3]uintptr
	peakWorkingSet uintptr
	_              [6]uintptr
	peakCommitted  uintptr
}

// peakMemory is the most bytes that the family has had in use. The job counts pages that were never touched,
// such as most of a large global array, so the leader's share is replaced by its working set.
func (f *family) peakMemory(*os.ProcessState) int64 {
	var job windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	var leader vmCounters
	// A failure leaves zeros.
	_ = windows.QueryInformationJobObject(f.job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&job)), uint32(unsafe.Sizeof(job)), nil)
	_ = windows.NtQueryInformationProcess(f.handle, windows.ProcessVmCounters, unsafe.Pointer(&leader), uint32(unsafe.Sizeof(leader)), nil)
	return int64(leader.peakWorkingSet) + max(0, int64(job.PeakJobMemoryUsed)-int64(leader.peakCommitted))
}

// usage knows of no waiting for a processor here.
func (f *family) usage() (memory int64, queued time.Duration) { return f.peakMemory(nil), 0 }

// KillOwnGroup ends this process, which [Start] started. Its descendants end with its parent's job.
func KillOwnGroup() { os.Exit(0) }

// GrowStack can do nothing here, where each program sets its own stack. It returns the size of Node's.
func GrowStack(want int64) int64 { return min(want, 8<<20) }
