package bench

import (
	"embed"
	_ "unsafe" // for go:linkname
)

// embedded is the part of this package that :bench compiles beside the user's functions, as
// all of core is. These files must not import x/perf, which the user may not have.
//
//go:embed cases.go measure.go runner.go verify.go
//go:linkname embedded
var embedded embed.FS //nolint:unused // the evaluator's toolchain package links to it
