package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"snakelab/core"
	"snakelab/core/engine"
	"snakelab/internal/text"
)

// solver holds the flags of solve.
type solver struct {
	batch, json, strict bool
	rules               *rulesFlag
	engine              string
	play                func(core.Scenario) (core.Outcome, error)
}

func solveCommand() *cobra.Command {
	var s solver
	cmd := &cobra.Command{
		Use:   "solve [FILE]",
		Short: "Print the second in which the snake dies",
		Long: `Solve reads a game from FILE or standard input, and prints the answer alone, as a
judge expects. Titles and notes around the game are skipped and named on stderr.

The misreadings that --rule takes:
  turn-early         turns before move X
  turn-late          turns after move X+1
  turn-gaps          X is the time since the previous turn
  stop-at-last-turn  if alive after the last turn, answers its X+1
  tail-is-free       the tail's cell counts as free
  apples-stay        an eaten apple feeds again
  start-unmarked     (1,1) does not block until the head has entered it
  zero-based         each apple lands one row down and one column right
  swap-row-col       apples are read as column, row
  swap-left-right    L and D are exchanged
  one-short          answers the last second survived`,
		Example: `  snakelab solve game.in
  echo 2 0 1 1 D | snakelab solve --json
  snakelab solve --rule turn-early,tail-is-free game.in
  snakelab solve --engine grid game.in
  snakelab gen --count 100 | snakelab solve --batch`,
		Args: cobra.MaximumNArgs(1),
		RunE: s.run,
	}
	cmd.Flags().BoolVar(&s.batch, "batch", false, "read a list of games, and print an answer a line")
	cmd.Flags().BoolVar(&s.json, "json", false, "print the whole outcome as JSON, an object a line")
	cmd.Flags().BoolVar(&s.strict, "strict", false, "refuse a game outside the problem's own limits")
	cmd.Flags().StringVar(&s.engine, "engine", "", "play with the engine of this `NAME`: "+strings.Join(engine.Names(), ", "))
	completeWith(cmd, "engine", engine.Names())
	s.rules = addRuleFlag(cmd)
	return cmd
}

// chooseEngine sets s.play. Without --engine, core picks leap or the stepper by the rules.
func (s *solver) chooseEngine(cmd *cobra.Command) error {
	s.play = core.Scenario.Try
	if !cmd.Flags().Changed("engine") {
		return nil
	}
	e, err := engine.Named(s.engine)
	if err != nil {
		return usageError{err}
	}
	if s.rules.Rules != core.Official {
		return usagef("engines play the official rule only: drop --engine or --rule")
	}
	s.play = e.Try
	return nil
}

func (s *solver) run(cmd *cobra.Command, args []string) error {
	if err := s.chooseEngine(cmd); err != nil {
		return err
	}
	if s.batch {
		return readInput(cmd, args, func(reader *core.Reader) error {
			reader.Strict = s.strict
			out := bufio.NewWriter(cmd.OutOrStdout())
			return cmp.Or(s.answerAll(out, reader), out.Flush())
		})
	}
	game, err := readGame(cmd, args, s.strict)
	if err != nil {
		return err
	}
	return s.answer(cmd.OutOrStdout(), game)
}

// answerAll stops at the first bad game, since nothing says where the next one begins.
func (s *solver) answerAll(out io.Writer, reader *core.Reader) error {
	for i := 1; ; i++ {
		game, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = s.answer(out, game)
		}
		if err != nil {
			return text.Errorf("game %d: %v", i, err)
		}
	}
}

// outcomeJSON is what --json prints.
type outcomeJSON struct {
	Seconds int      `json:"seconds"`
	Cause   string   `json:"cause"`
	Row     int      `json:"row"`
	Col     int      `json:"col"`
	Length  int      `json:"length"`
	Rules   []string `json:"rules"`
}

func (s *solver) answer(out io.Writer, game core.Scenario) error {
	o, err := s.play(game.Under(s.rules.Rules))
	if err != nil {
		return err
	}
	if s.json {
		cause := strings.ReplaceAll(o.Cause.String(), " ", "-")
		return json.NewEncoder(out).Encode(outcomeJSON{o.Seconds, cause, o.Cell.Row, o.Cell.Col, o.Length, s.rules.Names()})
	}
	_, err = fmt.Fprintln(out, o.Seconds)
	return err
}
