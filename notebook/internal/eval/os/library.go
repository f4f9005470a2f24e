package os

import (
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
)

// Adapt replaces those of a package's symbols that mention a file or use a standard stream.
func (s *Streams) Adapt(path string, symbols map[string]reflect.Value) {
	for name, value := range s.replacements(path) {
		symbols[name] = reflect.ValueOf(value)
	}
	switch path {
	case "os":
		for name, variable := range map[string]**File{"Stdin": &s.stdin, "Stdout": &s.stdout, "Stderr": &s.stderr} {
			symbols[name] = reflect.ValueOf(variable).Elem()
		}
	case "log":
		s.atEachStart(func() { log.SetOutput(s.stderr) })
	case "flag":
		s.atEachStart(func() { flag.CommandLine = s.newFlagSet(os.Args[0], flag.ContinueOnError) })
	case "text/scanner":
		s.scanner.renew(s.Stderr(), true)
	}
}

func (s *Streams) replacements(path string) map[string]any {
	createTemp := func(dir, pattern string) (*File, error) { return wrap(os.CreateTemp(dir, pattern)) }
	switch path {
	case "os":
		return map[string]any{
			"File": (*File)(nil), "Root": (*Root)(nil), "NewFile": s.newFile, "Pipe": pipe, "CreateTemp": createTemp,
			"OpenFile": s.openFile, "ReadFile": s.readFile, "WriteFile": s.writeFile, "Stat": s.stat,
			"ProcAttr": (*ProcAttr)(nil), "StartProcess": startProcess,
			"DirFS":      func(dir string) fs.FS { return folder{os.DirFS(dir).(wholeFS)} },
			"Open":       func(name string) (*File, error) { return s.openFile(name, os.O_RDONLY, 0) },
			"Create":     func(name string) (*File, error) { return s.openFile(name, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o666) },
			"OpenInRoot": func(dir, name string) (*File, error) { return wrap(os.OpenInRoot(dir, name)) },
			"OpenRoot":   func(name string) (*Root, error) { return wrapRoot(os.OpenRoot(name)) },
		}
	case "io/ioutil":
		return map[string]any{"ReadFile": s.readFile, "WriteFile": s.writeFile, "TempFile": createTemp}
	case "fmt":
		return map[string]any{
			"Print":   func(a ...any) (int, error) { return fmt.Fprint(s.stdout, a...) },
			"Println": func(a ...any) (int, error) { return fmt.Fprintln(s.stdout, a...) },
			"Printf":  func(format string, a ...any) (int, error) { return fmt.Fprintf(s.stdout, format, a...) },
			"Scan":    func(a ...any) (int, error) { return fmt.Fscan(s.stdin, a...) },
			"Scanln":  func(a ...any) (int, error) { return fmt.Fscanln(s.stdin, a...) },
			"Scanf":   func(format string, a ...any) (int, error) { return fmt.Fscanf(s.stdin, format, a...) },
		}
	case "flag":
		return map[string]any{"NewFlagSet": s.newFlagSet}
	case "runtime/debug":
		return map[string]any{
			"PrintStack":     func() { _, _ = s.stderr.Write(debug.Stack()) }, // the real one drops the error too
			"SetCrashOutput": func(f *File, options debug.CrashOptions) error { return debug.SetCrashOutput(f.real(), options) },
		}
	}
	return nil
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
	if fd < uintptr(len(streamNames)) {
		return s.openStream(int(fd), name)
	}
	file, _ := wrap(os.NewFile(fd, name), nil)
	return file
}

var descriptorPath = regexp.MustCompile(`^/(?:dev|proc/(?:self|` + strconv.Itoa(os.Getpid()) + `))/fd/([012])$`)

// streamAt returns the standard stream that a path names or links to, on any system, or nil.
func (s *Streams) streamAt(name string) *File {
	const mostLinks = 8
	path := filepath.Clean(name)
	for range mostLinks {
		if fd := slices.Index(streamNames[:], filepath.ToSlash(path)); fd >= 0 {
			return s.openStream(fd, name)
		}
		if match := descriptorPath.FindStringSubmatch(filepath.ToSlash(path)); match != nil {
			return s.openStream(int(match[1][0]-'0'), name)
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = filepath.Join(filepath.Dir(path), target); filepath.IsAbs(target) {
			path = target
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
