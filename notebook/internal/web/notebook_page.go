package web

import (
	"bytes"
	"encoding/json"
	"strings"

	"snakelab/internal/text"
	"snakelab/notebook/internal/literate"
)

// notebookWords are the phrases of a notebook's page, by the keys that its template and scripts use.
var notebookWords = map[string]text.Phrase{
	"hint":     "Edit any cell, and press Shift-Enter. Tab completes or indents; Esc, then Tab, leaves the cell.",
	"notLive":  "The cells can be run once their script has loaded. That takes JavaScript, and a web server: a file: address will not do.",
	"code":     "Go code. Press Escape, then Tab, to leave it.",
	"number":   "cell %v",
	"run":      "Run",
	"add":      "New cell",
	"reset":    "Reset",
	"remove":   "Remove",
	"runAll":   "Run all",
	"stop":     "Stop",
	"resetAll": "Reset all",
	"download": "Download",
	"sure":     "Discard what you wrote?",
	"notKept":  "The browser could not store your edits. Download them before you leave.",

	"waiting":       "waiting",
	"waitingFor":    "waiting for cell %v",
	"running":       "running",
	"failed":        "Cell %v failed.",
	"notRun":        "Not run, because cell %v failed.",
	"show":          "Go there",
	"stopped":       "Stopped.",
	"skipped":       "Stopped. It is skipped until you edit it or run it yourself.",
	"without":       "Skipped above, since you stopped it: cell %v",
	"died":          "The evaluator ended (%v).",
	"nothingLost":   "Nothing was lost.",
	"lost":          "The variables were lost. The next run starts from the first cell.",
	"needsCompiler": "This cell needs a compiler, which a browser lacks. A result below is the stored one. Download the notebook to run it with snakelab.",
	"measuredHere":  "Measured just now, on this device.",
}

type notebookPage struct {
	page
	Download string          // the name of a download
	Jupyter  json.RawMessage // what a download starts from. It is in the page, so that the two are always of one edition.
}

func (b builder) addNotebook(p page) error {
	stem := strings.TrimSuffix(p.File, ".html")
	nb, err := literate.Library{FS: b.notebooks}.Open(stem, nil)
	if err != nil {
		return err
	}
	p.addWords(notebookWords)
	p.Script, p.ModuleSize = "notebook.js", len(b.site[moduleFile("cells")])
	data := notebookPage{page: p, Download: stem + ".ipynb"}
	if data.Jupyter, err = nb.Encode(literate.Jupyter); err != nil {
		return err
	}
	parts := map[string]string{}
	for _, name := range []string{"head", "top", "bottom"} {
		if parts[name], err = b.fill(name, data); err != nil {
			return err
		}
	}
	b.site[p.File] = bytes.Replace(nb.LivePage(parts["head"], parts["top"]), []byte("</body>"), []byte(parts["bottom"]+"</body>"), 1)
	return nil
}
