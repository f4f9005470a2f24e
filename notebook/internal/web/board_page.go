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

// checkWords are the phrases of "Check my solution", which shares the first page's opening and style.
var checkWords = map[string]text.Phrase{
	"cannotStart": cannotStart,
	"title":       "Check my solution",
	"lead":        "Paste it below, to find out on which game it goes wrong, and why.",
	"language":    "The solution's language",
	"solution":    "Your solution",
	"check":       "Check",
	"stop":        "Stop",
	"stopped":     "Stopped.",
	"keys":        "Give the whole program, as you would submit it. Shift-Enter checks it. Escape and then Tab leaves the editor.",
	"empty":       "Paste a solution first.",
	"unsupported": "This page runs Python, JavaScript and Go. For this program, use the command.",
	"loadingPart": "Loading %v…",
	"changed":     "The solution has changed since this report.",
	"onBoard":     "Open this game on the board",
	"slowTitle":   "timeout here, so no verdict",
	"slow":        "The program did not finish the game below in %v s. Go is interpreted here, hundreds of times slower than on a judge, so the page cannot tell an endless loop from a slow program.",
	"noVerdict":   "no verdict",
	"deep":        "The program filled the stack on the game below. A browser's is smaller than a judge's, so the page cannot tell endless recursion from deep recursion.",
	"lacking":     "The program uses something that this page cannot run, and a judge may.",
	"useCommand":  "No failure was found before that. The command can judge it:",
	"how":         "How it works",
	"howItWorks":  "Your program plays hundreds of games. If it fails one, you get the smallest such game, and the mistake that explains its answers.",
	"private":     "It all happens in this tab. Your code is sent nowhere.",
	"others":      "C, C++, Java, Kotlin and Rust",
	"command":     "The command checks those, with your own compiler. Install Go, and run this in a clone of snakelab:",
}

func (b builder) addCheck(p page) error {
	p.addWords(checkWords)
	p.Script, p.RunsSolutions = "check.js", true
	html, err := b.fill("check", boardPage{page: p, Style: template.CSS(literate.Style)})
	b.site[p.File] = []byte(html)
	return err
}
