package bench

import (
	"sync"
	"syscall"
	"time"
	"unsafe"
)

var (
	kernel32  = syscall.NewLazyDLL("kernel32.dll")
	counter   = kernel32.NewProc("QueryPerformanceCounter")
	frequency = sync.OnceValue(func() float64 { return query(kernel32.NewProc("QueryPerformanceFrequency")) })
)

// now reads the performance counter, since time.Now moves in steps of up to 16 ms here.
func now() time.Duration { return time.Duration(query(counter) / frequency() * 1e9) }

// query's result is on the stack, since an allocation would be counted against the entrant.
func query(proc *syscall.LazyProc) float64 {
	var n int64
	_, _, _ = syscall.SyscallN(proc.Addr(), uintptr(unsafe.Pointer(&n))) // neither can fail since Windows XP
	return float64(n)
}
