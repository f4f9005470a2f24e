package web

import (
	"strings"

	"snakelab/internal/text"
	"snakelab/notebook/internal/literate"
)

// notebookWords are the phrases of a notebook's page, by the keys that its template and scripts use.
var notebookWords = map[string]text.Phrase{
	"hint":        "Edit any cell, and press Shift-Enter.",
	"code":        "Go code",
	"run":         "Run",
	"add":         "New cell",
	"reset":       "Reset",
	"remove":      "Remove",
	"runAll":      "Run all",
	"stop":        "Stop",
	"resetAll":    "Reset all",
	"download":    "Download",
	"sure":        "Discard what you wrote?",
	"notKept":     "The browser keeps no edits for this page. Download them before you leave.",
	"waiting":     "waiting",
	"running":     "running",
	"stopped":     "Stopped.",
	"died":        "The evaluator ended (%v).",
	"nothingLost": "Nothing was lost.",
	"lost":        "Lost: %v. Your code is kept, and the next run brings back what it needs.",
}

type notebookPage struct {
	page
	Notebook string // the file that a download starts from
}

func (b builder) addNotebook(p page) error {
	stem := strings.TrimSuffix(p.File, ".html")
	nb, err := literate.OpenEmbedded(b.notebooks, stem+".md", nil)
	if err != nil {
		return err
	}
	p.addWords(notebookWords)
	p.Script, p.ModuleSize = "notebook.js", len(b.site[moduleFile("cells")])
	if b.site[stem+".ipynb"], err = nb.Encode(literate.Jupyter); err != nil {
		return err
	}
	head, err := b.fill("head", p)
	if err != nil {
		return err
	}
	top, err := b.fill("top", notebookPage{p, stem + ".ipynb"})
	b.site[p.File] = nb.LivePage(head, top)
	return err
}
