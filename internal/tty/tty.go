// Package tty says what a terminal can do.
package tty

import (
	"io"
	"os"
	"time"

	"golang.org/x/term"
)

// PasteGap tells pasted keys from typed ones, which come further apart.
const PasteGap = 50 * time.Millisecond

// Is reports whether an io.Reader or an io.Writer is a terminal.
func Is(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// IsScreen reports whether w is a terminal that can move its cursor.
func IsScreen(w io.Writer) bool { return Is(w) && os.Getenv("TERM") != "dumb" }

// TakesColour reports whether w is a screen whose user has not turned colour off.
func TakesColour(w io.Writer) bool { return IsScreen(w) && os.Getenv("NO_COLOR") == "" }
