package repl

import (
	"io"
	"io/fs"
	"sync"

	"snakelab/internal/charset"
)

// asText returns in as UTF-8, and still as a file if it is one. Telling the encoding
// waits for the first bytes, so that is put off until somebody reads.
func asText(in io.Reader) io.Reader {
	text := lazyReader(sync.OnceValue(func() io.Reader { return charset.Reader(in) }))
	if file, ok := in.(fs.File); ok {
		return textFile{file, text}
	}
	return text
}

type lazyReader func() io.Reader

func (r lazyReader) Read(p []byte) (int, error) { return r().Read(p) }

type textFile struct {
	fs.File
	text io.Reader
}

func (f textFile) Read(p []byte) (int, error) { return f.text.Read(p) }
