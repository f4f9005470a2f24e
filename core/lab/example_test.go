package lab_test

import (
	"fmt"

	"snakelab/core"
	"snakelab/core/lab"
)

func ExampleSweep() {
	table := lab.Sweep(0, 2, func(t int) core.Scenario { return core.Board(6).Turn(t, core.Right) })
	fmt.Println(table)
	fmt.Println(table.Rows[2].Outcome.Seconds)
	// Output:
	// x  seconds  length  cell   cause
	// 0  -        -       -      invalid scenario: a turn at second 0 is too early: the first turn can follow second 1
	// 1  7        1       (7,2)  bottom wall
	// 2  8        1       (7,3)  bottom wall
	// 8
}

func ExampleDiverge() {
	s := core.Board(3).Turn(2, core.Right)
	fmt.Println(lab.Diverge(s, s.Under(core.TurnEarly)))
	// Output:
	// the games first differ in second 2
	// A: official, answer 5     B: turn-early, answer 4
	// length 1, heading down    length 1, heading down
	//     1 2 3                     1 2 3
	//   # # # # #                 # # # # #
	// 1 # . . v #               1 # . . . #
	// 2 # . . . #               2 # . v . #
	// 3 # . . . #               3 # . . . #
	//   # # # # #                 # # # # #
}

func ExampleShrink() {
	small := lab.Shrink(core.Sample(3), func(s core.Scenario) bool {
		return s.Run().Seconds != s.Under(core.TailIsFree).Run().Seconds
	})
	fmt.Println(small.Size(), small.Apples(), small.Turns())
	// Output: 2 [(1,2) (2,1) (2,2)] [1 D 2 D 3 D]
}

func ExampleMisreadings() {
	for _, row := range lab.Misreadings(core.Sample(1)).Rows[:2] {
		fmt.Println(row)
	}
	// Output:
	// official: second 9: hits the bottom wall at (7,4), length 2
	// turn-early: second 8: hits the bottom wall at (7,3), length 2
}

func ExampleChanges() {
	fmt.Println(lab.Changes(core.Sample(1)).Rows[0])
	// Output: Turn(8, Right): second 12: hits the left wall at (6,0), length 2
}

func ExampleHeat() {
	s := core.Route(3, ">>v<^").Apple(1, 2).Apple(1, 3)
	fmt.Println(lab.Heat(s, func(row, col int) int { return s.Apple(row, col).Run().Seconds }))
	// Output:
	//     1 2 3
	//   +------
	// 1 | - 6 6
	// 2 | 6 5 5
	// 3 | 6 6 6
}

func ExampleTally() {
	fmt.Println(lab.Tally(1, 10_000, func(x int) string { return fmt.Sprint(x == 42) }))
	// Output:
	// label  count  share   first x
	// false  9999   >99.9%  1        ####################
	// true   1      <0.1%   42
}
