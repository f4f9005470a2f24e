package bench

import "embed"

// Source is the part of this package that :bench compiles beside the user's functions.
// It needs no module but this one, since the user may have no network.
//
//go:embed cases.go chart.go clock.go clock_windows.go figures.go measure.go placement.go runner.go stats.go table.go trial.go verify.go winners.go
var Source embed.FS
