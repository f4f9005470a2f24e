package kernel

import (
	"testing"
	"testing/synctest"
	"time"
)

// The clock in this test is synctest's, so nothing really waits.
func TestPaceStaysUnderTheServersLimits(t *testing.T) {
	for size, limit := range map[int]int{0: 3000, batchSize: 3_000_000 / batchSize} {
		synctest.Test(t, func(t *testing.T) {
			out := &output{ctx: t.Context()}
			sent := 0
			for start := time.Now(); time.Since(start) < 3*time.Second && sent <= limit; sent++ {
				out.pace(size)
			}
			if sent > limit || sent < limit*3/4 {
				t.Errorf("sent %d messages of %d bytes in three seconds, want a little under %d", sent, size, limit)
			}
		})
	}
}
