// Package files is the one way to read a user's text, and the one way to write a file.
package files

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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
	text := Text(data)
	if err == nil && strings.ContainsRune(text, 0) {
		return "", fmt.Errorf("%s has zero bytes, as UTF-16 without a byte order mark does: save it as UTF-8", path)
	}
	return text, err
}

// Text undoes what Windows editors do: a byte order mark, UTF-16, or CP949. Line ends are left alone.
func Text(data []byte) string {
	// Neither decoder fails: each puts U+FFFD for what it cannot read.
	text, _ := io.ReadAll(Reader(bytes.NewReader(data)))
	if !utf8.Valid(text) {
		text, _ = korean.EUCKR.NewDecoder().Bytes(text)
	}
	return string(text)
}

// Reader returns r as UTF-8 with no byte order mark. A mark says that r is UTF-16, as PowerShell
// and Notepad write it. Without one, the bytes pass unchanged.
func Reader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}
