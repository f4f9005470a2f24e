package draw_test

import (
	"fmt"

	"snakelab/core"
	"snakelab/core/draw"
)

func ExampleFilmstrip() {
	fmt.Println(draw.Filmstrip(core.Board(2).Turn(1, core.Right), 0, 1))
	// Output:
	// Second 0                     Second 1
	// Length 1, heading right.     Length 1, heading down.
	// Next turn: right, second 1.  No more turns.
	//     1 2                          1 2
	//   # # # #                      # # # #
	// 1 # > . #                    1 # . v #
	// 2 # . . #                    2 # . . #
	//   # # # #                      # # # #
}

func ExampleGame() {
	picture := draw.Game(core.Sample(1))
	fmt.Println(picture.Summary()) // picture.SVG() is the animation

	picture = draw.Game(core.Sample(1).Apple(9, 9))
	fmt.Println(picture.Err())
	// Output:
	// Second 9: hits the bottom wall at (7,4). The answer is 9.
	// invalid scenario: apple (9,9) is outside the 6 x 6 board
}
