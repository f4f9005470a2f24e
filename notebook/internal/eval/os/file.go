// Package os stands in for the files of the real package os in cells.
//
// A cell's standard streams lead to its front. Real descriptors could not say when
// a cell wants to read, which is when a front prompts, nor in which order two of them
// were written, and a browser has none. So every *os.File of a cell is a [File] of this
// package, and however a stream is reached, the call ends up here.
// The package has the real one's name so that %T prints what it should.
//
//nolint:revive // the methods here are documented in the real package
package os

import (
	"io"
	"io/fs"
	"os"
	"syscall"
	"time"
)

// A File is a real file or a standard stream. As with the real type, a nil one fails and does not panic.
type File struct{ handle handle }

// A handle has the methods that real files and standard streams share.
type handle interface {
	io.ReadWriteSeeker
	io.ReaderAt
	io.Closer
	Fd() uintptr
	Name() string
	Stat() (fs.FileInfo, error)
	Sync() error
}

func wrap(file *os.File, err error) (*File, error) {
	if file == nil {
		return nil, err
	}
	return &File{file}, err
}

func (f *File) either() handle {
	if f == nil || f.handle == nil {
		return (*os.File)(nil)
	}
	return f.handle
}

// real is nil for a standard stream, which thus refuses the call.
func (f *File) real() *os.File {
	file, _ := f.either().(*os.File)
	return file
}

// These are the methods of the real File.

func (f *File) Close() error                             { return f.either().Close() }
func (f *File) Fd() uintptr                              { return f.either().Fd() }
func (f *File) Name() string                             { return f.either().Name() }
func (f *File) Read(p []byte) (int, error)               { return f.either().Read(p) }
func (f *File) ReadAt(p []byte, at int64) (int, error)   { return f.either().ReadAt(p, at) }
func (f *File) ReadFrom(r io.Reader) (int64, error)      { return io.Copy(f.either(), r) }
func (f *File) Seek(to int64, whence int) (int64, error) { return f.either().Seek(to, whence) }
func (f *File) Stat() (fs.FileInfo, error)               { return f.either().Stat() }
func (f *File) Sync() error                              { return f.either().Sync() }
func (f *File) Write(p []byte) (int, error)              { return f.either().Write(p) }
func (f *File) WriteString(s string) (int, error)        { return io.WriteString(f.either(), s) }
func (f *File) WriteTo(w io.Writer) (int64, error)       { return io.Copy(w, f.either()) }
func (f *File) Chdir() error                             { return f.real().Chdir() }
func (f *File) Chmod(mode fs.FileMode) error             { return f.real().Chmod(mode) }
func (f *File) Chown(uid, gid int) error                 { return f.real().Chown(uid, gid) }
func (f *File) ReadDir(n int) ([]fs.DirEntry, error)     { return f.real().ReadDir(n) }
func (f *File) Readdir(n int) ([]fs.FileInfo, error)     { return f.real().Readdir(n) }
func (f *File) Readdirnames(n int) ([]string, error)     { return f.real().Readdirnames(n) }
func (f *File) SetDeadline(t time.Time) error            { return f.real().SetDeadline(t) }
func (f *File) SetReadDeadline(t time.Time) error        { return f.real().SetReadDeadline(t) }
func (f *File) SetWriteDeadline(t time.Time) error       { return f.real().SetWriteDeadline(t) }
func (f *File) SyscallConn() (syscall.RawConn, error)    { return f.real().SyscallConn() }
func (f *File) Truncate(size int64) error                { return f.real().Truncate(size) }
func (f *File) WriteAt(p []byte, at int64) (int, error)  { return f.real().WriteAt(p, at) }

// A folder is the real file system of a directory, except that it opens Files.
type folder struct{ wholeFS }

type wholeFS interface {
	fs.ReadDirFS
	fs.ReadFileFS
	fs.ReadLinkFS
	fs.StatFS
}

func (f folder) Open(name string) (fs.File, error) { return Own(f.wholeFS.Open(name)) }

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
