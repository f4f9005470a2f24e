package suite

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"snakelab/core"
)

const maxOwnBytes = 16 << 20

// Load reads the user's games from files, and from the .in files of folders.
// A file holds one game, or several back to back, within the problem's limits.
func Load(paths []string) ([]Game, error) {
	var games []Game
	for _, path := range paths {
		files, err := expand(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			more, err := loadFile(file)
			if err != nil {
				return nil, err
			}
			games = append(games, more...)
		}
	}
	return games, nil
}

func expand(path string) (files []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, nil
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".in" {
			files = append(files, filepath.Join(path, entry.Name()))
		}
	}
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("the folder %s has no .in files", path)
	}
	return files, err
}

func loadFile(path string) ([]Game, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxOwnBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxOwnBytes {
		return nil, fmt.Errorf("%s is larger than %d MiB, the limit for a file of games", path, maxOwnBytes>>20)
	}
	games, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return games, nil
}

func parse(text []byte) ([]Game, error) {
	strict := func() *core.Reader {
		r := core.NewReader(bytes.NewReader(text))
		r.Strict = true
		return r
	}
	only, notOneGame := strict().Game()
	if notOneGame == nil {
		return []Game{{only, User, appleOrder(only, string(text))}}, nil
	}
	var games []Game
	for batch := strict(); ; {
		s, err := batch.Next()
		switch {
		case err == nil:
			games = append(games, Game{Scenario: s, Origin: User})
		case len(games) == 0, len(games) == 1 && errors.Is(err, io.EOF):
			return nil, notOneGame
		case errors.Is(err, io.EOF):
			return games, nil
		default:
			return nil, fmt.Errorf("game %d: %w", len(games)+1, err)
		}
	}
}

// appleOrder recovers what a scenario forgets: the order in which the lines of its text list the apples.
func appleOrder(s core.Scenario, text string) (order []core.Point) {
	apples := s.Apples()
	for line := range strings.Lines(text) {
		var p core.Point
		if _, err := fmt.Sscan(line, &p.Row, &p.Col); err == nil && slices.Contains(apples, p) {
			order = append(order, p)
		}
	}
	return order
}
