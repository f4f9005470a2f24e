// Package leap plays the official rule without playing its seconds.
//
// The turns alone fix the head's path, as straight legs that end at a wall. Apples
// only set the length, and the length matters only where the path crosses itself:
//
//	0 1 * 3 4      The head enters * at second 2 and again at second 10.
//	. . 9 . 5      That loop takes 8 seconds, so the snake dies there
//	. . 8 7 6      if it is at least 8 cells long by then.
//
// So a game is three questions: where is the wall, how many apples lie on the path,
// and is any loop as short as the snake? small.go answers them with bit masks on
// the stack, and large.go with a tree of boxes, for any size. The exception is a
// small game with a turn every few seconds, which walk.go plays second by second.
package leap

// A Cell is a row and a column, counted from 1.
type Cell struct{ Row, Col int32 }

// A Turn follows the move of its second.
type Turn struct {
	Second int
	Side   int // 1 is right and -1 is left
}

// A Game is valid input: apples are distinct, on the board, off (1,1) and sorted
// by row and then column, and the turns' seconds are positive and increase.
// N and the number of apples are below 2^20.
type Game struct {
	N      int
	Apples []Cell
	Turns  []Turn
}

// An End is the fatal move.
type End struct {
	Second int
	Length int // before the move
	Cell   Cell
	Hit    Hit
}

// A Hit is what the head ran into.
type Hit int

// The walls go clockwise.
const (
	RightWall Hit = iota
	BottomWall
	LeftWall
	TopWall
	Body
)

// Play returns how g ends.
func Play(g *Game) End {
	if g.N <= smallBoard && len(g.Turns) <= smallTurns {
		return playSmall(g)
	}
	return playLarge(g)
}
