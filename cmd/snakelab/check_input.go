package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"snakelab/core/judge"
)

const maxOwnBytes = 16 << 20

// loadInputs reads the user's games from files, and from the .in files of folders.
func loadInputs(paths []string) ([]string, error) {
	var games []string
	for _, path := range paths {
		files, err := inputFiles(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			more, err := loadInput(file)
			if err != nil {
				return nil, err
			}
			games = append(games, more...)
		}
	}
	return games, nil
}

func inputFiles(path string) (files []string, err error) {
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

func loadInput(path string) ([]string, error) {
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
	games, _, err := judge.ReadInputs(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return games, nil
}
