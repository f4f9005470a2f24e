package tty

import (
	"context"
	"os"
)

// Await need not wait: on Windows, Ctrl-C itself ends a read of the console.
func Await(context.Context, *os.File) {}

// HasKey reports false, since a console is also ready for events that bring no key.
func HasKey(*os.File) bool { return false }

// Suspend does nothing: Windows has no job control.
func Suspend() {}
