package judge

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"snakelab/core"
	"snakelab/core/judge/internal/suite"
)

// ReadInputs reads one game or a list of them, within the problem's limits, for [Options].
// It returns each in the problem's plain format, and notices that name the lines that it skipped.
func ReadInputs(text string) (inputs []string, notices []string, err error) {
	one, batch := core.NewReader(strings.NewReader(text)), core.NewReader(strings.NewReader(text))
	one.Strict, batch.Strict = true, true
	only, notOneGame := one.Game()
	if notOneGame == nil {
		return []string{suite.Listed(only, text).Input()}, one.Notices(), nil
	}
	for {
		s, err := batch.Next()
		switch {
		case err == nil:
			inputs = append(inputs, suite.Listed(s, "").Input())
		case len(inputs) == 0, len(inputs) == 1 && errors.Is(err, io.EOF):
			return nil, nil, notOneGame
		case errors.Is(err, io.EOF):
			return inputs, batch.Notices(), nil
		default:
			return nil, nil, fmt.Errorf("game %d: %w", len(inputs)+1, err)
		}
	}
}
