package bench

import "embed"

// Source is the part of this package that :bench compiles beside the user's functions.
// These files must not import x/perf, which the user may not have.
//
//go:embed cases.go measure.go runner.go verify.go
var Source embed.FS
