//go:build !windows

package bench

import "time"

var epoch = time.Now()

// now reads the finest clock that there is. Only differences mean anything.
func now() time.Duration { return time.Since(epoch) }
