package judge

import (
	"context"
	"slices"

	"snakelab/core"
	"snakelab/core/internal/route"
	"snakelab/core/internal/trait"
	"snakelab/internal/text"
)

// One mistake in turning, such as steps that are not listed in a circle, spoils several kinds of turn. The failing games then
// have no simple thing in common. But without apples a game ends at a wall, and its answer tells where the turns led.

// A turnTable gives the heading after a turn, by the heading before it and then by L or D.
type turnTable [4][2]core.Heading

// unknown stands in a table for a turn that no game has yet made.
const unknown core.Heading = 4

// fitting returns each way to fill in the table with which the legs of a game reach a wall in the second that the program answered.
func (table turnTable) fitting(t *trial) (fits []turnTable) {
	n, at, heading, second := t.game.Size(), t.game.Start(), core.East, 0
	arrival := func() int { return second + [...]int{n + 1 - at.Col, n + 1 - at.Row, at.Col, at.Row}[heading] }
	for _, turn := range t.game.Turns() {
		if arrival() <= turn.Second {
			break
		}
		entry := &table[heading][turn.Side-core.Left]
		if *entry == unknown {
			for *entry = range unknown {
				fits = append(fits, table.fitting(t)...)
			}
			return fits
		}
		at, heading, second = route.Ahead(at, heading, turn.Second-second), *entry, turn.Second
	}
	if t.answers(arrival()) {
		return []turnTable{table}
	}
	return nil
}

const readTurns text.Phrase = "Look at how a turn is read and compared: X is a number, a space follows it, and the letter is L or D."

// wrongTurns returns a clue if the program's answers to games without apples are those of a wrong table of turns. Else it returns nil.
func (c *checker) wrongTurns(ctx context.Context, failure *trial) []clue {
	bare := func(t *trial) bool { return t.numeric() && len(t.game.Apples()) == 0 }
	if !bare(failure) {
		return nil
	}
	fits := []turnTable{{{unknown, unknown}, {unknown, unknown}, {unknown, unknown}, {unknown, unknown}}}
	fit := func(t *trial) {
		var next []turnTable
		for _, table := range fits {
			next = append(next, table.fitting(t)...)
		}
		fits = next
	}
	for _, t := range bySize(filter(c.evidence, bare)) { // small games leave few tables, and most often none
		fit(t)
	}
	for _, g := range spread(filter(c.standard, isShortGame), 60) {
		if len(fits) == 0 {
			return nil
		}
		for _, t := range filter(c.playUntil(ctx, probing, []game{g.changed(core.New(g.Size(), nil, g.Turns()))}, never), bare) {
			fit(t)
		}
	}
	answers := filter(c.evidence, bare)
	if len(fits) == 0 || c.err != nil || count(answers, (*trial).failed) < enoughAnswers/2 {
		return nil
	}
	swapped := model{answer: func(s core.Scenario) int { return s.Under(core.SwapLeftRight).Run().Seconds }}
	if slices.ContainsFunc(append(models(0, 0), swapped), func(m model) bool { return m.predicts(answers, core.Official) }) {
		return nil // those are explained more simply
	}

	lines := []text.Message{message("On all %d games without apples, the program answers as a snake that takes these turns wrongly:", len(answers))}
	for h, from := range trait.Headings {
		for i, letter := range []string{"L", "D"} {
			taken, right := fits[0][h][i], route.Turned(core.Heading(h), core.Left+core.Side(i))
			if taken != unknown && taken != right && all(fits, func(table turnTable) bool { return table[h][i] == taken }) {
				lines = append(lines, message("- It turns on %s while %s, and ends up %s instead of %s.", letter, from, trait.Headings[taken], trait.Headings[right]))
			}
		}
	}
	if len(lines) == 1 {
		return nil
	}
	causes := text.Phrase("- The four steps are not listed in a circle, such as right, down, left, up.\n- The heading does not wrap round at 4.\n- A case of the turn gives the wrong heading.")
	if first := fits[0][core.East]; first[0] == first[1] {
		causes = "- The letter is not read or compared as L or D.\n- A case of the turn gives the wrong heading."
	}
	return []clue{c.newClue(message("turns the wrong way"), failure, core.Official, append(lines, message(equally, causes))...)}
}
