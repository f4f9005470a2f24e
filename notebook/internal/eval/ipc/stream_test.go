package ipc

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

func TestRepliesAndCharactersArriveWholeAndInOrder(t *testing.T) {
	const mark = "\x00snakelab"
	var sent bytes.Buffer
	w := NewWriter(&sent, mark)
	w.Print(Stdout, []byte("뱀\x00snake"))
	w.Send(Reply{WantInput: 1})
	w.Send(Reply{Output: &Output{Kind: Result, Text: mark}})
	w.Print(Stderr, []byte("끝"))
	w.Print(Stdout, []byte("끝\x00"))
	w.Send(Reply{WantInput: 2})
	stream := sent.String() + "last\x00"
	for _, r := range []io.Reader{strings.NewReader(stream), iotest.OneByteReader(strings.NewReader(stream))} {
		var got string
		for reply := range Replies(r, mark) {
			switch o := reply.Output; {
			case o == nil:
				got += fmt.Sprint(reply.WantInput)
			case !utf8.ValidString(o.Text):
				t.Errorf("a character was split: %q", o.Text)
			case o.Kind == Stdout:
				got += o.Text
			default:
				got += "[" + o.Text + "]"
			}
		}
		if want := "뱀\x00snake1[" + mark + "][끝]끝\x002last\x00"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
