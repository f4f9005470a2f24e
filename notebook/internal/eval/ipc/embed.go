package ipc

import "embed"

// Source lets the programs that :go compiles talk to the session.
//
//go:embed child.go ipc.go restore.go snapshot.go stream.go walk.go
var Source embed.FS
