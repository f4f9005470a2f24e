package toolchain

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"snakelab/internal/charset"
	"snakelab/notebook/internal/eval/toolchain/guest"
	standin "snakelab/notebook/internal/eval/toolchain/standin/charset"
)

func TestTheStandInReadsAsCharsetDoes(t *testing.T) {
	inputs := []string{"", "6", "\xef\xbb", "\xff\xfe6", "\xff\xfe\x00\xd8x\x00", "\xb9\xec 6", "\x00\x006"}
	for _, text := range []string{"6 0\r\n1 3 D", "뱀 🐍 6", "\uFEFF6 뱀"} {
		inputs = append(inputs, text)
		for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
			encoded, err := unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().String(text)
			if err != nil {
				t.Fatal(err)
			}
			inputs = append(inputs, encoded)
		}
	}
	for _, input := range inputs {
		want, _ := io.ReadAll(charset.Reader(strings.NewReader(input)))
		if got, err := io.ReadAll(standin.Reader(strings.NewReader(input))); err != nil || string(got) != string(want) {
			t.Errorf("%q: got %q and %v, want %q", input, got, err, want)
		}
	}
}

func TestMessagesAndCharactersArriveWhole(t *testing.T) {
	message := guest.Mark + "{}\n"
	stream := "뱀\x00snake" + message + message + "끝"
	for _, r := range []io.Reader{strings.NewReader(stream), iotest.OneByteReader(strings.NewReader(stream))} {
		scanner := bufio.NewScanner(r)
		scanner.Split(splitMessages)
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
