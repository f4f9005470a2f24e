package draw

import (
	"slices"
	"strings"

	"snakelab/core"
	"snakelab/core/internal/route"
	"snakelab/internal/text"
)

const (
	wholeBoard = 100 // the largest board that a frame shows whole
	leastWidth = 320 // pixels, for the words above a small board
)

// Frame draws the board after one second: the apples, the body from its pointed
// tail to its head, an arrow where the next turn is due, and a cross on the fatal
// cell. Of a board larger than 100 x 100 it draws a window around the snake.
func Frame(f core.Frame) Picture { return inEnglish(Language.Frame, f) }

// Frame is [Frame] in this language.
func (l Language) Frame(f core.Frame) Picture {
	if err := checkFrame(f); err != nil {
		return l.refusal(err)
	}
	return l.singleBoard(f, l.say("Second %v", f.Second), l.state(f), l.show(f))
}

// Start draws a scenario before its first move and lists its turns. It does not
// give the answer away.
func Start(s core.Scenario) Picture { return inEnglish(Language.Start, s) }

// Start is [Start] in this language.
func (l Language) Start(s core.Scenario) Picture {
	if err := s.Err(); err != nil {
		return l.refusal(err)
	}
	f, things := s.At(0), l.show(appleCount(len(s.Apples())))
	if len(f.Rocks) > 0 {
		things = l.say("%v and %v", things, text.Count(len(f.Rocks), "%v rock", "%v rocks"))
	}
	title := l.say("%v with %v", l.say("%v × %[1]v board", f.N), things)
	return l.singleBoard(f, title, []string{l.turnList(s.Turns())}, l.show(s))
}

// singleBoard draws one frame at full size below a title and notes.
func (l Language) singleBoard(f core.Frame, title string, notes []string, plain string) Picture {
	v := around(f, leastSide(f.N, wholeBoard), wholeBoard, f.Body).fullSize()
	width := max(v.width(), leastWidth)
	var c canvas
	y := c.heading(width, title+l.under(f.Rules), append(notes, l.setting(v.window)))
	c.shifted((width-v.width())/2, y, func() { c.board(v, func() { c.pieces(v, f) }) })
	return c.picture(width, y+v.height(), title+l.under(f.Rules)+". "+strings.Join(notes, " "), plain)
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
	c.rocks(v, f.Rocks)
	c.snake(v, v.walk(f.Body), f.Heading)
	if cell, ok := nextTurnCell(f); ok && v.holds(cell) && cell != f.Head() {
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
	return whole(f).wrapped(route.Ahead(f.Head(), f.Heading, moves)), f.Next.Side != 0
}

// checkFrame refuses a frame that no game could have made.
func checkFrame(f core.Frame) error {
	if len(f.Body) == 0 {
		return text.Errorf("the frame has no snake: frames come from a scenario's At method")
	}
	if err := core.Board(f.N).Err(); err != nil {
		return err
	}
	board := whole(f)
	for _, p := range slices.Concat(f.Body, f.Apples, f.Rocks) {
		if !board.holds(p) {
			return text.Errorf("%s %v is outside the %d x %[3]d board", text.Phrase("cell"), p, f.N)
		}
	}
	if joined := len(board.walk(f.Body).moves); joined < len(f.Body)-1 {
		return text.Errorf("the snake is in pieces: %v is not next to %v", f.Body[joined+1], f.Body[joined])
	}
	return nil
}
