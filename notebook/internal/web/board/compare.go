package main

import (
	"strconv"
	"strings"

	"snakelab/core"
	"snakelab/core/lab"
)

// printed returns the second that the reader's program printed, or 0 if that is no second.
func (r request) printed() int {
	n, err := strconv.Atoi(strings.TrimSpace(r.Printed))
	if err != nil {
		return 0
	}
	return max(n, 0)
}

// rules are the chosen misreadings.
func (r request) rules() core.Rules {
	rules, _ := core.ParseRules(strings.Join(r.Chosen, ",")) // the page has the names from this module
	return rules
}

// explain looks for the misreading that answers what was printed, or else for the pairs that do.
func (r request) explain(s core.Scenario) (suspects [][]string, finding string) {
	lang := r.language()
	switch {
	case strings.TrimSpace(r.Printed) == "":
		return nil, ""
	case r.printed() == s.Run().Seconds:
		return nil, lang.Say("That is the right answer.")
	case r.printed() == 0 && strings.TrimSpace(r.Printed) != "0":
		return nil, lang.Say("An answer is a whole number of seconds.")
	case tooLong(s):
		return nil, lang.Say("That is wrong, but the game is too large to tell why.")
	}
	alone := core.AllMisreadings()
	var pairs []core.Rules
	for i, first := range alone {
		for _, second := range alone[i+1:] {
			pairs = append(pairs, first|second)
		}
	}
	for _, candidates := range [][]core.Rules{alone, pairs} {
		for _, rules := range candidates {
			if outcome, err := s.Under(rules).Try(); err == nil && outcome.Seconds == r.printed() {
				suspects = append(suspects, rules.Names())
			}
		}
		if suspects != nil {
			return suspects, lang.Say("On this input, that is the answer of:")
		}
	}
	return nil, lang.Say("No misreading gives that here, alone or in a pair.")
}

// unexplained reports whether the second game to draw is a printed number that no misreading stands for.
func (r request) unexplained(s core.Scenario) bool {
	return r.rules() == core.Official && r.printed() != 0 && r.printed() != s.Run().Seconds
}

// compare returns the games to draw, and the second in which they part.
func (r request) compare(s core.Scenario) (games []route, parting int, remark string) {
	lang, answer := r.language(), s.Run().Seconds
	games = []route{newRoute(s, lang.Say("The true game: %v", answer))}
	if r.unexplained(s) {
		own := newRoute(s, lang.Say("Your program: %v", r.printed()))
		if r.printed() > answer {
			return append(games, own), answer, lang.Say("Your program plays on after second %v, in which the snake %v.", answer, s.Run().EndingIn(lang))
		}
		own.Cells = own.Cells[:r.printed()+1]
		return append(games, own), r.printed(), lang.Say("Your program stops in second %v, though the head enters a free cell, %v.", r.printed(), s.At(r.printed()).Head())
	}
	if r.rules() == core.Official {
		return games, 0, ""
	}
	misread := s.Under(r.rules())
	games = append(games, newRoute(misread, strings.Join(r.Chosen, " + ")+": "+strconv.Itoa(misread.Run().Seconds)))
	if parting = lab.Diverge(s, misread).Second; parting == 0 {
		return games, 0, lang.Say("On this input the two games never part.")
	}
	return games, parting, lang.Say("The two games part in second %v.", parting)
}
