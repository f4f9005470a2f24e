package judge

import (
	"strings"

	"snakelab/core"
	"snakelab/core/draw"
	"snakelab/core/judge/internal/prose"
	"snakelab/core/judge/internal/suite"
	"snakelab/core/lab"
)

func (s *teller) tellExplanation() {
	switch n := s.nearest; {
	case s.Diagnosis != core.Official:
		s.tellDiagnosis()
		s.tellMisreadings(s.Diagnosis)
	case n.rules != core.Official:
		s.tell(s.Say(nearestIs, joined(n.rules), n.predicts, n.of, n.explains, n.wrong))
		s.tellMisreadings(n.rules)
		if len(s.clues) == 0 {
			s.tell(s.Say(secondUnknown))
		}
	case len(s.clues) == 0:
		s.tell(s.Say(undiagnosed), s.Say(follow))
	default:
		s.tell(s.Say(undiagnosed))
	}
	for _, c := range s.clues {
		s.tellClue(c)
	}
}

func joined(rules core.Rules) string { return strings.Join(rules.Names(), " + ") }

func (s *teller) tellDiagnosis() {
	lines := []string{s.Say(diagnosed, joined(s.Diagnosis), s.support.answers)}
	if s.support.crashes > 0 {
		lines = append(lines, s.Say(excused, s.support.crashes))
	}
	if s.support.masked != core.Official {
		lines = append(lines, s.Say(masked, s.support.masked))
	}
	s.tell(lines...)
}

// tellMisreadings explains each misreading on a game that shows it, which the failing one may not.
func (s *teller) tellMisreadings(rules core.Rules) {
	if s.twin != nil {
		s.tellClue(*s.twin)
	}
	for _, m := range each(rules) {
		name := ""
		if m != rules {
			name = m.String() + ":"
		}
		s.tell(name, s.Say(explanations[m]))
		game := s.failure.game.Scenario
		if !suite.Shows(game, m) {
			game = suite.WitnessOf(m)
			s.tell(s.Say(otherInput, strings.Join(strings.Fields(game.Input()), " ")))
		}
		d := lab.Diverge(game, game.Under(m))
		boards := prose.Columns(s.board(s.Say(rightGame, d.OutcomeA.Seconds), d.A), s.board(s.Say(wrongGame, m, d.OutcomeB.Seconds), d.B))
		picture := func() draw.Picture { return drawing(s.Language).Divergence(d) }
		s.blocks = append(s.blocks, prose.Figure(picture, prose.Paragraph(s.Say(parting, d.Second)), boards))
		s.tell(s.Say(readMore, m))
	}
}

func (s *teller) tellClue(c clue) {
	s.tell(s.Say(clueIs, c.text))
	inputs := [][]string{s.column(failsOn, c.failing)}
	if c.passing != nil {
		inputs = append(inputs, s.column(passesOn, c.passing))
	}
	s.blocks = append(s.blocks, prose.Columns(inputs...))
	if c.failing.fault != s.failure.fault {
		s.tellStderr(c.failing)
	}
}

// column is an input under what the program made of it.
func (s *teller) column(title phrase, t *trial) []string {
	answer := prose.Printable(t.answer)
	if !t.numeric() {
		answer = "(" + s.Say(outcomes[t.fault]) + ")"
	}
	head := []string{s.Say(title), s.Say(expected, t.expected), s.Say(got, answer), ""}
	return append(head, strings.Split(strings.TrimSpace(t.input), "\n")...)
}
