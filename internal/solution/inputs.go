package solution

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"snakelab/core"
	"snakelab/core/judge"
	"snakelab/internal/files"
	"snakelab/internal/text"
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
			return nil, text.Errorf("the folder %s has no .in files", path)
		}
	}
	return list, nil
}

// AddInputs adds the games in the user's files to those that are tried, and notes the lines that it skipped.
func (o *Options) AddInputs(paths []string) error {
	for _, path := range paths {
		content, err := files.ReadText(path, maxInputs)
		if err != nil {
			return err
		}
		games, skipped, err := judge.ReadInputs(content, o.Korean)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		o.Inputs = append(o.Inputs, games...)
		for _, note := range skipped {
			o.note("%s: %v", path, note)
		}
		o.compareAnswers(strings.TrimSuffix(path, ".in")+".out", games)
	}
	return nil
}

// compareAnswers notes a file of answers that is wrong about its games. The check goes by the games alone.
func (o Options) compareAnswers(path string, games []string) {
	stated, err := files.ReadText(path, maxInputs)
	var right []string
	for _, input := range games {
		s, _ := core.Parse(input) // it has been read once
		right = append(right, strconv.Itoa(s.Run().Seconds))
	}
	if words := strings.Fields(stated); err == nil && !slices.Equal(words, right) {
		o.note("%s disagrees with its game: it says %.40q, but the answer is %.40s", path, strings.Join(words, " "), strings.Join(right, " "))
	}
}
