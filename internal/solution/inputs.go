package solution

import (
	"fmt"
	"os"
	"path/filepath"

	"snakelab/core/judge"
	"snakelab/internal/files"
)

const maxInputs = 16 << 20

// InputFiles returns the paths, with each folder replaced by its .in files.
func InputFiles(paths []string) (list []string, err error) {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			list = append(list, path)
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		before := len(list)
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) == ".in" {
				list = append(list, filepath.Join(path, entry.Name()))
			}
		}
		if len(list) == before {
			return nil, fmt.Errorf("the folder %s has no .in files", path)
		}
	}
	return list, nil
}

// AddInputs adds the games in the user's files to those that are tried, and notes the lines that it skipped.
func (o *Options) AddInputs(paths []string) error {
	for _, path := range paths {
		text, err := files.ReadText(path, maxInputs)
		if err != nil {
			return err
		}
		games, skipped, err := judge.ReadInputs(text)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		o.Inputs = append(o.Inputs, games...)
		for _, note := range skipped {
			o.note(fmt.Sprintf("%s: %v", path, note))
		}
	}
	return nil
}
