package files

import (
	"os"
	"path/filepath"
	"strings"
)

// NoteParts keeps a receipt for the parts of a file that a command made, where a person writes the rest.
// As with [Output], a receipt that cannot be kept costs only a backup.
func NoteParts(path string, parts []string) {
	var digests strings.Builder
	for _, part := range parts {
		digests.WriteString(digest("part", strings.NewReader(part)))
	}
	if receipt, ok := receiptOf(resolve(path)); ok && os.MkdirAll(filepath.Dir(receipt), 0o700) == nil {
		_ = os.WriteFile(receipt+".parts", []byte(digests.String()), 0o600)
	}
}

// AreNoted reports whether the last [NoteParts] of a file had all these parts, so that nobody has edited them.
func AreNoted(path string, parts []string) bool {
	receipt, _ := receiptOf(resolve(path))
	digests, _ := os.ReadFile(receipt + ".parts")
	noted := map[string]bool{}
	for line := range strings.Lines(string(digests)) {
		noted[line] = true
	}
	for _, part := range parts {
		if !noted[digest("part", strings.NewReader(part))] {
			return false
		}
	}
	return true
}
