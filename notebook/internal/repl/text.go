package repl

import (
	"io"
	"io/fs"

	"snakelab/internal/files"
)

// asText returns in as UTF-8, and still as a file if it is one.
func asText(in io.Reader) io.Reader {
	if file, ok := in.(fs.File); ok {
		return textFile{file, files.Reader(in)}
	}
	return files.Reader(in)
}

type textFile struct {
	fs.File
	text io.Reader
}

func (f textFile) Read(p []byte) (int, error) { return f.text.Read(p) }
