package kernel

import "golang.org/x/sys/windows"

// hasEnded takes an inherited handle, which is what Jupyter passes on Windows.
func hasEnded(handle int) bool {
	event, err := windows.WaitForSingleObject(windows.Handle(handle), 0)
	return err == nil && event == windows.WAIT_OBJECT_0
}
