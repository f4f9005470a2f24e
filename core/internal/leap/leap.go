// Package leap plays the official rule a straight leg at a time.
package leap

// A Cell is a row and a column, counted from 1.
type Cell struct{ Row, Col int32 }

// A Turn follows the move of its second.
type Turn struct {
	Second   int
	Quarters int // clockwise: 1 is a right turn and 3 a left one
}

// A Game is valid input: apples are distinct, on the board, off (1,1) and sorted
// by row and then column, and the turns' seconds are positive and increase.
type Game struct {
	N      int
	Apples []Cell
	Turns  []Turn
}
