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

	condition trait.Condition // what the text claims of every game with the fault; nil if it names none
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
		if q := (inquiry{c, g, f}); slices.ContainsFunc(c.evidence, q.shows) {
			leads = append(leads, q.pursue(ctx))
		}
	}
	for _, l := range leads {
		if found, ok := l.clue(); ok {
			clues = append(clues, found)
		}
	}
	return clues
}

// shows reports whether a run can stand as an example: a real judge would fail it too.
func (q inquiry) shows(t *trial) bool { return t.failed() && q.fails(t) }

func (q inquiry) pursue(ctx context.Context) lead {
	const runs = 50
	example, _ := q.shrink(ctx, smallest(filter(q.evidence, q.shows)), q.shows, runs)
	l := lead{q, q.condition(ctx), example}
	if l.condition == nil {
		return l
	}
	// The inquiry has tried games at the very edge of the condition, which make the closest pair.
	if closer := smallest(filter(q.evidence, q.shows)); q.confirm(ctx, closer) {
		l.example = closer
	}
	game := l.example.game
	near := spread(where(q.exhibits(game, spread(trait.Neighbours(game.Scenario), 40)), func(f trait.Facts) bool { return !l.condition.Holds(f) }), 6)
	q.playUntil(ctx, probing, near, func(t *trial) bool { return !t.failed() })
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
		found.condition = l.condition
		when := l.condition.Say(l.Language)
		such := count(l.evidence, func(t *trial) bool { return l.condition.Holds(l.seen(t).facts) })
		found.name = l.Say(nameWhen, outcome, when)
		lines = []string{l.Say(onlyWhen, verb, when), l.Say(counted, len(failures), such, len(l.evidence)-such), effect.text}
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
		distance[t] = 4*differing + min(3, max(t.expected-failing.expected, failing.expected-t.expected))
	}
	slices.SortStableFunc(passes, func(a, b *trial) int { return distance[a] - distance[b] })
	if len(passes) == 0 {
		return nil
	}
	return passes[max(0, slices.IndexFunc(passes, func(t *trial) bool { return t.follows(rules) }))]
}

var verbs = map[fault]phrase{
	wrongNumber: {"gives a wrong answer", "틀린 답을 냅니다"},
	garbled:     {"prints something that is no number", "정수가 아닌 것을 출력합니다"},
	silent:      {"prints nothing", "아무것도 출력하지 않습니다"},
	flood:       {"prints without end", "끝없이 출력합니다"},
	crash:       {"crashes", "비정상 종료합니다"},
	outOfMemory: {"runs out of memory", "메모리 제한을 넘습니다"},
	hang:        {"runs out of time", "시간 안에 끝나지 않습니다"},
}

var (
	onlyWhen = phrase{"The program %s only when %s.", "프로그램은 다음 경우에만 %s: %s."}
	counted  = phrase{
		"It did so on %d of %d such games, and on none of the %d others.",
		"이런 게임 %[2]d개 중 %[1]d개에서 그랬고, 나머지 %[3]d개에서는 한 번도 그러지 않았습니다.",
	}
	always     = phrase{"The program %s on all %d games tried, even the smallest.", "프로그램은 가장 작은 게임을 포함해 시험한 %[2]d개 모두에서 %[1]s."}
	alwaysHint = phrase{
		"Look first at how it reads the input, how its loop ends, and how it prints the answer.",
		"입력을 읽는 부분, 반복문이 끝나는 조건, 답을 출력하는 부분부터 확인하세요.",
	}
	apartFrom  = phrase{"There is a second fault, beside %s.", "%s 외에 또 다른 잘못이 있습니다."}
	nameWhen   = phrase{"%s when %s", "%s: %s"}
	nameAlways = phrase{"%s on every game", "모든 게임에서 %s"}
)
