package core

import (
	"embed"
	_ "unsafe" // for go:linkname
)

// embedded lets an installed snakelab compile cells together with core. Only a package above
// these files can embed them. It is linked by name, so that it is no part of the API,
// and is left out of every program but snakelab.
//
//go:embed *.go */*.go */*/*.go */*/*/*.go draw/*.*
//go:linkname embedded
var embedded embed.FS //nolint:unused // the evaluator's toolchain package links to it
