package files

import (
	"os"
	"path/filepath"
)

// resolve returns the absolute path at which a file is or would be made, with its links followed.
func resolve(path string) string {
	const mostLinks = 255
	if here, err := os.Getwd(); err == nil && filepath.VolumeName(path) == "" && !os.IsPathSeparator(path[0]) {
		path = here + string(filepath.Separator) + path
	}
	for range mostLinks {
		dir, name := filepath.Split(path) // not cleaned: ".." after a link leaves the link's target
		if followed, err := filepath.EvalSymlinks(dir + "."); err == nil {
			path = filepath.Join(followed, name)
		}
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(link) {
			link = filepath.Dir(path) + string(filepath.Separator) + link
		}
		path = link
	}
	return path
}

// Same reports whether two paths name one file, which need not exist yet. An empty path names none.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	return a != "" && b != "" && resolve(a) == resolve(b)
}
