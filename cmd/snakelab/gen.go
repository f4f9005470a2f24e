package main

import (
	"bufio"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"snakelab/core"
	"snakelab/core/lab"
)

func genCommand() *cobra.Command {
	var (
		shape, folder     string
		size, seed, count int
		shapes            []string
	)
	for _, s := range lab.Shapes() {
		shapes = append(shapes, string(s))
	}
	cmd := &cobra.Command{
		Use:   "gen",
		Short: "Print seeded games in which the snake lives long",
		Long: `Gen prints games in the problem's input format. The same flags give the same games,
and with a size from 2 to 100 they are within the problem's limits.

The shapes, with their length at size 100:
  laps     100 turns along the wall, past 100 apples: 10,000 seconds
  wander   100 random apples and 100 random turns: about 2,900 seconds
  stairs   99 apples along row 1, then 100 turns 1 or 2 seconds apart: about 270 seconds
  crowded  a long snake winds through a corner full of apples, grazing its own body

With --tests it writes a test set for your own judge: 01.in, 01.out and so on, chosen
to catch the common mistakes, and prints which test catches what.`,
		Example: `  snakelab gen --shape crowded --size 8 --seed 7 > game.in
  snakelab gen --count 1000 | snakelab solve --batch
  snakelab gen --tests tests`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("tests") {
				return writeTests(cmd, folder, count, seed)
			}
			switch err := core.Board(size).Err(); {
			case !slices.Contains(shapes, shape):
				return usagef("no shape is named %q; the shapes are %s", shape, strings.Join(shapes, ", "))
			case err != nil:
				return usagef("--size: %w", err)
			case count < 1:
				return usagef("--count must be at least 1")
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			for i := range count {
				if _, err := out.WriteString(lab.Generate(lab.Shape(shape), size, seed+i).Input()); err != nil {
					return err
				}
			}
			return out.Flush()
		},
	}
	cmd.Flags().StringVar(&shape, "shape", string(lab.Wander), "the `NAME` of the kind of game: "+strings.Join(shapes, ", "))
	cmd.Flags().IntVarP(&size, "size", "n", 100, "the board's size N")
	cmd.Flags().IntVar(&seed, "seed", 1, "the first game's seed; each later game takes the next")
	cmd.Flags().IntVar(&count, "count", 1, "how many games to print, back to back; 20 with --tests")
	cmd.Flags().StringVar(&folder, "tests", "", "write a test set with its answers to `FOLDER`")
	completeWith(cmd, "shape", shapes)
	return cmd
}
