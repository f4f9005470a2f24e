package repl

import (
	"context"
	"os"
)

// awaitInput need not wait: on Windows, Ctrl-C itself ends a read of the console.
func awaitInput(context.Context, *os.File) {}
