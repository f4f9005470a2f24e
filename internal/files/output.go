package files

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Output writes a command's result, of a kind such as "svg", as [Write] does. What it replaces may
// be somebody's work, unless it is an untouched earlier output of that kind. Anything else is kept
// beside it as NAME.bak, or NAME.bak2 and so on, and the notice says so.
func Output(path, kind string, data []byte) (notice string, err error) {
	return writeNoted(path, "", data, digest(kind, bytes.NewReader(data)), func(noted map[string]bool) bool {
		file, err := os.Open(path)
		if err != nil {
			return true
		}
		defer file.Close()
		return !noted[digest(kind, file)]
	})
}

// Revise is [Output] for a file of which a command makes some parts, and a person writes the rest.
// It keeps the earlier file unless the last revision made each of the parts that are replaced.
func Revise(path string, data []byte, replaced, made []string) (notice string, err error) {
	var digests strings.Builder
	for _, part := range made {
		digests.WriteString(digest("part", strings.NewReader(part)))
	}
	return writeNoted(path, ".parts", data, digests.String(), func(noted map[string]bool) bool {
		return slices.ContainsFunc(replaced, func(part string) bool { return !noted[digest("part", strings.NewReader(part))] })
	})
}

// Replace is [Output] for what cannot be made again, such as a measurement: it always keeps the earlier file.
func Replace(path string, data []byte) (notice string, err error) {
	return write(path, data, func() bool { return true })
}

// writeNoted asks isEdited about the digests that were noted with the last write, and then notes the new ones.
//
// An output cannot carry a mark of its own: a saved game has to be fit for a program's input.
// So a receipt for each path is kept in the user's cache, and a lost one costs only a backup.
func writeNoted(path, extension string, data []byte, digests string, isEdited func(noted map[string]bool) bool) (notice string, err error) {
	cache, err := os.UserCacheDir()
	if err != nil || path == "" {
		return write(path, data, func() bool { return isEdited(nil) })
	}
	receipt := filepath.Join(cache, "snakelab", "outputs", fmt.Sprintf("%x%s", sha256.Sum256([]byte(resolve(path))), extension))
	earlier, _ := os.ReadFile(receipt)
	noted := map[string]bool{}
	for line := range strings.Lines(string(earlier)) {
		noted[line] = true
	}
	notice, err = write(path, data, func() bool { return isEdited(noted) })
	if info, statErr := os.Stat(path); err == nil && statErr == nil && info.Mode().IsRegular() && os.MkdirAll(filepath.Dir(receipt), 0o700) == nil {
		_ = os.WriteFile(receipt, []byte(digests), 0o600)
	}
	return notice, err
}

func digest(kind string, content io.Reader) string {
	hash := sha256.New()
	_, _ = io.Copy(hash, content) // a part of the content matches no receipt
	return fmt.Sprintf("%s %x\n", kind, hash.Sum(nil))
}

// moveAside claims a free name by creating it, so that two commands never choose the same one.
func moveAside(target string) (backup string, err error) {
	backup = target + ".bak"
	for n := 2; ; n++ {
		claim, err := os.OpenFile(backup, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err == nil {
			claim.Close()
			return backup, os.Rename(target, backup)
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		backup = fmt.Sprint(target, ".bak", n)
	}
}
