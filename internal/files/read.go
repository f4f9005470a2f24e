// Package files is the one way to read a user's text, and the one way to write a file.
package files

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"

	"snakelab/internal/charset"
)

// Read returns the bytes of a file, unless it has more than limit, which is a whole number of MiB.
func Read(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(data) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", path, limit>>20)
	}
	return data, err
}

// ReadText returns the [Text] of what [Read] returns.
func ReadText(path string, limit int) (string, error) {
	data, err := Read(path, limit)
	return Text(data), err
}

// Text undoes what Windows editors do: a byte order mark, UTF-16, or CP949. Line ends are left alone.
func Text(data []byte) string {
	// Neither decoder fails: each puts U+FFFD for what it cannot read.
	text, _ := io.ReadAll(charset.Reader(bytes.NewReader(data)))
	if !utf8.Valid(text) {
		text, _ = korean.EUCKR.NewDecoder().Bytes(text)
	}
	return string(text)
}
