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

// A turnTable gives the heading after each of the eight kinds of turn, in two bits each. So there are few enough to try them all.
type turnTable uint16

func (table turnTable) after(h core.Heading, side core.Side) core.Heading {
	return core.Heading(table >> (4*int(h) + 2*int(side-core.Left)) & 3)
}

// fitting keeps the tables with which the legs of a game reach a wall in the second that the program answered.
func fitting(tables []turnTable, t *trial) []turnTable {
	n, turns, answer := t.game.Size(), t.game.Turns(), t.number()
	return slices.DeleteFunc(tables, func(table turnTable) bool {
		at, heading, second := core.Point{Row: 1, Col: 1}, core.East, 0
		for _, turn := range turns {
			if second+route.Room(n, at, heading) < turn.Second {
				break
			}
			at, heading, second = route.Ahead(at, heading, turn.Second-second), table.after(heading, turn.Side), turn.Second
		}
		return second+route.Room(n, at, heading)+1 != answer
	})
}

const readTurns text.Phrase = "Look at how a turn is read and compared: X is a number, a space follows it, and the letter is L or D."

// wrongTurns returns a clue if the program's answers to games without apples are those of a wrong table of turns. Else it returns nil.
func (c *checker) wrongTurns(ctx context.Context, failure *trial) []clue {
	bare := func(t *trial) bool { return t.numeric() && len(t.game.Apples()) == 0 }
	if !bare(failure) {
		return nil
	}
	fits := make([]turnTable, 1<<16)
	for i := range fits {
		fits[i] = turnTable(i)
	}
	for _, t := range filter(c.evidence, bare) {
		fits = fitting(fits, t)
	}
	for _, g := range spread(filter(c.standard, isShortGame), 60) {
		if len(fits) == 0 {
			return nil
		}
		for _, t := range filter(c.playUntil(ctx, []game{g.changed(core.New(g.Size(), nil, g.Turns()))}, never), bare) {
			fits = fitting(fits, t)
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
	for h := core.East; h <= core.North; h++ {
		for side := core.Left; side <= core.Right; side++ {
			taken, right := fits[0].after(h, side), route.Turned(h, side)
			if taken != right && all(fits, func(table turnTable) bool { return table.after(h, side) == taken }) {
				lines = append(lines, message("- It turns on %s while heading %v, and ends up heading %v instead of heading %v.", trait.Letters[side], h, taken, right))
			}
		}
	}
	if len(lines) == 1 {
		return nil
	}
	causes := text.Phrase("- The four steps are not listed in a circle, such as right, down, left, up.\n- The heading does not wrap round at 4.\n- A case of the turn gives the wrong heading.")
	if fits[0].after(core.East, core.Left) == fits[0].after(core.East, core.Right) {
		causes = "- The letter is not read or compared as L or D.\n- A case of the turn gives the wrong heading."
	}
	return []clue{c.newClue(message("turns the wrong way"), failure, core.Official, append(lines, message(equally, causes))...)}
}
