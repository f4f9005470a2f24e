package core

import "embed"

// Source holds the files of this package and of those below it, with which an installed snakelab
// compiles cells. A pattern cannot exclude, so each takes the names that differ from _test.go in
// one place. The first letter keeps out the lock files of editors.
//
//go:embed [a-z]*[^t].go [a-z]*[^s]?.go [a-z]*[^_]????.go
//go:embed */[a-z]*[^t].go */[a-z]*[^s]?.go */[a-z]*[^_]????.go draw/[a-z]*.html
//go:embed */*/[a-z]*[^t].go */*/[a-z]*[^s]?.go
var Source embed.FS
