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
)

// Output writes a command's result, of a kind such as "svg", as [Write] does. What it replaces may
// be somebody's work, unless it is an untouched earlier output of that kind. Anything else is kept
// beside it as NAME.bak, or NAME.bak2 and so on, and the notice says so.
//
// An output cannot carry a mark of its own: a saved game has to be fit for a program's input.
// So a receipt for each path is kept in the user's cache, and a lost one costs only a backup.
func Output(path, kind string, data []byte) (notice string, err error) {
	notice, err = writeWithBackup(path, data, func(target string) bool { return isUntouched(target, kind) })
	if info, statErr := os.Stat(path); err == nil && statErr == nil && info.Mode().IsRegular() {
		if receipt, ok := receiptOf(resolve(path)); ok && os.MkdirAll(filepath.Dir(receipt), 0o700) == nil {
			_ = os.WriteFile(receipt, []byte(digest(kind, bytes.NewReader(data))), 0o600)
		}
	}
	return notice, err
}

// Replace is [Output] for what cannot be made again, such as a measurement: it always keeps the earlier file.
func Replace(path string, data []byte) (notice string, err error) {
	return writeWithBackup(path, data, func(string) bool { return false })
}

func writeWithBackup(path string, data []byte, expendable func(target string) bool) (notice string, err error) {
	err = write(path, data, func(target string) error {
		if expendable(target) {
			return nil
		}
		backup, err := moveAside(target)
		if err == nil {
			if Same(filepath.Dir(path), filepath.Dir(backup)) {
				backup = filepath.Join(filepath.Dir(path), filepath.Base(backup))
			}
			notice = fmt.Sprintf("kept the earlier %s as %s", path, backup)
		}
		return err
	})
	return notice, err
}

func isUntouched(target, kind string) bool {
	receipt, ok := receiptOf(target)
	written, err := os.ReadFile(receipt)
	if !ok || err != nil {
		return false
	}
	file, err := os.Open(target)
	if err != nil {
		return false
	}
	defer file.Close()
	return digest(kind, file) == string(written)
}

// receiptOf returns the file that holds the digest of the last output to target.
func receiptOf(target string) (path string, ok bool) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "snakelab", "outputs", fmt.Sprintf("%x", sha256.Sum256([]byte(target)))), err == nil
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
