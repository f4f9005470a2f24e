package progress

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyLongWorkIsShown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var lines []string
		Watch(func(line string) { lines = append(lines, line) })
		for _, steps := range []int{5, 8} {
			task := Start("Every", steps)
			for range steps {
				time.Sleep(50 * time.Millisecond)
				task.Step()
			}
			task.End()
		}
		if want := []string{"Every: 6 of 8 (75%)", "Every: 8 of 8 (100%)", ""}; !slices.Equal(lines, want) {
			t.Errorf("%q, want %q", lines, want)
		}
	})
}
