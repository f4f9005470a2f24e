// Package player replays a game in a terminal.
package player

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"snakelab/core"
	"snakelab/internal/text"
	"snakelab/internal/tty"
)

// Replay lets the user step through a game, or two side by side, until they quit or ctx is done.
// It reads keys from the process's terminal, not from standard input, which may have held
// the game. If out is no terminal, it prints the board at each event instead.
func Replay(ctx context.Context, out io.Writer, lang text.Language, games ...core.Scenario) error {
	for _, game := range games {
		if _, err := game.Steps(); err != nil {
			return err
		}
	}
	p := newPlayer(lang, games...)
	if tty.IsScreen(out) {
		if keys, err := tty.OpenKeyboard(); err == nil {
			defer keys.Close()
			return p.play(ctx, keys, out)
		}
	}
	return p.printEvents(ctx, out)
}

// mostBoards bounds printEvents. It is above the 202 boards of the busiest game
// within the problem's limits.
const mostBoards = 250

// printEvents prints the board at the start and after each second with an event.
func (p *player) printEvents(ctx context.Context, out io.Writer) error {
	if len(p.stops) > mostBoards {
		return text.Errorf("the game has events in %d seconds, and without a terminal at most %d boards are printed",
			len(p.stops)-1, mostBoards)
	}
	var boards []string
	for _, second := range p.stops {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		p.seek(second)
		lines := p.sideBySide(text.Page, func(g *gameView) []string { return g.frame.BoardIn(p.lang) })
		boards = append(boards, strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n"))
	}
	_, err := fmt.Fprintln(out, strings.Join(boards, "\n\n"))
	return err
}

// The player has a screen of its own, with no cursor, and gives the old one back.
const (
	enterScreen = "\x1b[?1049h\x1b[?25l"
	leaveScreen = "\x1b[?25h\x1b[?1049l"

	home, clearLine, clearBelow = "\x1b[H", "\x1b[K", "\x1b[J"
)

// play goes round once for each key, and each time that none comes. It measures
// the terminal every time, since not all systems have a signal for a new size.
func (p *player) play(ctx context.Context, keys *tty.Keyboard, out io.Writer) error {
	fmt.Fprint(out, enterScreen)
	defer fmt.Fprint(out, leaveScreen)
	p.colour = tty.TakesColour(out)
	var shown string
	var shownSize [2]int
	for ctx.Err() == nil {
		began := time.Now()
		width, height := tty.Size(out)
		// The last column stays free, or clearing the rest of a line would clear its last character.
		lines := p.screen(cmp.Or(width, text.Page)-1, cmp.Or(height, 24))
		if screen := strings.Join(lines, clearLine+"\r\n"); screen != shown || shownSize != [2]int{width, height} {
			shown, shownSize = screen, [2]int{width, height}
			if _, err := io.WriteString(out, home+screen+clearBelow); err != nil { // one write does not flicker
				return err
			}
		}
		pressed := keys.HasKey()
		p.advance(time.Since(began))
		if pressed && !p.press(keys.Key()) {
			return nil
		}
	}
	return context.Cause(ctx)
}
