package rich

import "embed"

// Source lets the programs that :go compiles show their values as cells do.
//
//go:embed [a-z]*[^t].go [a-z]*[^s]?.go
var Source embed.FS
