package player

import (
	"os"

	"golang.org/x/sys/windows"
	"golang.org/x/term"
)

const keyboard = "CONIN$"

// makeRaw also asks the console to obey escape sequences, which an old one cannot.
func makeRaw(keys, out *os.File) (restore func(), err error) {
	console := windows.Handle(out.Fd())
	var mode uint32
	if err := windows.GetConsoleMode(console, &mode); err != nil {
		return nil, errNoTerminal
	}
	if err := windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING); err != nil {
		return nil, errNoTerminal
	}
	cooked, err := term.MakeRaw(int(keys.Fd()))
	if err != nil {
		_ = windows.SetConsoleMode(console, mode)
		return nil, err
	}
	return func() { // these fail only if the console is gone
		_ = term.Restore(int(keys.Fd()), cooked)
		_ = windows.SetConsoleMode(console, mode)
	}, nil
}
