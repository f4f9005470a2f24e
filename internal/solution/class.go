package solution

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"snakelab/core/judge"
	"snakelab/internal/text"
)

// A Row is the result for one file of several.
type Row struct {
	File   string
	Report judge.Report
	Err    error // why there is no report
}

// byProducts are the extensions of what lies beside solutions, and is nobody's answer.
var byProducts = strings.Fields(".in .out .ans .h .hpp .o .obj .exe .class .pyc .bak .csv .tsv .xlsx .html .json")

// A Class is a list of files to judge.
type Class struct {
	files []string
	named []string // those that the user named, which get a row whatever they hold
}

// Gather lists the given files, and those in the given folders and below, apart from hidden files and by-products.
func Gather(paths []string) (Class, error) {
	var class Class
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			class.files, class.named = append(class.files, path), append(class.named, path)
			continue
		}
		before := len(class.files)
		_ = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error { // it fails only if we do
			file, base := filepath.Join(path, name), filepath.Base(name)
			hidden := name != "." && (strings.HasPrefix(base, ".") || base == "__pycache__" || base == "__MACOSX")
			switch {
			case err == nil && hidden && entry.IsDir():
				return fs.SkipDir
			case hidden, slices.Contains(byProducts, strings.ToLower(filepath.Ext(base))):
			case err != nil, isRegular(file): // an unreadable folder gets a row, which says so
				class.files = append(class.files, file)
			}
			return nil
		})
		if len(class.files) == before {
			return Class{}, text.Errorf("the folder %s holds no solution", path)
		}
	}
	return class, nil
}

// isRegular is also true of a broken link, whose owner should hear of it.
func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err != nil || info.Mode().IsRegular()
}

// Check judges each file in turn, and hands on its row. One bad file does not stop the rest.
func (c Class) Check(ctx context.Context, o Options, each func(Row) error) error {
	progress, rows := o.Progress, 0
	for i, file := range c.files {
		if progress != nil {
			o.Progress = func(line string) { progress(fmt.Sprintf("%d/%d: %s", i+1, len(c.files), line)) }
		}
		report, err := CheckFile(ctx, file, o)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if errors.Is(err, errNoProgram) && !slices.Contains(c.named, file) {
			o.note("skipped %s, which holds no program", file)
			continue
		}
		rows++
		if err := each(Row{file, report, err}); err != nil {
			return err
		}
	}
	if rows == 0 {
		return text.Errorf("none of the files holds a program")
	}
	return nil
}
