package judge

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"

	"snakelab/core"
	"snakelab/internal/text"
)

func failing(s core.Scenario, fault fault, output string) Report {
	t := &trial{game: newGame(s, fromEdges, nil), expected: s.Run().Seconds, got: output, fault: fault, run: Result{Stderr: output}}
	return Report{Verdict: Wrong, Logic: Wrong, cutShort: true, rejected: t, first: t, failure: t}
}

func TestEveryReportIsWholeInBothLanguages(t *testing.T) {
	reports := []Report{{Verdict: Pass}, {Verdict: DoesNotCompile, refusal: "no"}}
	for fault := wrongNumber; fault <= hang; fault++ {
		reports = append(reports, failing(core.Board(100).Turn(99, core.Right), fault, "199"))
	}
	for _, m := range core.AllMisreadings() {
		r := failing(witnessOf(core.OneShort), wrongNumber, "1")
		r.Diagnosis, r.predicts, r.crashes = m|core.OneShort, 9, 2
		reports = append(reports, r)
		if text := Describe(m, false); !strings.HasPrefix(text, "The program ") || strings.Contains(text, "\n") {
			t.Errorf("%v is described as %q", m, text)
		}
		for _, l := range []text.Language{text.English, text.Korean} {
			if text := l.Say(explanations[m]); strings.Count(text+"\n", ".\n") != 2 {
				t.Errorf("%v is not explained in two sentences: %q", m, text)
			}
		}
	}
	for _, r := range reports {
		for _, r.language = range []text.Language{text.English, text.Korean} {
			said := r.String()
			if strings.Contains(said, "%!") || strings.Contains(said, ": \n") || strings.Contains(said, " the ") && r.language == text.Korean {
				t.Errorf("%v:\n%s", r.language, said)
			}
		}
	}
}

func TestCluesAreWholeInKorean(t *testing.T) {
	t.Parallel()
	s := solution{rules: core.SwapLeftRight, mutation: mutation{"X", array(10000)[4]}}
	r, err := Try(t.Context(), Program{Run: printing("N: @", s)}, Options{Seed: 1})
	r = r.In(text.Korean)
	if err != nil || len(r.allClues()) != 2 {
		t.Fatal(err, r)
	}
	for _, text := range []string{r.String(), r.Summary(), r.HTML()} {
		if strings.Contains(text, "%!") || strings.Contains(strings.ToLower(text), "the ") || !strings.Contains(text, "999초보다") {
			t.Errorf("%.5000s", text)
		}
	}
}

func TestOutputIsShortenedAndCannotSteerTheTerminal(t *testing.T) {
	const hostile = "\x1b[2J\a\r\x00\x7f\u009b\u202e뱀"
	for _, output := range []string{hostile, strings.Repeat(hostile, 1e4), strings.Repeat(hostile+"\xff\n", 1e4)} {
		for _, r := range []Report{failing(core.Sample(1), crash, output), {Verdict: DoesNotCompile, refusal: output}} {
			line := r.JSON("")
			var d document
			if err := json.Unmarshal([]byte(line), &d); err != nil || !strings.HasPrefix(d.Stderr, hostile) {
				t.Errorf("the JSON does not hold the output: %.200s, %v", line, err)
			}
			for _, text := range []string{r.String(), line} {
				if strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) || len(text) > 50_000 {
					t.Errorf("%d bytes: %.400q", len(text), text)
				}
			}
		}
	}
}
