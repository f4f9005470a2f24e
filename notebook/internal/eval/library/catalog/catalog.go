// Package catalog is what package library shares with its generator: the list of the packages that
// cells can import, and how to write their declarations. To add a package,
// add it here and run go generate in package library.
package catalog

import (
	"slices"
	"strings"
)

// A Package is one of snakelab's own, and how cells see it.
type Package struct {
	Path string
	// Preloaded names need no qualifier. The name "*" stands for all that the package exports.
	Preloaded []string
	// Slow says that its functions may compute for long, and change nothing. An interrupt does not wait for them.
	Slow bool
}

// Ours come before Standard. Where two packages share a name, the first is the one imported on first use.
var Ours = []Package{
	{Path: "snakelab/core", Preloaded: []string{"*"}},
	{Path: "snakelab/core/lab", Preloaded: []string{"*"}, Slow: true},
	{Path: "snakelab/core/engine"},
	{Path: "snakelab/core/draw", Slow: true},
	{Path: "snakelab/core/judge", Preloaded: []string{"Check"}},
}

// Standard is the part of the standard library that cells have.
var Standard = strings.Fields(`
	bufio bytes cmp compress/gzip container/heap container/list container/ring context
	crypto/md5 crypto/sha1 crypto/sha256 encoding encoding/base64 encoding/binary
	encoding/csv encoding/hex encoding/json errors flag fmt hash hash/crc32 hash/fnv
	hash/maphash html image image/color image/draw image/gif image/png io io/fs io/ioutil
	iter log maps math math/big math/bits math/cmplx math/rand math/rand/v2 net/url os
	os/exec path path/filepath reflect regexp runtime runtime/debug slices sort strconv
	strings sync sync/atomic text/scanner text/tabwriter text/template time unicode
	unicode/utf16 unicode/utf8`)

// Preloads reports whether the package's name needs no qualifier.
func (p Package) Preloads(name string) bool {
	return slices.Contains(p.Preloaded, "*") || slices.Contains(p.Preloaded, name)
}

// IsSlow reports whether path is that of a Slow package.
func IsSlow(path string) bool {
	return slices.ContainsFunc(Ours, func(p Package) bool { return p.Path == path && p.Slow })
}

// IsNoun reports whether a package's name is as likely to be that of a variable which has not been defined.
func IsNoun(name string) bool { return slices.Contains(nouns, name) }

var nouns = strings.Fields("big bits color context engine flag hash heap image judge lab list log maps path ring scanner template url")
