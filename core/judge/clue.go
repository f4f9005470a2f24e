package judge

import (
	"context"
	"slices"
	"strings"

	"snakelab/core"
	"snakelab/core/judge/internal/trait"
)

// A clue says what some failures have in common, and shows it on two close inputs.
type clue struct {
	name    string // for a count of a class's mistakes
	text    string
	failing *trial
	passing *trial // nil if the program passes nothing

	condition, aside trait.Condition // the text claims that one of them holds in every game with the fault
}

// A lead is what an inquiry found. It becomes a clue once no more runs can refute it.
type lead struct {
	inquiry
	condition trait.Condition // nil if there is none
	example   *trial
}

// findClues explains each kind of fault that the misreadings leave.
func (c *checker) findClues(ctx context.Context, rules core.Rules) (clues []clue) {
	g := c.newGallery(rules)
	var leads []lead
	for f := wrongNumber; f <= hang; f++ {
		if q := (inquiry{checker: c, gallery: g, fault: f}); slices.ContainsFunc(c.evidence, q.shows) {
			leads = append(leads, q.pursue(ctx))
		}
	}
	for i, l := range leads {
		if _, explained := l.clue(); !explained {
			two := l.split(ctx)
			if clues = append(clues, two...); two == nil {
				leads[i] = lead{l.inquiry, l.broadCondition(ctx), l.example}.withClosePair(ctx)
			}
		}
	}
	for _, l := range slices.Backward(leads) {
		if found, ok := l.clue(); ok {
			clues = slices.Insert(clues, 0, found)
		}
	}
	return clues
}

// split looks for two mistakes with one kind of fault: a flag with which games
// surely fail, and a condition for the failures among the other games.
func (q inquiry) split(ctx context.Context) []clue {
	rest := q
	rest.aside = trait.Surest(q.factsWhere(q.fails), q.factsWhere(q.passes))
	if rest.aside == nil || q.fault.runaway() || !slices.ContainsFunc(q.evidence, rest.shows) {
		return nil
	}
	second := rest.pursue(ctx)
	first := q
	first.aside = second.condition
	if second.condition == nil || !slices.ContainsFunc(q.evidence, first.shows) || !first.matters(ctx, rest.aside) {
		return nil
	}
	a, okA := lead{first, rest.aside, smallest(filter(q.evidence, first.shows))}.withClosePair(ctx).clue()
	b, okB := second.clue()
	if !okA || !okB || a.condition == nil || b.condition == nil {
		return nil
	}
	return []clue{a, b}
}

// shows reports whether a run can stand as an example: a real judge would fail it too.
func (q inquiry) shows(t *trial) bool { return t.failed() && q.fails(t) }

// exampleRuns is what shrinking a clue's example may spend.
const exampleRuns = 40

func (q inquiry) pursue(ctx context.Context) lead {
	example, _ := q.shrink(ctx, smallest(filter(q.evidence, q.shows)), q.shows, exampleRuns)
	return lead{q, q.condition(ctx), example}.withClosePair(ctx)
}

// withClosePair takes an example from the very edge of the condition, and runs its neighbours on the other side.
func (l lead) withClosePair(ctx context.Context) lead {
	if l.condition == nil {
		return l
	}
	examples := bySize(filter(l.evidence, l.shows))
	atEdge := func(t *trial) bool {
		return l.shows(t) && all(l.condition, func(term trait.Term) bool { return term.Value(l.seen(t).facts) == term.AtLeast })
	}
	if i := slices.IndexFunc(examples, atEdge); i >= 0 && examples[i] != l.example {
		if example, _ := l.shrink(ctx, examples[i], atEdge, exampleRuns); !example.hurried(l.Limit) {
			l.example = example
		}
	}
	game := l.example.game
	edits := spread(trait.Neighbours(game.Scenario), 40)
	for _, term := range filter(l.condition, trait.Term.IsThreshold) {
		edits = append(term.Toward(game.Scenario, term.AtLeast-1), edits...)
	}
	near := l.where(l.exhibits(game, edits), func(f trait.Facts) bool { return !l.condition.Holds(f) })
	l.playUntil(ctx, probing, near[:min(len(near), 8)], never)
	return l
}

func (l lead) clue() (clue, bool) {
	if l.example.hurried(l.Limit) {
		return clue{}, false
	}
	failures, passes := filter(l.evidence, l.fails), filter(l.evidence, l.passes)
	effect := l.effectOn(failures)
	verb, outcome := verbs[l.fault], l.Say(outcomes[l.fault])
	found := clue{failing: l.example, passing: l.closestPass(l.example, l.rules)}
	var lines []string
	switch {
	case l.condition != nil && !l.refuted(l.condition):
		found.condition, found.aside = l.condition, l.aside
		when := l.condition.Say(l.Language)
		games := filter(l.factsWhere(func(*trial) bool { return true }), l.counts)
		such := l.condition.Count(games)
		claim := l.Say(onlyWhen, verb, when)
		if l.aside != nil {
			claim = l.Say(alsoWhen, verb, when, l.aside.Say(l.Language))
		}
		found.name = l.Say(nameWhen, outcome, when)
		lines = []string{claim, l.Say(counted, len(failures), such, len(games)-such), effect.text}
		lines = append(lines, l.condition.Hints(l.Language)...)
	case effect.name != "":
		found.name, lines = effect.name, []string{effect.text, effect.hint}
	case len(failures) == len(l.evidence) && len(passes) == 0:
		found.name, lines = l.Say(nameAlways, outcome), []string{l.Say(always, verb, len(failures)), l.Say(alwaysHint)}
	default:
		return clue{}, false
	}
	if l.rules != core.Official {
		lines = slices.Insert(lines, 0, l.Say(apartFrom, joined(l.rules)))
	}
	found.text = strings.Join(filter(lines, func(line string) bool { return line != "" }), "\n")
	return found, true
}

// bySize sorts trials by how much there is to read and to follow.
func bySize(trials []*trial) []*trial {
	bulk := func(t *trial) int { return t.game.Size() + len(t.input) + t.expected/4 }
	slices.SortStableFunc(trials, func(a, b *trial) int { return bulk(a) - bulk(b) })
	return trials
}

func smallest(trials []*trial) *trial { return bySize(trials)[0] }

// closestPass returns the right run whose input is most like that of a failure, or nil.
// One that the misreadings predict is better, since it is not right by two mistakes.
func (c *checker) closestPass(failing *trial, rules core.Rules) *trial {
	lines := map[string]bool{}
	for line := range strings.Lines(failing.input) {
		lines[line] = true
	}
	distance := map[*trial]int{}
	passes := filter(c.evidence, func(t *trial) bool { return !t.failed() })
	for _, t := range passes {
		others := slices.Collect(strings.Lines(t.input))
		differing := max(strings.Count(failing.input, "\n"), len(others)) - count(others, func(line string) bool { return lines[line] })
		distance[t] = 4*differing + min(6, max(t.expected-failing.expected, failing.expected-t.expected))
	}
	slices.SortStableFunc(passes, func(a, b *trial) int { return distance[a] - distance[b] })
	if len(passes) == 0 {
		return nil
	}
	return passes[max(0, slices.IndexFunc(passes, func(t *trial) bool { return t.follows(rules) }))]
}
