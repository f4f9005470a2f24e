package core

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"unicode/utf16"
)

// asUTF8 returns r without its byte order mark, and decoded if that is the mark of UTF-16.
func asUTF8(r io.Reader) io.Reader {
	in := bufio.NewReader(r)
	switch mark, _ := in.Peek(3); { // a read error comes again with the next read
	case bytes.HasPrefix(mark, []byte("\xff\xfe")):
		return asUTF8(&utf16Reader{in: in, order: binary.LittleEndian})
	case bytes.HasPrefix(mark, []byte("\xfe\xff")):
		return asUTF8(&utf16Reader{in: in, order: binary.BigEndian})
	case string(mark) == "\ufeff":
		_, _ = in.Discard(len(mark)) // they are buffered
	}
	return in
}

// A utf16Reader decodes a line at a time, so that it never parts a surrogate pair.
type utf16Reader struct {
	in    io.Reader
	order binary.ByteOrder
	line  bytes.Buffer
}

func (r *utf16Reader) Read(p []byte) (int, error) {
	var units []uint16
	for unit := uint16(0); r.line.Len() == 0 && unit != '\n' && len(units) <= maxGameBytes; units = append(units, unit) {
		if err := binary.Read(r.in, r.order, &unit); err != nil && units == nil {
			return 0, err
		} else if err != nil {
			break
		}
	}
	r.line.WriteString(string(utf16.Decode(units)))
	return r.line.Read(p)
}
