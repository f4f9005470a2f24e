// Package player replays a game in a terminal.
package player

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"snakelab/core"
	"snakelab/internal/tty"
)

// Replay lets the user step through s until they quit or ctx is done. It reads
// keys from the process's terminal, not from standard input, which may have held
// the game. If out is no terminal, it prints the board at each event instead.
func Replay(ctx context.Context, s core.Scenario, out io.Writer) error {
	if _, err := s.Steps(); err != nil {
		return err
	}
	t, err := openTerminal(out)
	if errors.Is(err, errNoTerminal) {
		return printEvents(ctx, s, out)
	}
	if err != nil {
		return err
	}
	defer t.close()
	return play(ctx, newReel(s), t)
}

// mostBoards bounds printEvents. It is above the 202 boards of the busiest game
// within the problem's limits.
const mostBoards = 250

// printEvents prints the board at the start and after each second with an event.
func printEvents(ctx context.Context, s core.Scenario, out io.Writer) error {
	r := newReel(s)
	if len(r.stops) > mostBoards {
		return fmt.Errorf("the game has events in %d seconds, and without a terminal at most %d boards are printed",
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
		f := s.At(second)
		caption := f.Caption()
		if news := r.news[second]; news != "" {
			caption += "\n" + news
		}
		fmt.Fprintf(w, "%s\n%s\n", caption, strings.Join(f.Board(), "\n"))
	}
	return w.Flush()
}

// tick is how often the game moves on and the terminal is measured. Measuring
// finds a new size on every system, and not all have a signal for it.
const tick = 40 * time.Millisecond

func play(ctx context.Context, r *reel, t *terminal) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	commands := make(chan command)
	go readCommands(ctx, t.keys, commands)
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
		case c := <-commands:
			if c == quit {
				return nil
			}
			r.obey(c)
		}
	}
}
