package judge

import (
	"errors"
	"io"
	"strings"

	"snakelab/core"
	"snakelab/internal/text"
)

// ReadInputs reads one game or a list of them, within the problem's limits, for [Options].
// It returns each in the problem's plain format, and notices that name the lines that it skipped.
func ReadInputs(games string, korean bool) (inputs []string, notices []string, err error) {
	one, batch := core.NewReader(strings.NewReader(games)), core.NewReader(strings.NewReader(games))
	one.Strict, batch.Strict = true, true
	only, notOneGame := one.Game()
	if notOneGame == nil {
		return []string{listed(only, games).input}, one.NoticesIn(language(korean)), nil
	}
	for {
		s, err := batch.Next()
		switch {
		case err == nil:
			inputs = append(inputs, listed(s, "").input)
		case len(inputs) == 0, len(inputs) == 1 && errors.Is(err, io.EOF):
			return nil, nil, notOneGame
		case errors.Is(err, io.EOF):
			return inputs, batch.NoticesIn(language(korean)), nil
		default:
			return nil, nil, text.Errorf("game %d: %v", len(inputs)+1, err)
		}
	}
}
