package os

import (
	"fmt"
	"os"
	"syscall"
)

// A ProcAttr is the real one, except that it holds Files.
type ProcAttr struct {
	Dir   string
	Env   []string
	Files []*File
	Sys   *syscall.SysProcAttr
}

func startProcess(name string, argv []string, attr *ProcAttr) (*os.Process, error) {
	files, err := Real(attr.Files)
	if err != nil {
		return nil, err
	}
	return os.StartProcess(name, argv, &os.ProcAttr{Dir: attr.Dir, Env: attr.Env, Files: files, Sys: attr.Sys})
}

// Real returns the real files, for a child to inherit. A standard stream has none.
func Real(files []*File) ([]*os.File, error) {
	inherited := make([]*os.File, len(files))
	for i, f := range files {
		if s, ok := f.either().(*stream); ok {
			return nil, fmt.Errorf("a cell cannot hand %s to a child as a descriptor: set Stdin, Stdout or Stderr of an exec.Cmd", s.name)
		}
		inherited[i] = f.real()
	}
	return inherited, nil
}

// Unwrap replaces a File in an interface with the real one, if it has one, until restore is called.
func Unwrap[I any](field *I) (restore func()) {
	held := *field
	f, _ := any(held).(*File)
	if f.real() == nil {
		return func() {}
	}
	*field = any(f.real()).(I)
	return func() { *field = held }
}

// Own replaces a real file that the library returns in an interface with a File.
func Own[I any](result I, err error) (I, error) {
	if file, ok := any(result).(*os.File); ok {
		return any(&File{file}).(I), err
	}
	return result, err
}
