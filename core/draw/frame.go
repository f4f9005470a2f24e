package draw

import (
	"errors"
	"fmt"
	"strings"

	"snakelab/core"
)

const (
	wholeBoard = 100 // the largest board that a frame shows whole
	leastWidth = 320 // pixels, for the words above a small board
)

// Frame draws the board after one second: the apples, the body from its pointed
// tail to its head, an arrow where the next turn is due, and a cross on the fatal
// cell. Of a board larger than 100 x 100 it draws a window around the snake.
func Frame(f core.Frame) Picture {
	if err := checkFrame(f); err != nil {
		return refusal(err)
	}
	return portrait(f, fmt.Sprintf("Second %d", f.Second), state(f), f.String())
}

// Start draws a scenario before its first move and lists its turns. It does not
// give the answer away.
func Start(s core.Scenario) Picture {
	if err := s.Err(); err != nil {
		return refusal(err)
	}
	title := fmt.Sprintf("%d × %[1]d board with %s", s.Size(), count(len(s.Apples()), "apple"))
	return portrait(s.At(0), title, turnList(s.Turns()), s.String())
}

// portrait draws one frame at full size below a title and notes.
func portrait(f core.Frame, title string, notes []string, text string) Picture {
	v := around(f.N, leastSide(f.N, wholeBoard), wholeBoard, headOf(f), f.Body).fullSize()
	width := max(v.width(), leastWidth)
	var c canvas
	y := c.heading(width, title+under(f.Rules), append(notes, v.extent()))
	c.shifted((width-v.width())/2, y, func() { c.board(v, func() { c.pieces(v, f) }) })
	return c.picture(width, y+v.height(), title+under(f.Rules)+". "+strings.Join(notes, " "), text)
}

// heading writes a title and notes, and returns where the drawing may begin.
func (c *canvas) heading(width float64, title string, notes []string) float64 {
	y := c.paragraph(0, width, "title", title)
	for _, note := range notes {
		y = c.paragraph(y, width, "note", note)
	}
	return y + 8
}

func (c *canvas) pieces(v view, f core.Frame) {
	c.apples(v, f.Apples)
	c.snake(v, f.Body, f.Heading)
	if cell, ok := nextTurnCell(f); ok && v.holds(cell) && cell != headOf(f) {
		c.turnSign(v, cell, f.Heading, f.Next.Side)
	}
	if f.Over {
		c.ending(v, f)
	}
}

// nextTurnCell returns where the head makes its next turn, if it gets that far.
func nextTurnCell(f core.Frame) (core.Point, bool) {
	moves := f.Next.Second - f.Second
	switch {
	case f.Rules&core.TurnEarly != 0:
		moves--
	case f.Rules&core.TurnLate != 0:
		moves++
	}
	return ahead(headOf(f), f.Heading, moves), f.Next.Side != 0
}

func headOf(f core.Frame) core.Point { return f.Body[len(f.Body)-1] }

// checkFrame refuses a frame that no game could have made.
func checkFrame(f core.Frame) error {
	if len(f.Body) == 0 {
		return errors.New("the frame has no snake: frames come from a scenario's At method")
	}
	if err := core.Board(f.N).Err(); err != nil {
		return err
	}
	board := window{f.N, 1, 1, f.N}
	for i, p := range f.Body {
		if !board.holds(p) {
			return fmt.Errorf("the snake's cell %v is outside the %d x %[2]d board", p, f.N)
		}
		if before := f.Body[max(i-1, 0)]; i > 0 && ahead(before, towards(before, p), 1) != p {
			return fmt.Errorf("the snake is in pieces: %v is not next to %v", p, before)
		}
	}
	for _, p := range f.Apples {
		if !board.holds(p) {
			return fmt.Errorf("apple %v is outside the %d x %[2]d board", p, f.N)
		}
	}
	return nil
}
