package files

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write puts data in a file in one step, so that the file is whole wherever the program stops.
// It follows a symbolic link, keeps an existing file's mode, gives a new file the umask's, and
// refuses a read-only file. A device or a pipe, such as /dev/stdout, is written to, not replaced.
func Write(path string, data []byte) error {
	_, err := write(path, data, func() bool { return false })
	return err
}

// write asks keep whether a file that it is about to replace with other content needs a backup.
func write(path string, data []byte, keep func() bool) (notice string, err error) {
	defer func() {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err // its path may be the temporary file's
		}
		if err != nil {
			err = fmt.Errorf("cannot write %s: %w", path, err)
		}
	}()
	old, err := os.Stat(path)
	switch {
	case path == "":
		return "", errors.New("the name is empty")
	case errors.Is(err, fs.ErrNotExist):
		old = nil
	case err != nil:
		return "", err
	case old.IsDir():
		return "", errors.New("it is a folder")
	case standardStream(old) != nil:
		_, err := standardStream(old).Write(data)
		return "", err
	case !old.Mode().IsRegular():
		return "", os.WriteFile(path, data, 0)
	case holds(path, old, data):
		return "", nil
	case !isWritable(path, old):
		return "", errors.New("it is read-only")
	}
	backup, err := replace(resolve(path), old, data, keep)
	if backup == "" {
		return "", err
	}
	if Same(filepath.Dir(path), filepath.Dir(backup)) {
		backup = filepath.Join(filepath.Dir(path), filepath.Base(backup))
	}
	return fmt.Sprintf("kept the earlier %s as %s", path, backup), err
}

// replace moves a finished temporary file over target, which old describes if it exists.
func replace(target string, old fs.FileInfo, data []byte, keep func() bool) (backup string, err error) {
	defer holdSignals()()
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
	}
	temporary, err := os.OpenFile(filepath.Join(filepath.Dir(target), ".snakelab-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return "", err
	}
	defer os.Remove(temporary.Name())
	if old != nil {
		_ = temporary.Chmod(mode) // undoes the umask, where the file system has modes at all
	}
	_, err = temporary.Write(data)
	err = errors.Join(err, temporary.Sync(), temporary.Close())
	if err == nil && old != nil && old.Size() > 0 && keep() {
		backup, err = moveAside(target)
	}
	if err != nil {
		return "", err
	}
	return backup, os.Rename(temporary.Name(), target)
}

// standardStream returns stdout or stderr if it is the given file. A shell may have
// pointed it at a regular file, which must then be added to and not replaced.
func standardStream(file fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, file) {
			return stream
		}
	}
	return nil
}

func holds(path string, info fs.FileInfo, data []byte) bool {
	if info.Size() != int64(len(data)) {
		return false
	}
	content, err := os.ReadFile(path)
	return err == nil && bytes.Equal(content, data)
}

// isWritable asks the mode as well as the system, which lets an administrator write to anything.
func isWritable(path string, info fs.FileInfo) bool {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		file.Close()
	}
	return info.Mode()&0o222 != 0 && !errors.Is(err, fs.ErrPermission)
}
