package core_test

import (
	"encoding/json"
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

func ExampleRoute() {
	s := core.Route(4, ">>>vvv<<<")
	fmt.Println(s.Turns(), s.At(9).Head())
	fmt.Println(core.Route(2, "→ ↓, ← V V").Err())
	// Output:
	// [3 D 6 D] (4,1)
	// invalid scenario: move 4 hits the wall at (3,1), so no move can follow it
}

func ExampleScenario_Wrap() {
	s := core.Board(3).StartAt(2, 2, core.North).Rock(1, 1).Apple(3, 2).Wrap()
	fmt.Println(s)
	fmt.Println(s.Run())
	fmt.Println(s.Turn(1, core.Right).Run())
	// Output:
	// 3 x 3 board, 1 apple, 0 turns; with a start at (2,2) heading up, 1 rock, walls that wrap
	//     1 2 3
	//   ~ ~ ~ ~ ~
	// 1 ~ % . . ~
	// 2 ~ . ^ . ~
	// 3 ~ . @ . ~
	//   ~ ~ ~ ~ ~
	// endless: goes round for ever, length 2
	// second 3: hits the rock at (1,1), length 1
}

func ExampleScenario_MarshalJSON() {
	text, _ := json.Marshal(core.Board(3).Apple(1, 2).Turn(2, core.Right).Under(core.TurnEarly).Wrap())
	fmt.Println(string(text))
	// Output: {"size":3,"apples":[{"row":1,"col":2}],"turns":[{"second":2,"side":"right"}],"rules":["turn-early"],"wrap":true}
}
