package engine_test

import (
	"fmt"

	"snakelab/core"
	"snakelab/core/engine"
)

func ExampleNamed() {
	grid, err := engine.Named("grid")
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(grid.Run(core.Sample(1)).Seconds)

	_, err = grid.Try(core.Board(1_000_000))
	fmt.Println(err)
	// Output:
	// 9
	// too much for engine grid: it holds boards up to N=10000, not 1000000; leap plays every game
}
