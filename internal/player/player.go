// Package player replays a game in a terminal.
package player

import (
	"bufio"
	"context"
	"errors"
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
	r := newPlayback(lang, games...)
	t, err := openTerminal(out)
	if errors.Is(err, errNoTerminal) {
		return printEvents(ctx, r, out)
	}
	if err != nil {
		return err
	}
	defer t.close()
	return play(ctx, r, t)
}

// mostBoards bounds printEvents. It is above the 202 boards of the busiest game
// within the problem's limits.
const mostBoards = 250

// printEvents prints the board at the start and after each second with an event.
func printEvents(ctx context.Context, r *playback, out io.Writer) error {
	if len(r.stops) > mostBoards {
		return text.Errorf("the game has events in %d seconds, and without a terminal at most %d boards are printed",
			len(r.stops)-1, mostBoards)
	}
	w := bufio.NewWriter(out)
	for i, second := range r.stops {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if i > 0 {
			fmt.Fprintln(w)
		}
		r.seek(second)
		fmt.Fprintln(w, strings.Join(r.plainLines(), "\n"))
	}
	return w.Flush()
}

func (r *playback) plainLines() []string {
	a := r.games[0]
	if len(r.games) == 1 {
		return slices.Concat([]string{a.frame.CaptionIn(r.lang)}, slices.DeleteFunc([]string{a.events[r.second]}, isEmpty), a.frame.BoardIn(r.lang))
	}
	const half = (text.Page - pairGap) / 2
	left, right := append(r.words(0, half), a.frame.BoardIn(r.lang)...), append(r.words(1, half), r.games[1].frame.BoardIn(r.lang)...)
	return slices.DeleteFunc(append([]string{r.comparison()}, beside(left, right, half)...), isEmpty)
}

func isEmpty(line string) bool { return line == "" }

// tick is how often the game moves on and the terminal is measured. Measuring
// finds a new size on every system, and not all have a signal for it.
const tick = 40 * time.Millisecond

func play(ctx context.Context, r *playback, t *terminal) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	keys := make(chan string)
	go readKeys(ctx, t.keys, keys)
	ticker := time.NewTicker(tick)
	defer ticker.Stop()

	s := screen{colour: tty.TakesColour(t.out)}
	for {
		s.width, s.height = t.measure()
		if err := t.show(s.lines(r)); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-ticker.C:
			r.advance(tick)
		case key, more := <-keys:
			if !more {
				return nil
			}
			r.handleKey(key)
		}
	}
}
