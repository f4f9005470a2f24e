package judge

import (
	"slices"

	"snakelab/core"
	"snakelab/internal/text"
)

// A moment is the second in which a wrong number parts from the right game. Either the program stops
// though the snake lives, or it plays on though the snake dies. All else that it says is of the right game.
type moment struct {
	second int
	cell   core.Point // which the head enters
	kind   string
	lines  []text.Message
}

// momentOf returns nil unless the run gives a wrong number. If the rules have one-short, the answer counts as one more.
func momentOf(t *trial, rules core.Rules) *moment {
	answer := min(t.number(), t.expected+1)
	m := &moment{kind: "stops-early"}
	if rules&core.OneShort != 0 {
		answer++
		m.say("The program is one short, so its answer counts as one more.")
	}
	if t.fault != wrongNumber || answer == t.expected {
		return nil
	}
	steps, _ := t.game.Steps() // a game within the problem's limits is never too long
	m.second = min(max(answer, 0), t.expected)
	m.cell = steps[m.second].Head
	switch {
	case answer > t.expected:
		m.kind = "plays-on"
		m.tellCollision(steps, t.game.Run().Cause)
	case answer > 0:
		m.tellFreeCell(steps, t.game.Size())
	default:
		m.say("The program stops before the first move, which is second 1.")
	}
	return m
}

func (m *moment) say(p text.Phrase, args ...any) { m.lines = append(m.lines, message(p, args...)) }

// lastVisit returns the step in which the head was last on the cell, before the moment.
func (m *moment) lastVisit(steps []core.Step) (visit core.Step, ok bool) {
	for _, step := range slices.Backward(steps[:m.second]) {
		if step.Head == m.cell {
			return step, true
		}
	}
	return visit, false
}

func (m *moment) tellCollision(steps []core.Step, cause core.Cause) {
	if cause != core.Body {
		m.say("The program plays on after second %d, in which the head hits the %v at %v.", m.second, cause, m.cell)
		return
	}
	m.say("The program plays on after second %d, in which the head hits the body at %v.", m.second, m.cell)
	visit, _ := m.lastVisit(steps)
	switch {
	case visit.Second == 0:
		m.say("That is the starting cell, which the snake has not yet left.")
	case visit.Ate:
		m.say("The head entered that cell in second %d, by eating an apple.", visit.Second)
	default:
		m.say("The head entered that cell in second %d, without eating.", visit.Second)
	}
	length := steps[m.second-1].Length
	if fromTail := visit.Second - (m.second - length); fromTail > 0 {
		m.say("The snake's length is %d, and that cell is %d cells from the tail.", length, fromTail)
	} else {
		m.say("The snake's length is %d, and that cell is the tail itself, which moves only after the head.", length)
	}
}

func (m *moment) tellFreeCell(steps []core.Step, n int) {
	m.say("The program stops early, in second %d, in which the head enters the free cell %v.", m.second, m.cell)
	if visit, ok := m.lastVisit(steps); ok {
		// The body is the cells of the last Length seconds.
		left := slices.IndexFunc(steps, func(s core.Step) bool { return s.Second-s.Length >= visit.Second })
		m.say("The tail left that cell in second %d, and the snake's length is now %d.", left, steps[m.second-1].Length)
	} else {
		m.say("The snake has never visited that cell.")
	}
	if steps[m.second].Ate {
		m.say("It holds an apple.")
	}
	if min(m.cell.Row, m.cell.Col) == 1 || max(m.cell.Row, m.cell.Col) == n {
		m.say("It lies at the edge, and is on the board: rows and columns go from 1 to %d.", n)
	}
}
