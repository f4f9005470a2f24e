package web

import (
	"html/template"

	"snakelab/internal/text"
	"snakelab/notebook/internal/literate"
)

// checkWords are the phrases of "Check my solution", by the keys that its template and scripts use.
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
	"slower":      "Here Go is interpreted, hundreds of times slower than on a judge. If your program is slow rather than endless, use the command.",
	"shallower":   "A browser has a smaller stack than a judge. If your recursion is deep rather than endless, use the command.",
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
