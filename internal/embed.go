// Package internal holds only the source of those packages below it that core is compiled with.
package internal

import "embed"

// Source lets an installed snakelab compile cells together with core.
//
//go:embed text/[a-z]*[^t].go text/[a-z]*[^s]?.go progress/[a-z]*[^t].go
var Source embed.FS
