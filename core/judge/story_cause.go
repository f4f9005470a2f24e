package judge

import (
	"cmp"
	"math"
	"strings"

	"snakelab/core"
	"snakelab/core/draw"
	"snakelab/core/lab"
	"snakelab/internal/text"
)

func (s *story) tellCause() {
	switch {
	case s.Diagnosis != core.Official:
		s.tell("Diagnosis: %s, which predicts all %d of the program's answers.", joined(s.Diagnosis), s.predicts)
		if s.crashes > 0 {
			s.tell("The program also crashed on %d of the games, each with an apple in the last row or\ncolumn, which zero-based puts off the board.", s.crashes)
		}
		// It takes a tail that has never left (1,1). The first frees that cell anyway, and the second leaves no apple for the first move.
		if s.Diagnosis&(core.TailIsFree|core.ZeroBased) != 0 {
			s.tell("This would hide %s, so check again once it is mended.", core.StartUnmarked)
		}
		s.tellMisreadings(s.Diagnosis)
	case s.nearest != core.Official:
		s.tell("Nearest misreading: %s, which predicts %d of the program's %d runs.\nThe runs that it leaves show a second fault.", joined(s.nearest), s.predicts, s.runs)
		s.tellMisreadings(s.nearest)
		if len(s.clues) == 0 && s.nearest != core.OneShort {
			s.tell("Mend this first, and check again to find the second.")
		}
	default:
		s.tell("No diagnosis: no known misreading, nor two or three together, predicts all of the program's answers.")
	}
	for _, c := range s.clues {
		s.tellClue(c)
	}
}

func joined(rules core.Rules) string { return strings.Join(rules.Names(), " + ") }

// tellMisreadings explains each misreading on a game that shows it, which the failing one may not.
func (s *story) tellMisreadings(rules core.Rules) {
	if s.twin != nil {
		s.tellClue(*s.twin)
	}
	for _, m := range each(rules) {
		if m == rules {
			s.tell(explanations[m])
		} else {
			s.tell("%s:\n%s", m, explanations[m])
		}
		g := s.failure.game.Scenario
		if !shows(g, m) {
			g = witnessOf(m)
			s.tell("That shows on another input: %s", strings.Join(strings.Fields(g.Input()), " "))
		}
		if d := lab.Diverge(g, g.Under(m)); s.isHTML {
			s.show(draw.Language(s.language).Divergence(d))
		} else {
			s.tell("The right game and the misread one part in second %d:", d.Second)
			s.columns(text.Page, s.board(s.say("right: answer %d", d.OutcomeA.Seconds), d.A), s.board(s.say("%s: answer %d", m, d.OutcomeB.Seconds), d.B))
			s.tell("More: snakelab notebook show timing-rule --section %s", m)
		}
	}
}

func (s *story) tellClue(c clue) {
	s.tell("Clue: %s", s.sayLines(c.lines...))
	inputs := [][]string{s.column("It fails this:", c.failing)}
	if c.passing != nil {
		inputs = append(inputs, s.column("It passes this:", c.passing))
	}
	if c.passing != nil || c.failing != s.failure {
		s.columns(text.Page, inputs...)
	}
	if c.failing.fault != s.failure.fault {
		s.tellCrash(c.failing)
	}
}

// column is an input under what the program made of it.
func (s *story) column(title text.Phrase, t *trial) []string {
	answer := printable(t.answer)
	if !t.numeric() {
		answer = s.say("(%s)", faults[t.fault].name)
	}
	head := []string{s.say(title), s.say(expectedLine, t.expected), s.say(gotLine, answer), ""}
	return append(head, strings.Split(strings.TrimSpace(t.game.input), "\n")...)
}

// traceLines write a second to stderr, by [Program.Language].
var traceLines = map[string]string{
	"py":   `print(second, row, col, file=sys.stderr)  # after import sys`,
	"c":    `fprintf(stderr, "%d %d %d\n", second, row, col);`,
	"cpp":  `fprintf(stderr, "%d %d %d\n", second, row, col);`,
	"java": `System.err.println(second + " " + row + " " + col);`,
	"kt":   `System.err.println("$second $row $col")`,
	"js":   `console.error(second, row, col);`,
	"go":   `println(second, row, col)`,
	"rs":   `eprintln!("{} {} {}", second, row, col);`,
}

// tellTrace sets what the program wrote to stderr beside the seconds of the right game, or says how to write some.
func (s *story) tellTrace() {
	t := s.failure
	switch written := strings.TrimSpace(t.run.Stderr); {
	case s.isFunc:
	case written == "":
		s.tell("To see the program's own seconds beside the right ones, write each to stderr, which a judge ignores.\nAdd a line like this after the move, with your own names, and check again:")
		s.fixed(quote(cmp.Or(s.traceLine, traceLines["py"])))
	case t.fault == wrongNumber || t.fault.runaway():
		steps, _ := t.game.Steps() // a game within the problem's limits is never too long
		var seconds []string
		for _, step := range steps[1:] {
			seconds = append(seconds, s.say("%d: head %v, %s", step.Second, step.Head, s.state(step.Second == t.expected, t.game.Run(), step.Length)))
		}
		right := append([]string{s.say("The right game, by seconds:")}, ends(seconds, endLines, "...")...)
		s.columns(math.MaxInt, right, append([]string{s.say("The program's stderr:")}, shortLines(written)...))
	}
}
