package os

import (
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Lacking are the names of the library that give or take a real file, and have no replacement. Cells must not use them.
var Lacking = strings.Fields("os.OpenInRoot os.OpenRoot os.Root os.ProcAttr os.StartProcess exec.ExtraFiles debug.SetCrashOutput")

// Replacements returns, by package, what takes the place of the names that mention
// a file or use a standard stream. For a variable that is a pointer to it.
func (s *Streams) Replacements() map[string]map[string]any {
	createTemp := func(dir, pattern string) (*File, error) { return wrap(os.CreateTemp(dir, pattern)) }
	return map[string]map[string]any{
		"os": {
			"Stdin": &s.stdin, "Stdout": &s.stdout, "Stderr": &s.stderr,
			"File": (*File)(nil), "NewFile": s.newFile, "Pipe": pipe, "CreateTemp": createTemp,
			"OpenFile": s.openFile, "ReadFile": s.readFile, "WriteFile": s.writeFile, "Stat": s.stat,
			"DirFS":  func(dir string) fs.FS { return folder{os.DirFS(dir).(wholeFS)} },
			"Open":   func(name string) (*File, error) { return s.openFile(name, os.O_RDONLY, 0) },
			"Create": func(name string) (*File, error) { return s.openFile(name, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o666) },
		},
		"io/ioutil": {"ReadFile": s.readFile, "WriteFile": s.writeFile, "TempFile": createTemp},
		"fmt": {
			"Print":   func(a ...any) (int, error) { return fmt.Fprint(s.stdout, a...) },
			"Println": func(a ...any) (int, error) { return fmt.Fprintln(s.stdout, a...) },
			"Printf":  func(format string, a ...any) (int, error) { return fmt.Fprintf(s.stdout, format, a...) },
			"Scan":    func(a ...any) (int, error) { return fmt.Fscan(s.stdin, a...) },
			"Scanln":  func(a ...any) (int, error) { return fmt.Fscanln(s.stdin, a...) },
			"Scanf":   func(format string, a ...any) (int, error) { return fmt.Fscanf(s.stdin, format, a...) },
		},
		"flag": {"NewFlagSet": s.newFlagSet},
	}
}

func (s *Streams) newFlagSet(name string, handling flag.ErrorHandling) *flag.FlagSet {
	set := flag.NewFlagSet(name, handling)
	set.SetOutput(s.stderr)
	return set
}

func pipe() (r, w *File, err error) {
	from, to, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	return &File{from}, &File{to}, nil
}

func (s *Streams) newFile(fd uintptr, name string) *File {
	if fd < uintptr(len(s.standard)) {
		return s.openStream(int(fd), name)
	}
	file, _ := wrap(os.NewFile(fd, name), nil)
	return file
}

// streamPaths name the three descriptors in turn, on any system.
var streamPaths = strings.Fields("/dev/stdin /dev/stdout /dev/stderr /dev/fd/0 /dev/fd/1 /dev/fd/2 /proc/self/fd/0 /proc/self/fd/1 /proc/self/fd/2")

// streamAt returns the standard stream that a path names or links to, or nil.
func (s *Streams) streamAt(name string) *File {
	const mostLinks = 40 // as on Linux
	path := name
	for range mostLinks {
		if i := slices.Index(streamPaths, filepath.ToSlash(filepath.Clean(path))); i >= 0 {
			return s.openStream(i%len(s.standard), name)
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		folder, _ := filepath.Split(path)
		if path = target; !filepath.IsAbs(target) {
			path = folder + target
		}
	}
	return nil
}

func (s *Streams) openFile(name string, flag int, perm fs.FileMode) (*File, error) {
	if stream := s.streamAt(name); stream != nil {
		return stream, nil
	}
	return wrap(os.OpenFile(name, flag, perm))
}

func (s *Streams) readFile(name string) ([]byte, error) {
	if stream := s.streamAt(name); stream != nil {
		return io.ReadAll(stream)
	}
	return os.ReadFile(name)
}

func (s *Streams) writeFile(name string, data []byte, perm fs.FileMode) error {
	if stream := s.streamAt(name); stream != nil {
		_, err := stream.Write(data)
		return err
	}
	return os.WriteFile(name, data, perm)
}

func (s *Streams) stat(name string) (fs.FileInfo, error) {
	if stream := s.streamAt(name); stream != nil {
		return stream.Stat()
	}
	return os.Stat(name)
}
