package eval

import (
	"io"
	"io/fs"

	"snakelab/notebook/internal/eval/ipc"
)

// largestWholeInput is the size up to which cells see a regular file as one. A larger one comes as a pipe would.
const largestWholeInput = 64 << 20

// input describes a cell's standard input, and returns the function that fetches its next piece, or "" at its end.
func (r *run) input(p *workerLink) (ipc.Stdin, func() string) {
	continued := p.lastReader == r
	p.lastReader = nil
	switch {
	case r.stdin != nil:
		text := *r.stdin
		return ipc.Stdin{}, func() string { return text }
	case r.io.Stdin != nil:
		p.lastReader = r
		mode := modeOf(r.io.Stdin)
		return ipc.Stdin{Mode: mode, Continued: continued}, func() string { return nextPiece(r.io.Stdin, mode) }
	}
	return ipc.Stdin{Mode: fs.ModeDevice | fs.ModeCharDevice}, func() string {
		if r.io.ReadLine != nil {
			if line, err := r.io.ReadLine(); err == nil || line != "" {
				return line + "\n"
			}
		}
		return ""
	}
}

func modeOf(stdin io.Reader) fs.FileMode {
	if file, ok := stdin.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() <= largestWholeInput {
			return info.Mode().Type()
		}
	}
	return fs.ModeNamedPipe
}

// nextPiece takes an error for the end of the input.
func nextPiece(stdin io.Reader, mode fs.FileMode) string {
	if mode.IsRegular() {
		whole, _ := io.ReadAll(stdin)
		return string(whole)
	}
	piece := make([]byte, 64<<10)
	n, _ := io.ReadAtLeast(stdin, piece, 1)
	return string(piece[:n])
}
