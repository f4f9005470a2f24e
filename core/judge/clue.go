package judge

import (
	"context"
	"slices"
	"strings"

	"snakelab/core"
	"snakelab/core/internal/trait"
	"snakelab/internal/text"
)

// A clue says what some failures have in common, and shows it on two close inputs.
type clue struct {
	name    text.Message // for a count of a class's mistakes
	lines   []text.Message
	failing *trial
	passing *trial // nil if the program passes nothing

	condition, aside trait.Condition // if set, the lines claim that one of them holds in every game with the fault
}

func (c *checker) newClue(name text.Message, failing *trial, rules core.Rules, lines ...text.Message) clue {
	return clue{name: name, lines: lines, failing: failing, passing: c.closestPass(failing, rules)}
}

// A finding is what an inquiry found. It becomes a clue once no more runs can refute it.
type finding struct {
	inquiry
	condition trait.Condition // nil if there is none
	example   *trial
}

// inquire looks into each kind of fault that the misreadings leave.
func (c *checker) inquire(ctx context.Context, rules core.Rules) (findings []finding) {
	q := c.newInquiry(rules)
	for q.fault = wrongNumber; q.fault <= hang; q.fault++ {
		q.aside = nil
		if q.fault == wrongNumber && slices.ContainsFunc(c.evidence, c.ranAway) {
			q.aside = c.noAnswer
		}
		if slices.ContainsFunc(c.evidence, q.shows) {
			findings = append(findings, q.pursue(ctx)...)
		}
	}
	return findings
}

// cluesOf puts findings into words, first those about the fault that the report shows.
func (c *checker) cluesOf(findings []finding, rules core.Rules, shown fault) (clues []clue) {
	for _, f := range findings {
		found, ok := f.clue()
		if !ok && f.fault != shown && !f.example.provisional(c.Limit) {
			words := faults[f.fault]
			found, ok = c.newClue(message(unexplained, words.name), f.example, rules, message("On some other games the program %s.", words.verb)), true
		}
		if !ok {
			continue
		}
		if rules != core.Official {
			found.lines = slices.Insert(found.lines, 0, message("There is a second fault, beside %s.", joined(rules)))
		}
		if m := momentOf(found.failing, rules); m != nil && f.fault != shown && rules&^core.OneShort == 0 {
			found.lines = slices.Concat(found.lines, []text.Message{message("On the input below:")}, m.lines)
		}
		if f.fault == shown {
			clues = slices.Insert(clues, count(clues, func(c clue) bool { return c.failing.fault == shown }), found)
		} else {
			clues = append(clues, found)
		}
	}
	return clues
}

// exampleRuns is what shrinking a clue's example may spend.
const exampleRuns = 40

// pursue returns one finding, or two if the fault has two causes.
func (q inquiry) pursue(ctx context.Context) []finding {
	whole := q.find(ctx)
	if _, explained := whole.clue(); explained || q.fault.runaway() || q.aside != nil {
		return []finding{whole}
	}
	// Look for a flag with which games surely fail, and a condition for the failures among the other games.
	rest, flagged := q, q
	rest.aside = trait.Surest(q.factsWhere(q.fails), q.factsWhere(q.passes), 12)
	if rest.aside == nil || !slices.ContainsFunc(q.evidence, rest.shows) {
		return []finding{whole}
	}
	second := rest.find(ctx)
	flagged.aside = second.condition
	if second.condition == nil || !slices.ContainsFunc(q.evidence, flagged.shows) || !flagged.matters(ctx, rest.aside) {
		return []finding{whole}
	}
	first := finding{flagged, rest.aside, smallest(filter(q.evidence, flagged.shows))}.withClosePair(ctx)
	if rest.refuted(second.condition) {
		return []finding{whole}
	}
	return []finding{first, second}
}

func (q inquiry) find(ctx context.Context) finding {
	example, _ := q.shrink(ctx, q.shows, q.counts, exampleRuns)
	if _, modelled := q.modelClue(); modelled {
		return finding{q, nil, example}
	}
	return finding{q, q.condition(ctx), example}.withClosePair(ctx)
}

// withClosePair takes an example from the very edge of the condition, and runs its neighbours on the other side.
func (f finding) withClosePair(ctx context.Context) finding {
	if f.condition == nil {
		return f
	}
	atEdge := func(t *trial) bool {
		return f.shows(t) && all(f.condition, func(term trait.Term) bool { return term.Value(f.facts(t.game)) == term.AtLeast })
	}
	if !atEdge(f.example) && slices.ContainsFunc(f.evidence, atEdge) {
		if example, _ := f.shrink(ctx, atEdge, f.counts, exampleRuns); !example.provisional(f.Limit) {
			f.example = example
		}
	}
	g := f.example.game
	edits := g.neighbours(40)
	for _, term := range filter(f.condition, trait.Term.IsThreshold) {
		edits = append(mapped(term.Toward(g.Scenario, term.AtLeast-1), g.changed), edits...)
	}
	near := f.where(edits, f.condition.Lacks)
	f.playUntil(ctx, near[:min(len(near), 8)], never)
	return f
}

func (f finding) clue() (clue, bool) {
	if found, ok := f.modelClue(); ok || f.example.provisional(f.Limit) {
		return found, ok
	}
	failures, passes := f.factsWhere(f.fails), f.factsWhere(f.passes)
	words := faults[f.fault]
	// A hang or a crash is worth explaining even if some games have it for another reason.
	usual := f.fault != wrongNumber && f.noAnswer != nil && f.noAnswer.Count(failures) >= enoughAnswers && f.noAnswer.Count(passes) == 0
	switch {
	case f.condition != nil && !f.refuted(f.condition):
		claim := message("The program %s only when %s.", words.verb, f.condition.Message())
		if f.aside != nil {
			claim = message("The program %s when %s.\nThere may be two faults, so leave aside the games in which %s.", words.verb, f.condition.Message(), f.aside.Message())
		}
		found := f.conditionClue(f.condition, claim)
		found.condition, found.aside = f.condition, f.aside
		return found, true
	case len(failures) == len(f.evidence) && f.example.game.Size() == 2: // a check that ends early may never reach the smallest
		claim := message("The program %s on all %d games tried, even the smallest.", words.verb, len(failures))
		return f.newClue(message("%s on every game", words.name), f.example, f.rules, claim), true
	case usual && f.noAnswer.Holds(f.facts(f.example.game)):
		return f.conditionClue(f.noAnswer, message("The program %s when %s.", words.verb, f.noAnswer.Message())), true
	}
	return clue{}, false
}

// conditionClue backs a claim with counts. It gives advice only if the condition all but suffices:
// where games with it pass, the cause is something narrower, which the hint may well miss.
func (f finding) conditionClue(condition trait.Condition, claim text.Message) clue {
	games, failures := f.factsWhere(func(t *trial) bool { return f.counts(t.game) }), f.factsWhere(f.fails)
	such, failed := condition.Count(games), condition.Count(failures)
	counts := message("It did so on %d of %d such games, and on %d of the %d others.", failed, such, len(failures)-failed, len(games)-such)
	lines := []text.Message{claim, counts}
	if 20*failed >= 19*such {
		lines = append(lines, mapped(condition.Hints(), func(hint text.Phrase) text.Message { return message(hint) })...)
	}
	return f.newClue(message("%s when %s", faults[f.fault].name, condition.Message()), f.example, f.rules, lines...)
}

// closestPass returns the right run whose input is most like that of a failure, or nil.
// One that the misreadings predict is better, since it is not right by two mistakes.
func (c *checker) closestPass(failing *trial, rules core.Rules) *trial {
	lines := map[string]bool{}
	for line := range strings.Lines(failing.game.input) {
		lines[line] = true
	}
	distance := map[*trial]int{}
	passes := filter(c.evidence, func(t *trial) bool { return !t.failed() })
	for _, t := range passes {
		others := slices.Collect(strings.Lines(t.game.input))
		differing := max(strings.Count(failing.game.input, "\n"), len(others)) - count(others, func(line string) bool { return lines[line] })
		distance[t] = 4*differing + min(6, max(t.expected-failing.expected, failing.expected-t.expected))
	}
	slices.SortStableFunc(passes, func(a, b *trial) int { return distance[a] - distance[b] })
	if len(passes) == 0 {
		return nil
	}
	return passes[max(0, slices.IndexFunc(passes, func(t *trial) bool { return t.follows(rules) }))]
}
