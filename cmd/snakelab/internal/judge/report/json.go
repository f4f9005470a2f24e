package report

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"snakelab/cmd/snakelab/internal/judge"
)

// document is what --json prints. Every field is always there, and null where it does not apply.
type document struct {
	Verdict   judge.Verdict `json:"verdict"`
	Games     int           `json:"games"`
	Seed      int           `json:"seed"`
	Input     *string       `json:"input"`
	Expected  *int          `json:"expected"`
	Got       *string       `json:"got"`
	Diagnosis []string      `json:"diagnosis"`
	Message   string        `json:"message"`
	Stderr    string        `json:"stderr"`
}

// JSON is the report as one line, with its message in the style's language.
func (s Style) JSON(r judge.Report) (string, error) {
	d := document{Verdict: r.Verdict, Games: r.Games, Seed: r.Seed, Diagnosis: r.Diagnosis.Rules.Names(), Message: s.headline(r), Stderr: shorten(r.Compiler)}
	if t := r.Failure; t != nil {
		d.Input, d.Expected, d.Got, d.Stderr = new(t.Game.Input()), &t.Expected, new(shorten(t.Got)), shorten(t.Run.Stderr)
	}
	text, err := json.Marshal(d)
	return escapeControls(string(text)) + "\n", err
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
