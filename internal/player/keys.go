package player

import (
	"context"
	"io"
	"unicode/utf8"
)

// A command is what a key asks for. Zero is a key that asks for nothing.
type command int

const (
	playOrPause command = iota + 1
	stepForward
	stepBack
	nextEvent
	previousEvent
	toStart
	toEnd
	faster
	slower
	zoom
	quit
)

// The Hangul letters are what the same keys type while Korean input is on.
var bindings = map[string]command{
	" ":  playOrPause,
	"[C": stepForward, "OC": stepForward, "l": stepForward, "ㅣ": stepForward,
	"[D": stepBack, "OD": stepBack, "h": stepBack, "ㅗ": stepBack,
	"[B": nextEvent, "OB": nextEvent, "n": nextEvent, "ㅜ": nextEvent,
	"[A": previousEvent, "OA": previousEvent, "p": previousEvent, "ㅔ": previousEvent,
	"[H": toStart, "OH": toStart, "[1~": toStart, "[7~": toStart, "g": toStart,
	"[F": toEnd, "OF": toEnd, "[4~": toEnd, "[8~": toEnd, "G": toEnd,
	"+": faster, "=": faster,
	"-": slower,
	"z": zoom, "ㅋ": zoom,
	"q": quit, "Q": quit, "ㅂ": quit, "\x03": quit, "\x04": quit,
}

// readCommands sends commands up to and including quit, which the end of the keys
// also means. It reads a byte at a time and none past quit, so that what is typed
// next goes to whoever has the terminal next.
func readCommands(ctx context.Context, keys io.Reader, commands chan<- command) {
	for {
		c := quit
		if key, err := readKey(keys); err == nil {
			c = bindings[key]
		}
		select {
		case commands <- c:
		case <-ctx.Done():
			return
		}
		if c == quit {
			return
		}
	}
}

// readKey returns a character, or an escape sequence without its escape.
func readKey(keys io.Reader) (string, error) {
	var (
		key      []byte
		escaped  bool
		sequence bool
		one      [1]byte
	)
	for {
		if _, err := io.ReadFull(keys, one[:]); err != nil {
			return "", err
		}
		b := one[0]
		key = append(key, b)
		switch {
		case b == 0x1b:
			key, escaped, sequence = nil, true, false
		case escaped && len(key) == 1 && (b == '[' || b == 'O'):
			sequence = true
		case sequence && b < ' ': // Ctrl-C works even in the middle of a sequence
			return string(one[:]), nil
		case sequence && b < '@': // a parameter
		case sequence || utf8.FullRune(key):
			return string(key), nil
		}
	}
}
