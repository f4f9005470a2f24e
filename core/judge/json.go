package judge

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"

	"snakelab/core"
)

// document is what --json prints. Every field but the file is always there, and null where it does not apply.
type document struct {
	File      string       `json:"file,omitempty"`
	Verdict   Verdict      `json:"verdict"`
	Games     int          `json:"games"`
	Seed      int          `json:"seed"`
	Input     *string      `json:"input"`
	Expected  *int         `json:"expected"`
	Got       *string      `json:"got"`
	Diagnosis []string     `json:"diagnosis"`
	Message   string       `json:"message"`
	Stderr    string       `json:"stderr"`
	Obstacles []string     `json:"obstacles"`
	Logic     Verdict      `json:"logic"`
	Nearest   *nearestJSON `json:"nearest"`
	Clues     []clueJSON   `json:"clues"`
	Warnings  string       `json:"warnings"`
	Sanitizer string       `json:"sanitizer"`
	Moment    *momentJSON  `json:"moment"`
}

type momentJSON struct {
	Second int    `json:"second"`
	Row    int    `json:"row"`
	Col    int    `json:"col"`
	Kind   string `json:"kind"`
	Text   string `json:"text"`
}

type nearestJSON struct {
	Rules    []string `json:"rules"`
	Predicts int      `json:"predicts"`
	Of       int      `json:"of"`
}

type clueJSON struct {
	Text    string  `json:"text"`
	Failing string  `json:"failing"`
	Passing *string `json:"passing"`
}

// JSON returns the report as one line. It has a field "file" unless file is empty.
func (r Report) JSON(file string) string {
	d := document{
		File: file, Verdict: r.Verdict, Games: r.Games, Seed: r.seed, Diagnosis: r.Diagnosis.Names(),
		Message: r.headline(), Stderr: shorten(r.refusal),
		Obstacles: r.obstacleNames(), Logic: r.Logic, Clues: []clueJSON{},
		Warnings: shorten(r.warnings), Sanitizer: shorten(r.sanitizer),
	}
	if t := r.shown(); t != nil {
		d.Input, d.Expected, d.Got = &t.game.input, &t.expected, new(shorten(t.got))
		d.Stderr = shorten(cmp.Or(t.run.Stderr, r.refusal))
	}
	if r.nearest != core.Official {
		d.Nearest = &nearestJSON{r.nearest.Names(), r.predicts, r.runs}
	}
	if m := r.moment; m != nil {
		d.Moment = &momentJSON{m.second, m.cell.Row, m.cell.Col, m.kind, r.sayLines(m.lines...)}
	}
	for _, c := range r.allClues() {
		entry := clueJSON{Text: r.sayLines(c.lines...), Failing: c.failing.game.input}
		if c.passing != nil {
			entry.Passing = &c.passing.game.input
		}
		d.Clues = append(d.Clues, entry)
	}
	line, _ := json.Marshal(d) // strings and numbers cannot fail
	return controls.ReplaceAllStringFunc(string(line), func(c string) string { return fmt.Sprintf(`\u%04x`, []rune(c)[0]) })
}

// controls matches what encoding/json lets through, and a terminal would obey.
var controls = regexp.MustCompile(`[\x7f-\x{9f}\x{61c}\x{200e}\x{200f}\x{202a}-\x{202e}\x{2066}-\x{2069}]`)
