package eval

import "os"

// takeMessagePipes leaves the pipes to the session where they are, since no path leads a cell to them.
func takeMessagePipes() (requests, replies *os.File, err error) { return os.Stdin, os.Stdout, nil }
