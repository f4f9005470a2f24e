package main

import (
	"io"
	"os"

	"golang.org/x/term"
)

func obeysEscapes(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func takesColour(w io.Writer) bool { return obeysEscapes(w) && os.Getenv("NO_COLOR") == "" }
