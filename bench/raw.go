package bench

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/klauspost/cpuid/v2"
)

// Raw returns each round's times in Go's benchmark format. The header
// and the names are those of go test -bench, so that benchstat pairs the two.
func (r Result) Raw() string {
	var b strings.Builder
	fmt.Fprintf(&b, "goos: %s\ngoarch: %s\npkg: snakelab/bench\n", runtime.GOOS, runtime.GOARCH)
	if cpu := strings.TrimSpace(cpuid.CPU.BrandName); cpu != "" {
		fmt.Fprintf(&b, "cpu: %s\n", cpu)
	}
	for _, row := range r.Where(Row.Timed) {
		name := fmt.Sprintf("BenchmarkRun/case=%s/n=%d", row.Case, row.Size)
		if row.Length > 0 {
			name = fmt.Sprintf("BenchmarkLength/length=%d", row.Length)
		}
		name = strings.ReplaceAll(name+"/engine="+row.Entrant, " ", "_")
		if procs := runtime.GOMAXPROCS(0); procs > 1 {
			name += fmt.Sprint("-", procs)
		}
		rounds := row.perGame(row)
		toTable := row.Seconds.Value / Summarize(rounds).Value
		for round, seconds := range rounds {
			games := len(row.Rounds[round]) / row.SweepSamples * row.SweepGames
			fmt.Fprintf(&b, "%s\t%d\t%.2f ns/op\t%.0f B/op\t%.0f allocs/op\n", name, games, seconds*toTable*1e9, row.Bytes, row.Allocs)
		}
	}
	return b.String()
}
