//go:build !unix

package files

// holdSignals does nothing where a process cannot send itself a signal again.
func holdSignals() (release func()) { return func() {} }
