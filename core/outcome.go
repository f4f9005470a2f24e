package core

import "fmt"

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
func (c Cause) String() string {
	return nameOf("Cause", int(c), "none", "right wall", "bottom wall", "left wall", "top wall", "body", "out of turns", "rock", "endless")
}

// An Outcome is how a game ends. Outcomes can be compared with ==.
type Outcome struct {
	Seconds int   // the answer to the problem; -1 for an Endless game, which has none
	Cause   Cause // what ended the game
	Cell    Point // the cell that the head ran into, which for a wall is off the board
	Length  int   // the snake's length before the fatal move
}

// String returns the second, the cause, the cell and the length on one line.
func (o Outcome) String() string {
	if o.Cause == Endless {
		return fmt.Sprintf("endless: %s, length %d", o.Ending(), o.Length)
	}
	return fmt.Sprintf("second %d: %s, length %d", o.Seconds, o.Ending(), o.Length)
}

// Ending says what the snake does last, such as "hits the right wall at (1,7)".
func (o Outcome) Ending() string {
	switch o.Cause {
	case Body:
		return fmt.Sprintf("hits its own body at %v", o.Cell)
	case OutOfTurns:
		return fmt.Sprintf("is stopped after its last turn at %v", o.Cell)
	case Endless:
		return "goes round for ever"
	default:
		return fmt.Sprintf("hits the %v at %v", o.Cause, o.Cell)
	}
}
