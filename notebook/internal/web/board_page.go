package web

import (
	"html/template"

	"snakelab/core"
	"snakelab/core/judge"
	"snakelab/internal/text"
	"snakelab/notebook/internal/literate"
)

const cannotStart text.Phrase = "This page needs JavaScript, and must come from a web server rather than a file. The notebooks can be read without either."

// boardWords are the phrases of the first page, by the keys that its template and scripts use.
var boardWords = map[string]text.Phrase{
	"title":        "In which second does the snake die?",
	"problem":      "Baekjoon 3190",
	"cannotStart":  cannotStart,
	"eachSecond":   "In each second",
	"step1":        "The head moves one cell. If that is wall or snake, even the tail, the game ends: this second is the answer.",
	"step2":        "On an apple, the snake eats it and the tail stays. Otherwise the tail leaves its cell.",
	"step3":        "If a turn is listed for this second, the snake turns now, after the move.",
	"answer":       "Answer:",
	"noGame":       "The input is not a game yet. The reason is under it.",
	"board":        "Board",
	"clickChanges": "What a click changes",
	"appleTool":    "Apples",
	"turnTool":     "Turns",
	"undo":         "Undo",
	"redo":         "Redo",
	"zoomIn":       "Zoom in",
	"zoomOut":      "Zoom out",
	"play":         "Play",
	"pause":        "Pause",
	"back":         "One second back",
	"forward":      "One second on",
	"second":       "The second that is shown",
	"help":         "Click a cell to add or remove an apple. With Turns, or with Shift, click the route to add a turn, flip it and remove it. Keys: the arrows, A and T. Drag to move a zoomed board.",
	"cell":         "Cell %v",
	"visits":       "Cell %v. Change the turn at second:",
	"input":        "Input",
	"paste":        "Paste an input here",
	"sample":       "Sample",
	"lineN":        "N: the board has N × N cells. The snake starts on (1,1), heading right.",
	"lineK":        "K: how many apples.",
	"lineApple":    "K lines: an apple's row and column.",
	"lineL":        "L: how many turns.",
	"lineTurn":     "L lines: a second, then L for left or D for right.",
	"copy":         "Copy the input",
	"share":        "Copy the link",
	"copied":       "Copied.",
	"notCopied":    "The browser did not allow copying. Copy it by hand.",
	"printed":      "What did your program print?",
	"misreadings":  "What each misreading answers",
	"choose":       "Choose one to see it beside the true game.",
	"more":         "Read about it in the notebook",
}

type boardPage struct {
	page
	Style       template.CSS
	Misreadings []misreading
}

type misreading struct{ Name, Link, Sentence string }

func (b builder) addBoard(p page) error {
	p.addWords(boardWords)
	p.Script, p.ModuleSize = "board.js", len(b.site[moduleFile("board")])
	board := boardPage{page: p, Style: template.CSS(literate.Style)}
	for _, rule := range core.AllMisreadings() {
		name := rule.String()
		board.Misreadings = append(board.Misreadings, misreading{name, b.file("timing-rule", p.Language) + "#" + name, judge.Describe(rule, p.Language == text.Korean)})
	}
	html, err := b.fill("board", board)
	b.site[p.File] = []byte(html)
	return err
}
