//go:build !js

// Package tty says what a terminal can do, and checks the command lines that are typed in one.
package tty

import (
	"cmp"
	"context"
	"io"
	"os"
	"time"

	"golang.org/x/term"

	"snakelab/internal/text"
)

// PasteGap tells pasted keys from typed ones, which come further apart.
const PasteGap = 50 * time.Millisecond

// Is reports whether an io.Reader or an io.Writer is a terminal.
func Is(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// IsScreen reports whether w is a terminal that can move its cursor. Ask it before
// writing any escape sequence: on Windows the question is what turns them on.
func IsScreen(w io.Writer) bool {
	return Is(w) && os.Getenv("TERM") != "dumb" && obeysEscapes(w.(*os.File))
}

// TakesColour reports whether w is a screen whose user has not turned colour off.
func TakesColour(w io.Writer) bool { return IsScreen(w) && os.Getenv("NO_COLOR") == "" }

// Size returns the columns and rows of w, or zeros if it is no screen or does not say.
func Size(w io.Writer) (width, height int) {
	if IsScreen(w) {
		width, height, _ = term.GetSize(int(w.(*os.File).Fd()))
	}
	return width, height
}

// ProseWidth returns the columns to wrap prose at.
func ProseWidth(w io.Writer) int {
	const widest = 100 // longer lines are hard to follow
	width, _ := Size(w)
	return min(cmp.Or(width, text.Page), widest)
}

// Language returns the language of the user's locale.
func Language() text.Language {
	return text.OfLocale(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")))
}

// Read returns the next text that is typed, as a rule one line with its ending. When
// ctx ends it leaves no read waiting, which would take keys from the next reader.
func Read(ctx context.Context, terminal *os.File) (string, error) {
	for ctx.Err() == nil {
		if HasKey(terminal) {
			return read(ctx, terminal)
		}
	}
	return "", ctx.Err()
}
