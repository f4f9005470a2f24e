package mend

import (
	"fmt"
	"runtime/debug"
	"strings"
	"testing"
)

// TestAnotherVersionOfYaegiIsRefused makes up its builds, since a test's binary lists no modules.
func TestAnotherVersionOfYaegiIsRefused(t *testing.T) {
	t.Parallel()
	for version, want := range map[string]string{"v0.16.3": "<nil>", "v0.17.0": "need yaegi v0.16.3, and this program has v0.17.0"} {
		build := &debug.BuildInfo{Deps: []*debug.Module{{Path: "github.com/traefik/yaegi", Version: version}}}
		if said := fmt.Sprint(checkInternals(build)); !strings.Contains(said, want) {
			t.Errorf("%s: got %s, want %s", version, said, want)
		}
	}
}
