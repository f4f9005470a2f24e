package bench

import (
	"fmt"
	"strings"
)

// Copies of a function, linked with LinkFlags, lie at each multiple of 8 bytes in a 64-byte
// cache line; on arm64, at each multiple of 16.
const (
	Copies    = 8
	LinkFlags = "-funcalign=8"
)

// Padding returns the files, by name, that move the package which is linked after pkg to the
// nth place in a cache line. They are for amd64 and arm64; elsewhere copies lie where they fall.
//
// A loop runs up to a tenth faster or slower by where it lies in a line, and a harmless statement
// above it is enough to move it. Its mean time over all the places belongs to the code alone.
func Padding(pkg string, n int) map[string]string {
	files := map[string]string{}
	for arch, eightBytes := range map[string]string{"amd64": "QUAD $0\n", "arm64": "DWORD $0\n"} {
		files["padding_"+arch+".go"] = fmt.Sprintf("package %s\n\nfunc _padding()\n\nfunc init() { _padding() }\n", pkg)
		// PCALIGN aligns the function too. Flag 4 is NOSPLIT, which leaves out the prologue.
		files["padding_"+arch+".s"] = "TEXT ·_padding(SB), 4, $0\nRET\nPCALIGN $64\n" + strings.Repeat(eightBytes, Copies+n) + "RET\n"
	}
	return files
}
