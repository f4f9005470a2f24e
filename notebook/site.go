package notebook

import (
	"context"

	"snakelab/notebook/internal/web"
)

// Site builds the browser edition, and returns the content of each of its files by name.
// It runs npm, and the Go toolchain in the current folder, which must lie in a clone of snakelab.
func Site(ctx context.Context) (map[string][]byte, error) { return web.Build(ctx, builtins) }
