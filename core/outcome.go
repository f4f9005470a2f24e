package core

import "snakelab/internal/text"

// A Cause is what ended a game. Zero is a game that has not ended.
type Cause int

// The causes. The walls are in the order of the headings that run into them.
const (
	RightWall Cause = iota + 1
	BottomWall
	LeftWall
	TopWall
	Body       // the snake's own
	OutOfTurns // only under StopAtLastTurn
	HitRock    // only with Rock
	Endless    // only with Wrap: the snake never dies
)

// String returns the cause in a word or three, such as "right wall".
func (c Cause) String() string { return c.In(text.English) }

// In is String in a language.
func (c Cause) In(lang text.Language) string {
	return nameOf(lang, "Cause", int(c), "none", "right wall", "bottom wall", "left wall", "top wall", "body", "out of turns", "rock", "endless")
}

// An Outcome is how a game ends. Outcomes can be compared with ==.
type Outcome struct {
	Seconds int   // the answer to the problem; -1 for an Endless game, which has none
	Cause   Cause // what ended the game
	Cell    Point // the cell that the head ran into, which for a wall is off the board
	Length  int   // the snake's length before the fatal move
}

// String returns the second, the cause, the cell and the length on one line.
func (o Outcome) String() string { return o.In(text.English) }

// In is String in a language.
func (o Outcome) In(lang text.Language) string {
	if o.Cause == Endless {
		return lang.Say("endless: %v, length %v", o.EndingIn(lang), o.Length)
	}
	return lang.Say("second %v: %v, length %v", o.Seconds, o.EndingIn(lang), o.Length)
}

// Ending says what the snake does last, such as "hits the right wall at (1,7)".
func (o Outcome) Ending() string { return o.EndingIn(text.English) }

// EndingIn is Ending in a language.
func (o Outcome) EndingIn(lang text.Language) string {
	switch o.Cause {
	case Body:
		return lang.Say("hits its own body at %v", o.Cell)
	case OutOfTurns:
		return lang.Say("is stopped after its last turn at %v", o.Cell)
	case Endless:
		return lang.Say("goes round for ever")
	default:
		return lang.Say("hits the %v at %v", o.Cause, o.Cell)
	}
}
