// Command refresh runs each Markdown notebook in a folder and writes its .ipynb.
// A cell whose output varies keeps the one that "snakelab notebook run" last stored.
//
// It is a package of its own, named to sort after eval, so that "go generate ./..."
// reaches it once the interpreter's symbols are current.
package main

//go:generate go run . ../..

import (
	"context"
	"log"
	"os"
	"path/filepath"
	"strings"

	"snakelab/internal/files"
	"snakelab/notebook/internal/eval"
	"snakelab/notebook/internal/literate"
)

func main() {
	eval.ServeIfWorker()
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: refresh FOLDER")
	}
	entries, err := os.ReadDir(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	status := 0
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".md" {
			continue
		}
		if err := refresh(filepath.Join(os.Args[1], entry.Name())); err != nil {
			log.Print(err)
			status = 1
		}
	}
	os.Exit(status)
}

func refresh(path string) error {
	nb, err := literate.Open(path, func(warning string) { log.Print(warning) })
	if err != nil {
		return err
	}
	if err := nb.RunSteady(context.Background()); err != nil {
		return err
	}
	if _, err := nb.Save(); err != nil {
		return err
	}
	data, err := nb.Encode(literate.Jupyter)
	if err != nil {
		return err
	}
	return files.Write(strings.TrimSuffix(path, ".md")+".ipynb", data) // git is the backup
}
