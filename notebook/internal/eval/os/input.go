package os

import (
	"io/fs"
	"strings"
	"sync"
)

// input is what a cell reads. It is asked for only when it is needed:
// all at once if its mode is that of a regular file, and otherwise piece by piece.
type input struct {
	ask  func() string
	mode fs.FileMode

	mu             sync.Mutex
	strings.Reader // the latest piece
	ended          bool
}

// read asks for the next piece if it has to, even if p is empty.
func (in *input) read(p []byte) (int, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.Len() == 0 && !in.ended {
		in.Reset(in.ask())
		in.ended = in.Len() == 0 || in.mode.IsRegular()
	}
	return in.Read(p)
}
