package rich

import "embed"

// Source lets the programs that :go compiles show their values as cells do.
//
//go:embed *.go
var Source embed.FS
