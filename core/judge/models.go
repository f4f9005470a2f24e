package judge

import (
	"strconv"
	"strings"

	"snakelab/core"
	"snakelab/core/internal/trait"
	"snakelab/internal/text"
)

// A model is a snake with one mistake that is no misreading. Its advice is given only to a program all of whose answers it predicts.
type model struct {
	name   text.Message // completes "a snake that"
	advice text.Message
	answer func(core.Scenario) int
}

func (m model) predicts(runs []*trial, rules core.Rules) bool {
	return all(runs, func(t *trial) bool { return t.answers(m.answer(t.game.Under(rules))) })
}

// equally introduces mistakes that answers cannot tell apart.
const equally text.Phrase = "Answers cannot tell these mistakes apart, and any of them may be the one:\n%s"

// models returns those worth trying, given one wrong answer and by how much it is off.
func models(answer, off int) []model {
	right := func(s core.Scenario) int { return s.Run().Seconds }
	turning := func(name, advice text.Phrase, made func([]core.Turn) []core.Turn) model {
		return model{message(name), message(advice), func(s core.Scenario) int {
			return right(core.New(s.Size(), s.Apples(), made(s.Turns())).Under(s.Rules()))
		}}
	}
	resized := func(more int) model {
		return model{message("plays on a board of N%+d", more),
			message("Look at the test for the walls: the board has N rows and N columns."),
			func(s core.Scenario) int { return right(trait.Resized(s, s.Size()+more).Under(s.Rules())) }}
	}
	constant := text.Phrase("- The game is written into the source, and not read from standard input.\n- Something ends every game in that second.\n- The number that is printed is not the count of seconds.")
	if answer == 0 || answer == 1 {
		constant = "- The test for the walls or for the body rejects the first move.\n- The snake starts heading left or up.\n- N is not read as the input gives it."
	}
	const eachTurn = "Look at how the program goes through the list of turns: each is made once, from the first to the last."
	return []model{
		{message("always ends in second %d: the answer does not depend on the input", answer),
			message(equally, constant), func(core.Scenario) int { return answer }},
		{message("counts its seconds off by %+d", off),
			message("Look at how seconds are counted: the first move is second 1, and the answer is the second of the fatal move."),
			func(s core.Scenario) int { return right(s) + off }},
		{message("never hits its own body"),
			message(equally, text.Phrase("- The test for the body is missing, or finds nothing.\n- The snake never grows.")),
			func(s core.Scenario) int { return right(core.New(s.Size(), nil, s.Turns()).Under(s.Rules())) }},
		resized(1),
		resized(-1),
		turning("makes none of the listed turns", readTurns, func([]core.Turn) []core.Turn { return nil }),
		turning("makes only the first listed turn", eachTurn, func(all []core.Turn) []core.Turn { return all[:1] }),
		turning("skips the first listed turn", eachTurn, func(all []core.Turn) []core.Turn { return all[1:] }),
		turning("skips the last listed turn", eachTurn, func(all []core.Turn) []core.Turn { return all[:len(all)-1] }),
	}
}

// enoughAnswers is how many wrong answers must agree before that is more than chance.
const enoughAnswers = 8

// modelClue describes the first model that predicts all of the program's answers, or a program that goes on after its answer.
func (q inquiry) modelClue() (clue, bool) {
	failures, answers := filter(q.evidence, q.shows), filter(q.evidence, (*trial).numeric)
	if q.fault != wrongNumber || len(failures) < enoughAnswers {
		return clue{}, false
	}
	example := smallest(failures)
	if all(failures, q.goesOn) {
		return q.newClue(message("goes on after the answer"), example, q.rules,
			message("Wherever it is wrong, it first prints the right answer and then goes on: it must leave every loop at once.")), true
	}
	for _, m := range models(example.number(), example.number()-q.facts(example.game).Seconds) {
		if m.predicts(answers, q.rules) {
			claim := message("All %d of the program's answers are those of a snake that %s.", len(answers), m.name)
			return q.newClue(m.name, example, q.rules, claim, m.advice), true
		}
	}
	return clue{}, false
}

// goesOn reports whether a run prints the right answer first, and more numbers after it.
func (q inquiry) goesOn(t *trial) bool {
	return t.noisy() && strings.Fields(t.got)[0] == strconv.Itoa(q.facts(t.game).Seconds)
}
