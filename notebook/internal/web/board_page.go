package web

import (
	"html/template"

	"snakelab/core"
	"snakelab/core/judge"
	"snakelab/internal/text"
	"snakelab/notebook/internal/literate"
)

// boardWords are the phrases of the first page, by the keys that its template and scripts use.
var boardWords = map[string]text.Phrase{
	"title":       "In which second does the snake die?",
	"lead":        "Change the apples and the turns, and watch the answer follow.",
	"problem":     "Baekjoon 3190",
	"noScript":    "The board needs JavaScript. The notebooks can be read without it.",
	"answer":      "The answer is",
	"appleTool":   "Apples",
	"turnTool":    "Turns",
	"undo":        "Undo",
	"zoom":        "Zoom",
	"help":        "Click a cell to add or remove an apple. With Turns chosen, or with Shift, click a point on the route to add a turn, flip it and remove it. By keyboard: the arrows, A and T.",
	"cell":        "Cell %v",
	"visits":      "Cell %v. Change the turn at second:",
	"offRoute":    "A turn goes on a cell of the route, after the start and before the end.",
	"input":       "Input",
	"paste":       "Paste an input here",
	"sample":      "Sample",
	"copy":        "Copy the input",
	"share":       "Copy the link",
	"copied":      "Copied.",
	"notCopied":   "The browser did not allow copying. Copy it by hand.",
	"misreadings": "What each misreading answers",
	"printed":     "What did your program print?",
	"right":       "That is the right answer.",
	"suspects":    "That is the answer of: %v",
	"noSuspect":   "No misreading gives that here, alone or in a pair.",
	"replay":      "Replay",
}

type boardPage struct {
	page
	Style       template.CSS
	Misreadings []misreading
}

type misreading struct{ Name, Link, Sentence string }

func (b builder) addBoard(p page) error {
	p.addWords(boardWords)
	p.Script, p.ModuleSize, p.InlineScripts = "board.js", len(b.site[moduleFile("board")]), true
	board := boardPage{page: p, Style: template.CSS(literate.Style)}
	for _, rule := range core.AllMisreadings() {
		name := rule.String()
		board.Misreadings = append(board.Misreadings, misreading{name, b.file("timing-rule", p.Language) + "#" + name, judge.Describe(rule, p.Language == text.Korean)})
	}
	html, err := b.fill("board", board)
	b.site[p.File] = []byte(html)
	return err
}
