package judge

import (
	"slices"
	"strconv"
	"strings"

	"snakelab/core"
	"snakelab/core/judge/internal/trait"
)

// An effect is what all of a program's wrong answers have in common. Only one with a name is a clue on its own.
type effect struct{ name, text, hint string }

func (q inquiry) effectOn(failures []*trial) effect {
	const enough = 8 // fewer answers may agree by chance
	if q.fault != wrongNumber || len(failures) < enough {
		return effect{}
	}
	answer := func(t *trial) int { n, _ := strconv.Atoi(t.answer); return n }
	due := func(t *trial) int { return t.game.Under(q.rules).Run().Seconds }
	// same reports whether a difference is the same in all the failures.
	same := func(of func(*trial) int) (int, bool) {
		first := of(failures[0])
		return first, all(failures, func(t *trial) bool { return t.answers(answer(t)) && of(t) == first })
	}
	playsAs := func(game func(core.Scenario) core.Scenario) bool {
		return all(failures, func(t *trial) bool {
			end, err := game(t.game.Scenario).Under(q.rules).Try()
			return err == nil && t.answers(end.Seconds)
		})
	}
	named := func(words [3]phrase, args ...any) effect {
		return effect{q.Say(words[0], args...), q.Say(words[1], args...), q.Say(words[2])}
	}

	if all(failures, func(t *trial) bool { return t.noisy() && strings.Fields(t.got)[0] == strconv.Itoa(due(t)) }) {
		return named(goesOn)
	}
	if n, ok := same(answer); ok && (n == 0 || n == 1) && len(failures) == len(q.evidence) {
		return named(diesAtOnce, n)
	} else if ok {
		return named(constant, n)
	}
	if n, ok := same(func(t *trial) int { return answer(t) - t.game.Size()*t.game.Size() }); ok {
		return effect{text: q.Say(answersArea, trait.Area(n))}
	}
	if playsAs(func(s core.Scenario) core.Scenario { return core.New(s.Size(), nil, s.Turns()) }) {
		return effect{text: q.Say(passesThrough)}
	}
	for _, more := range []int{1, -1} {
		if playsAs(func(s core.Scenario) core.Scenario { return trait.Resized(s, s.Size()+more) }) && all(filter(q.evidence, q.passes), func(t *trial) bool {
			return t.answers(trait.Resized(t.game.Scenario, t.game.Size()+more).Under(q.rules).Run().Seconds)
		}) {
			return named(otherBoard, more)
		}
	}
	if n, ok := same(func(t *trial) int { return answer(t) - due(t) }); ok {
		return named(offBy, n)
	}
	if !slices.ContainsFunc(failures, func(t *trial) bool { return answer(t) > due(t) }) {
		return effect{text: q.Say(tooSmall)}
	}
	return effect{}
}
