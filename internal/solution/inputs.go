package solution

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"snakelab/core"
	"snakelab/internal/files"
	"snakelab/internal/text"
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
		inputs, answers, reader, err := readGames(content)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		o.Inputs = append(o.Inputs, inputs...)
		for _, notice := range reader.NoticesIn(o.Language()) {
			o.note("%s: %v", path, notice)
		}
		// The check goes by the games alone, but their owner should hear of answers that are wrong.
		out := strings.TrimSuffix(path, ".in") + ".out"
		if stated, err := files.ReadText(out, maxInputs); err == nil && !slices.Equal(strings.Fields(stated), answers) {
			o.note("%s disagrees with its game: it says %.40q, but the answer is %.40s", out, strings.Join(strings.Fields(stated), " "), strings.Join(answers, " "))
		}
	}
	return nil
}

// readGames reads one game or a list of them, within the problem's limits. The reader knows what it skipped.
func readGames(content string) (inputs, answers []string, reader *core.Reader, err error) {
	one, list := core.NewReader(strings.NewReader(content)), core.NewReader(strings.NewReader(content))
	one.Strict, list.Strict = true, true
	s, notOneGame := one.Game()
	if notOneGame == nil { // its own text keeps the order of its apples
		return []string{content}, []string{strconv.Itoa(s.Run().Seconds)}, one, nil
	}
	for s, err = list.Next(); err == nil; s, err = list.Next() {
		inputs, answers = append(inputs, s.Input()), append(answers, strconv.Itoa(s.Run().Seconds))
	}
	switch ended := errors.Is(err, io.EOF); {
	case len(inputs) == 0, len(inputs) == 1 && ended:
		return nil, nil, nil, notOneGame
	case !ended:
		return nil, nil, nil, text.Errorf("game %d: %v", len(inputs)+1, err)
	}
	return inputs, answers, list, nil
}
