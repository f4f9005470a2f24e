package draw

import (
	"slices"
	"strings"

	"snakelab/core"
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
	return l.singleBoard(f, l.show(f), l.say("Second %v", f.Second), l.state(f)...)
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
	return l.singleBoard(f, l.show(s), l.say("%v with %v", l.boardSize(f.N), things), l.turnList(s.Turns()))
}

// singleBoard draws one frame at full size below a title and notes.
func (l Language) singleBoard(f core.Frame, plain, title string, notes ...string) Picture {
	v := around(f, wholeBoard, wholeBoard, f.Body).fullSize()
	c := l.canvas(max(v.across(), leastWidth))
	c.heading(title+l.under(f.Rules), append(notes, l.setting(v))...)
	c.board(v, func(b board) { b.pieces(f) })
	return c.picture(title+l.under(f.Rules)+". "+strings.Join(notes, " "), plain)
}

// checkFrame refuses a frame that no game could have made.
func checkFrame(f core.Frame) error {
	if len(f.Body) == 0 {
		return text.Errorf("the frame has no snake: frames come from a scenario's At method")
	}
	if err := core.Board(f.N).Err(); err != nil {
		return err
	}
	for _, p := range slices.Concat(f.Body, f.Apples, f.Rocks) {
		if !whole(f).holds(p, 0) {
			return text.Errorf("%s %v is outside the %d x %[3]d board", text.Phrase("cell"), p, f.N)
		}
	}
	if joined := len(whole(f).walk(f.Body).moves); joined < len(f.Body)-1 {
		return text.Errorf("the snake is in pieces: %v is not next to %v", f.Body[joined+1], f.Body[joined])
	}
	return nil
}
