package solution

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"snakelab/internal/files"
)

const maxInputs = 16 << 20

// InputFiles returns the paths, with each folder replaced by its .in files.
func InputFiles(paths []string) ([]string, error) {
	return expand(paths, func(folder string) (inputs []string) {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return []string{folder} // reading it says why
		}
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) == ".in" {
				inputs = append(inputs, filepath.Join(folder, entry.Name()))
			}
		}
		return inputs
	}, "the folder %s has no .in files")
}

// AddInputs adds the games in the user's files to those that are tried, and notes the lines that it skipped.
func (o *Options) AddInputs(paths []string) error {
	for _, path := range paths {
		content, err := files.ReadText(path, maxInputs)
		if err != nil {
			return err
		}
		answers, notices, err := o.AddGames(content)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		for _, notice := range notices {
			o.Tell("%s: %v", path, notice)
		}
		// The check goes by the games alone, but their owner should hear of answers that are wrong.
		out := strings.TrimSuffix(path, ".in") + ".out"
		content, err = files.ReadText(out, maxInputs)
		stated, right := strings.Join(strings.Fields(content), " "), strings.Trim(fmt.Sprint(answers), "[]")
		if err == nil && stated != right {
			o.Tell("%s disagrees with its game: it says %.40q, but the answer is %.40s", out, stated, right)
		}
	}
	return nil
}
