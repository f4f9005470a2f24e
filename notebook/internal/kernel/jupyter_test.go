package kernel

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// TestRealJupyter runs the Python tests in testdata. "go test" keeps this binary
// where "go run" would, so they also show that an installed copy works.
func TestRealJupyter(t *testing.T) {
	if out, err := exec.Command("python3", "-c", "import jupyter_kernel_test, nbclient").CombinedOutput(); err != nil {
		t.Skipf("needs python3 with jupyter_kernel_test and nbclient: %v\n%s", err, out)
	}
	prefix := t.TempDir()
	must(Install(must(Dir(prefix)), must(os.Executable())))
	t.Setenv("JUPYTER_PATH", filepath.Join(prefix, "share", "jupyter"))
	t.Setenv("JUPYTER_RUNTIME_DIR", t.TempDir())

	for _, name := range []string{"conformance", "lifecycle", "notebooks"} {
		t.Run(name, func(t *testing.T) {
			// jupyter_kernel_test waits for ever on a request that is not answered.
			ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
			defer cancel()
			python := exec.CommandContext(ctx, "python3", "-B", filepath.Join("testdata", name+".py"), "-v")
			python.WaitDelay = 10 * time.Second
			out, err := python.CombinedOutput()
			t.Logf("%s", out)
			if err != nil {
				t.Error(err)
			}
		})
	}
}
