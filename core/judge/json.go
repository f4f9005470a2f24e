package judge

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

// document is what --json prints. Every field is always there, and null where it does not apply.
type document struct {
	Verdict   Verdict  `json:"verdict"`
	Games     int      `json:"games"`
	Seed      int      `json:"seed"`
	Input     *string  `json:"input"`
	Expected  *int     `json:"expected"`
	Got       *string  `json:"got"`
	Diagnosis []string `json:"diagnosis"`
	Message   string   `json:"message"`
	Stderr    string   `json:"stderr"`
}

// JSON returns the report as one line.
func (r Report) JSON() string {
	d := document{Verdict: r.Verdict, Games: r.Games, Seed: r.seed, Diagnosis: r.Diagnosis.Names(), Message: r.language.headline(r), Stderr: shorten(r.refusal)}
	if t := r.failure; t != nil {
		d.Input, d.Expected, d.Got, d.Stderr = new(t.game.Input()), &t.expected, new(shorten(t.got)), shorten(t.run.Stderr)
	}
	text, _ := json.Marshal(d) // strings and numbers cannot fail
	return escapeControls(string(text))
}

func shorten(text string) string { return string(ends([]rune(text), 2000, []rune("\n...\n")...)) }

// escapeControls finishes the job of encoding/json, which lets DEL and the C1 controls through to a terminal.
func escapeControls(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
	}
	return b.String()
}
