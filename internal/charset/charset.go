// Package charset reads text as Windows saves it. It stands apart from package files
// because core needs it, and core knows nothing of processes.
package charset

import (
	"bufio"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Reader returns r as UTF-8 with no byte order mark. UTF-16, which PowerShell and Notepad
// write, is known by its mark or by its zero bytes. Any other bytes pass unchanged.
func Reader(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	head, _ := buffered.Peek(2) // a read error comes again with the next read
	order := unicode.LittleEndian
	switch {
	case len(head) < 2:
		return buffered
	case string(head) == "\xef\xbb":
		return transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
	case string(head) == "\xff\xfe", string(head) == "\xfe\xff", head[0] != 0 && head[1] == 0:
	case head[0] == 0 && head[1] != 0:
		order = unicode.BigEndian
	default:
		return buffered
	}
	return transform.NewReader(buffered, unicode.UTF16(order, unicode.UseBOM).NewDecoder())
}
