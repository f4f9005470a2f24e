package scope

import "embed"

// Source is for the programs that :go compiles, since package ipc imports this one.
//
//go:embed scope.go
var Source embed.FS
