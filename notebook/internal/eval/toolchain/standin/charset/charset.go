// Package charset stands in for snakelab/internal/charset where x/text cannot be had.
// A test holds the two to the same results.
package charset

import (
	"bufio"
	"encoding/binary"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Reader returns r as UTF-8 with no byte order mark.
func Reader(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	head, _ := buffered.Peek(2) // a read error comes again with the next read
	var order binary.ByteOrder
	switch {
	case len(head) < 2:
		return buffered
	case string(head) == "\xff\xfe", head[0] != 0 && head[1] == 0:
		order = binary.LittleEndian
	case string(head) == "\xfe\xff", head[0] == 0 && head[1] != 0:
		order = binary.BigEndian
	}
	if order != nil {
		buffered = bufio.NewReader(decode(buffered, order))
	}
	if head, _ = buffered.Peek(2); string(head) == mark[:2] {
		if head, _ = buffered.Peek(len(mark)); string(head) == mark {
			_, _ = buffered.Discard(len(mark)) // it has just been seen
		}
	}
	return buffered
}

const mark = "\uFEFF"

func decode(r io.Reader, order binary.ByteOrder) io.Reader {
	data, err := io.ReadAll(r)
	if err != nil {
		failed, w := io.Pipe()
		w.CloseWithError(err)
		return failed
	}
	units := make([]uint16, (len(data)+1)/2)
	for i := range units {
		if units[i] = utf8.RuneError; 2*i+1 < len(data) {
			units[i] = order.Uint16(data[2*i:])
		}
	}
	return strings.NewReader(string(utf16.Decode(units)))
}
