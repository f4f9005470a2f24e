package tty

import (
	"os"
	"testing"

	"golang.org/x/sys/windows"
)

func TestConsoleModes(t *testing.T) {
	if !Is(os.Stdin) || !Is(os.Stdout) {
		t.Skip("needs a console")
	}
	has := func(console *os.File, flag uint32) bool {
		mode, err := addMode(console, 0)
		if err != nil {
			t.Fatal(err)
		}
		return mode&flag != 0
	}
	const classic = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_WRAP_AT_EOL_OUTPUT
	if err := windows.SetConsoleMode(windows.Stdout, classic); err != nil {
		t.Fatal(err)
	}
	if !IsScreen(os.Stdout) || !has(os.Stdout, windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) {
		t.Error("escape sequences were not turned on")
	}
	restore := KeysAsEscapes(os.Stdin)
	if !has(os.Stdin, windows.ENABLE_VIRTUAL_TERMINAL_INPUT) {
		t.Error("the console would strip the marks of a paste")
	}
	if restore(); has(os.Stdin, windows.ENABLE_VIRTUAL_TERMINAL_INPUT) {
		t.Error("the console's mode was not restored")
	}
}
