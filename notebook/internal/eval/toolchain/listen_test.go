package toolchain

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

func TestMessagesAndCharactersArriveWhole(t *testing.T) {
	message := replyMark + "{}\n"
	stream := "뱀\x00snake" + message + message + "끝"
	for _, r := range []io.Reader{strings.NewReader(stream), iotest.OneByteReader(strings.NewReader(stream))} {
		scanner := bufio.NewScanner(r)
		scanner.Split(splitReplies)
		var pieces []string
		for scanner.Scan() {
			pieces = append(pieces, scanner.Text())
		}
		first := slices.Index(pieces, message)
		if strings.Join(pieces, "") != stream || first < 0 || pieces[first+1] != message ||
			slices.ContainsFunc(pieces, func(piece string) bool { return !utf8.ValidString(piece) }) {
			t.Errorf("got %q", pieces)
		}
	}
}
