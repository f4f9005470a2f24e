package solution

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"snakelab/internal/text"
)

// A Class is a check of several files, which writes a row for each as it comes.
type Class struct {
	Options
	Out       io.Writer
	JSON, CSV bool // if neither, the rows are text, and a count of each mistake follows
	// WritePage, if set, is given a web page for each row, and at the end their index.
	WritePage func(name, html string) error
}

// Check judges the given files, and those in the given folders and below. One bad file does not stop the rest.
// Before each row, Progress is given an empty line.
func (c Class) Check(ctx context.Context, paths []string) (allPassed bool, err error) {
	files, err := expand(paths, solutionsIn, "the folder %s holds no solution")
	if err != nil {
		return false, err
	}
	var rows []row
	width := 0
	for _, file := range files {
		width = max(width, text.Width(text.Visible(file)))
	}
	for i, file := range files {
		o := c.Options
		if c.Progress != nil {
			o.Progress = func(line string) { c.Progress(fmt.Sprintf("%d/%d: %s", i+1, len(files), line)) }
		}
		report, err := CheckFile(ctx, file, o)
		if ctx.Err() != nil {
			return false, ctx.Err()
		}
		if errors.Is(err, errNoProgram) && !slices.Contains(paths, file) {
			o.Tell("skipped %s, which holds no program", file)
			continue
		}
		r := c.newRow(file, report, err)
		if err := errors.Join(c.addPage(&r, rows), c.write(r, len(rows) == 0, width)); err != nil {
			return false, err
		}
		rows = append(rows, r)
	}
	if len(rows) == 0 {
		return false, text.Errorf("none of the files holds a program")
	}
	return c.conclude(rows)
}

// expand replaces each folder among the paths by the files that list finds in it, and complains if there are none.
func expand(paths []string, list func(folder string) []string, complaint text.Phrase) (files []string, err error) {
	for _, path := range paths {
		found := []string{path}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			found = list(path)
		}
		if len(found) == 0 {
			return nil, text.Errorf(complaint, path)
		}
		files = append(files, found...)
	}
	return files, nil
}

// byProducts are the extensions of what lies beside solutions, and is nobody's answer.
var byProducts = strings.Fields(".in .out .ans .h .hpp .o .obj .exe .class .pyc .bak .csv .tsv .xlsx .html .json")

// solutionsIn lists the files in a folder and below, apart from hidden files and by-products.
func solutionsIn(folder string) (files []string) {
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error { // it fails only if we do
		file, base := filepath.Join(folder, name), filepath.Base(name)
		hidden := name != "." && (strings.HasPrefix(base, ".") || base == "__pycache__" || base == "__MACOSX")
		switch info, broken := os.Stat(file); {
		case err == nil && hidden && entry.IsDir():
			return fs.SkipDir
		case hidden, slices.Contains(byProducts, strings.ToLower(filepath.Ext(base))):
		case err != nil, broken != nil, info.Mode().IsRegular(): // an unreadable folder or a broken link gets a row, which says so
			files = append(files, file)
		}
		return nil
	})
	return files
}
