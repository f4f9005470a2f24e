package tty

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"time"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32          = windows.NewLazySystemDLL("kernel32.dll")
	peekConsoleInput  = kernel32.NewProc("PeekConsoleInputW")
	writeConsoleInput = kernel32.NewProc("WriteConsoleInputW")
)

// An event is an INPUT_RECORD, with the fields that it has when it is a key's.
type event struct {
	kind                     uint16
	down                     int32
	repeats, key, scan, char uint16
	modifiers                uint32
}

func (e event) isTyped() bool { return e.kind == windows.KEY_EVENT && e.down != 0 && e.char != 0 }

// obeysEscapes turns escape sequences on, since the classic console starts without
// them. They stay on: a shell sets its own mode when it takes the console back.
func obeysEscapes(screen *os.File) bool {
	_, err := addMode(screen, windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	return err == nil
}

// KeysAsEscapes has the console deliver keys as other terminals do, until restore
// is called. Otherwise it strips the marks around a paste.
func KeysAsEscapes(terminal *os.File) (restore func()) {
	before, err := addMode(terminal, windows.ENABLE_VIRTUAL_TERMINAL_INPUT)
	if err != nil {
		return func() {}
	}
	return func() { _ = windows.SetConsoleMode(windows.Handle(terminal.Fd()), before) } // fails only if the console is gone
}

func addMode(console *os.File, flags uint32) (before uint32, err error) {
	handle := windows.Handle(console.Fd())
	if err = windows.GetConsoleMode(handle, &before); err == nil && before&flags != flags {
		err = windows.SetConsoleMode(handle, before|flags)
	}
	return before, err
}

// HasKey reports whether a character is typed within PasteGap. Waiting on the console
// would not do, because it is also ready when a key is released or the window is clicked.
func HasKey(terminal *os.File) bool {
	for deadline := time.Now().Add(PasteGap); !holdsKey(terminal); time.Sleep(PasteGap / 5) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// holdsKey takes nothing from the console: the line editor follows Shift and Ctrl by their events.
func holdsKey(terminal *os.File) bool {
	for size := 16; ; size *= 4 {
		events := make([]event, size)
		var n uint32
		ok, _, _ := peekConsoleInput.Call(terminal.Fd(), uintptr(unsafe.Pointer(&events[0])), uintptr(size), uintptr(unsafe.Pointer(&n)))
		if ok == 0 || slices.ContainsFunc(events[:n], event.isTyped) {
			return true // the read will report an error
		}
		if int(n) < size {
			return false
		}
	}
}

// read lets the console edit a line. Nothing but Enter is sure to end that, so
// Enter is what it is sent when ctx ends.
func read(ctx context.Context, terminal *os.File) (string, error) {
	defer context.AfterFunc(ctx, func() { pressEnter(terminal) })()
	const ctrlD, ctrlZ = 4, 26
	var chars [4096]uint16
	var n uint32
	err := windows.ReadConsole(windows.Handle(terminal.Fd()), &chars[0], uint32(len(chars)), &n, nil)
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil && !errors.Is(err, windows.ERROR_OPERATION_ABORTED):
		return "", err
	case n > 0 && (chars[0] == ctrlD || chars[0] == ctrlZ):
		return "", io.EOF
	}
	// Ctrl-C ends the read with no text, before its signal comes. Package os would take that for the end of the input.
	return string(utf16.Decode(chars[:n])), nil
}

func pressEnter(terminal *os.File) {
	enter := event{kind: windows.KEY_EVENT, down: 1, repeats: 1, key: windows.VK_RETURN, char: '\r'}
	var n uint32
	_, _, _ = writeConsoleInput.Call(terminal.Fd(), uintptr(unsafe.Pointer(&enter)), 1, uintptr(unsafe.Pointer(&n))) // if the console is gone, so is the read
}

// Suspend does nothing: Windows has no job control.
func Suspend() {}
