package os

import (
	"io"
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

func startProcess(name string, argv []string, attr *ProcAttr) (process *os.Process, err error) {
	given := &os.ProcAttr{Dir: attr.Dir, Env: attr.Env, Sys: attr.Sys}
	err = Lend(attr.Files, &given.Files, func() error {
		process, err = os.StartProcess(name, argv, given)
		return err
	})
	return process, err
}

// Lend puts a real file for each of files in lent, and calls start. A standard stream is lent as a pipe.
func Lend(files []*File, lent *[]*os.File, start func() error) (err error) {
	*lent = make([]*os.File, len(files))
	for i, f := range files {
		file := f.real()
		if s, ok := f.either().(*stream); ok && s.fd != 0 {
			file, err = s.streams.children[s.fd-1].open()
		} else if ok {
			if file, err = feed(s); err == nil {
				defer file.Close()
			}
		}
		if err != nil {
			return err
		}
		(*lent)[i] = file
	}
	return start()
}

// feed returns a pipe that gives what source does.
func feed(source io.Reader) (*os.File, error) {
	from, to, err := os.Pipe()
	if err == nil {
		go func() {
			defer to.Close()
			_, _ = io.Copy(to, source) // the child need not read it all
		}()
	}
	return from, err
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
