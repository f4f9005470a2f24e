package report

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"

	"snakelab/cmd/snakelab/internal/judge"
	"snakelab/cmd/snakelab/internal/judge/process"
	"snakelab/cmd/snakelab/internal/judge/suite"
	"snakelab/core"
)

func failing(s core.Scenario, fault judge.Fault, output string) judge.Report {
	return judge.Report{Verdict: judge.Wrong, Origin: suite.Edge, CutShort: true, Failure: &judge.Trial{
		Game: suite.Game{Scenario: s}, Expected: s.Run().Seconds, Got: output, Fault: fault, Run: process.Result{Stderr: output},
	}}
}

func TestEveryReportIsWholeInBothLanguages(t *testing.T) {
	reports := []judge.Report{{Verdict: judge.Pass}, {Verdict: judge.DoesNotCompile, Compiler: "no"}}
	for fault := judge.WrongNumber; fault <= judge.TimedOut; fault++ {
		reports = append(reports, failing(core.Board(100).Turn(99, core.Right), fault, "199"))
	}
	for _, m := range core.AllMisreadings() {
		r := failing(suite.WitnessOf(core.OneShort), judge.WrongNumber, "1")
		r.Diagnosis = judge.Diagnosis{Rules: m | core.OneShort, Answers: 9, Crashes: 2, Masked: core.StartUnmarked}
		reports = append(reports, r)
		for _, text := range []string{explanations[m].en, explanations[m].ko} {
			if strings.Count(text+"\n", ".\n") != 2 {
				t.Errorf("%v is not explained in two sentences: %q", m, text)
			}
		}
	}
	for _, r := range reports {
		for _, style := range []Style{{Offer: true}, {Offer: true, Korean: true}} {
			text := style.Text(r)
			if strings.Contains(text, "%!") || strings.Contains(text, ": \n") || strings.Contains(text, " the ") && style.Korean {
				t.Errorf("Korean %t:\n%s", style.Korean, text)
			}
		}
	}
}

func TestOutputIsShortenedAndCannotSteerTheTerminal(t *testing.T) {
	const hostile = "\x1b[2J\a\r\x00\x7f\u009b\u202e뱀"
	for _, output := range []string{hostile, strings.Repeat(hostile, 1e4), strings.Repeat(hostile+"\xff\n", 1e4)} {
		for _, r := range []judge.Report{failing(core.Sample(1), judge.Crashed, output), {Verdict: judge.DoesNotCompile, Compiler: output}} {
			line, err := Style{}.JSON(r)
			var d document
			if err != nil || json.Unmarshal([]byte(line), &d) != nil || !strings.HasPrefix(d.Stderr, hostile) {
				t.Errorf("the JSON does not hold the output: %.200s, %v", line, err)
			}
			for _, text := range []string{Style{}.Text(r), line} {
				if strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) || len(text) > 50_000 {
					t.Errorf("%d bytes: %.400q", len(text), text)
				}
			}
		}
	}
}
