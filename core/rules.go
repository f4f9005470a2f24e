package core

import (
	"slices"
	"strings"

	"snakelab/internal/text"
)

// Rules is a set of misreadings of the problem. They combine with |.
type Rules uint16

// Official is the game as the problem defines it: no misreading.
const Official Rules = 0

// The misreadings. Each is one way in which solutions go wrong.
const (
	TurnEarly      Rules = 1 << iota // turns before move X
	TurnLate                         // turns after move X+1
	TurnGaps                         // X is the time since the previous turn
	StopAtLastTurn                   // if alive after the last turn, answers its X+1
	TailIsFree                       // the tail's cell counts as free
	ApplesStay                       // an eaten apple feeds again
	StartUnmarked                    // (1,1) does not block until the head has entered it
	ZeroBased                        // each apple lands one row down and one column right
	SwapRowCol                       // apples are read as column, row
	SwapLeftRight                    // L and D are exchanged
	OneShort                         // answers the last second survived
)

// ruleNames holds the name of each misreading at the number of its bit.
var ruleNames = [...]string{
	"turn-early", "turn-late", "turn-gaps", "stop-at-last-turn", "tail-is-free", "apples-stay",
	"start-unmarked", "zero-based", "swap-row-col", "swap-left-right", "one-short",
}

const officialName = "official"

// AllMisreadings returns each misreading on its own, in the order of the constants.
func AllMisreadings() []Rules {
	all := make([]Rules, len(ruleNames))
	for bit := range all {
		all[bit] = 1 << bit
	}
	return all
}

// ParseRules reads names joined by commas, such as "turn-early,tail-is-free".
// No name at all, or "official", is [Official].
func ParseRules(names string) (Rules, error) {
	var rules Rules
	for _, name := range strings.FieldsFunc(names, func(r rune) bool { return strings.ContainsRune(",| ", r) }) {
		if bit := slices.Index(ruleNames[:], name); bit >= 0 {
			rules |= 1 << bit
		} else if name != officialName {
			return 0, text.Errorf("no rule is named %q; the names are %s", name, strings.Join(ruleNames[:], ", "))
		}
	}
	return rules, rules.Err()
}

// Names returns the names of the misreadings in r, as --rule spells them. It is never nil.
func (r Rules) Names() []string {
	names := []string{}
	for bit, name := range ruleNames {
		if r.has(1 << bit) {
			names = append(names, name)
		}
	}
	return names
}

// String returns the names joined by commas, or "official".
func (r Rules) String() string { return r.In(text.English) }

// In is String in a language. The misreadings keep their names, as code does.
func (r Rules) In(lang text.Language) string {
	if r == Official {
		return lang.Say(officialName)
	}
	return strings.Join(r.Names(), ",")
}

// Err reports why no game can be played under r, or nil.
func (r Rules) Err() error {
	switch {
	case r>>len(ruleNames) != 0:
		return text.Errorf("the rules %#x have a bit that is no misreading", uint16(r))
	case r.has(TurnEarly) && r.has(TurnLate):
		return text.Errorf("turn-early and turn-late contradict each other")
	}
	return nil
}

func (r Rules) has(misreading Rules) bool { return r&misreading != 0 }
