package core_test

import (
	"fmt"

	"snakelab/core"
)

func Example() {
	s := core.Sample(1)
	fmt.Println(s.Run())
	fmt.Println(s.Apple(2, 4).Turn(5, core.Left).Run())
	fmt.Println(s.Under(core.TurnEarly).Run().Seconds)
	// Output:
	// second 9: hits the bottom wall at (7,4), length 2
	// second 8: hits the right wall at (3,7), length 3
	// 8
}

func ExampleParse() {
	s, _ := core.Parse("My counterexample\n2 0 1 1 D\nanswer: 3")
	fmt.Println(s.Run().Seconds)
	_, err := core.Parse("7\n1\n3 8\n1\n4 D")
	fmt.Println(err)
	// Output:
	// 3
	// line 3: apple (3,8) is outside the 7 x 7 board
}

func ExampleScenario_At() {
	fmt.Println(core.Sample(1).At(5))
	fmt.Println(core.Board(2).At(9))
	// Output:
	// second 5: length 2, heading down, next turn 15 L
	//     1 2 3 4 5 6
	//   # # # # # # # #
	// 1 # . . . . . . #
	// 2 # . . . o @ . #
	// 3 # . . . v . . #
	// 4 # . . . . . . #
	// 5 # . . @ . . . #
	// 6 # . . . . . . #
	//   # # # # # # # #
	// second 2: hits the right wall at (1,3), length 1
	//     1 2
	//   # # # #
	// 1 # . > X
	// 2 # . . #
	//   # # # #
}

func ExampleScenario_Trace() {
	fmt.Println(core.Sample(1).Trace())
	// Output:
	// second  event  cell   length  what happens
	// 3       turn   (1,4)  1       turns right, now heading down
	// 5       apple  (3,4)  2       the tail stays
	// 9       end    (7,4)  2       bottom wall
}

func ExampleScenario_Try() {
	_, err := core.Board(6).Apple(9, 9).Try()
	fmt.Println(err)
	// Output: invalid scenario: apple (9,9) is outside the 6 x 6 board
}
