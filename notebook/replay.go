package notebook

import (
	"context"
	"io"

	"snakelab/core"
	"snakelab/internal/player"
)

// Replay lets the user step through s in the terminal until they quit or ctx is
// done. If out is no terminal, it prints the board at each event instead.
func Replay(ctx context.Context, s core.Scenario, out io.Writer) error {
	return player.Replay(ctx, s, out)
}
