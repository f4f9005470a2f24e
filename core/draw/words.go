package draw

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"snakelab/core"
	"snakelab/internal/text"
)

// A Language is that of the words in a picture. The functions of this package write
// English, and the methods with their names write theirs: Korean.Game(s).
type Language text.Language

// The languages.
const (
	English = Language(text.English)
	Korean  = Language(text.Korean)
)

func (l Language) say(p text.Phrase, args ...any) string { return text.Language(l).Say(p, args...) }

// show writes a value that has words of its own.
func (l Language) show(value any) string { return l.say("%v", value) }

func (l Language) ending(o core.Outcome) string { return o.EndingIn(text.Language(l)) }

func (l Language) boardSize(n int) string { return l.say("%v × %[1]v board", n) }

func appleCount(n int) text.Message { return text.Count(n, "%v apple", "%v apples") }

func cellCount(n int) text.Message { return text.Count(n, "%v cell", "%v cells") }

// state describes a frame in two sentences.
func (l Language) state(f core.Frame) []string {
	if f.Over {
		return []string{sentence(l.ending(f.Outcome)), l.result(f.Outcome)}
	}
	next := l.say("No more turns.")
	if f.Next.Side != 0 {
		next = l.say("Next turn: %v, second %v.", f.Next.Side, f.Next.Second)
	} else if f.Outcome.Cause == core.Endless {
		next = sentence(l.ending(f.Outcome))
	}
	return []string{l.say("Length %v, heading %v.", len(f.Body), f.Heading), next}
}

func (l Language) answer(o core.Outcome) string {
	if o.Cause == core.Endless {
		return l.say("There is no answer")
	}
	return l.say("The answer is %v", o.Seconds)
}

func (l Language) result(o core.Outcome) string {
	return l.say("Length %v.", o.Length) + " " + l.answer(o) + "."
}

// conclusion says how a game ends, and what its answer is.
func (l Language) conclusion(end core.Frame) (title, answer string) {
	return l.say("Second %v: %v", end.Second, l.ending(end.Outcome)), l.answer(end.Outcome) + l.under(end.Rules) + "."
}

// action says what the snake does in an event.
func (l Language) action(e core.Event) string {
	switch e.Kind {
	case core.Turned:
		return l.say("turns %v", e.Side)
	case core.Ate:
		return l.say("eats an apple")
	}
	return l.ending(core.Outcome{Cause: e.Cause, Cell: e.Cell})
}

// actions says what happens in each second that has an event.
func (l Language) actions(trace core.Trace) map[int]string {
	said := map[int]string{}
	for _, e := range trace {
		if said[e.Second] != "" {
			said[e.Second] += l.say(", then ")
		}
		said[e.Second] += l.action(e)
	}
	return said
}

func (l Language) turnList(turns []core.Turn) string {
	const most = 12
	if len(turns) == 0 {
		return l.say("No turns.")
	}
	var list []string
	for _, t := range turns[:min(len(turns), most)] {
		list = append(list, strings.ReplaceAll(t.String(), " ", "\u00a0"))
	}
	if len(turns) > most {
		list = append(list, l.say("and %v more", len(turns)-most))
	}
	return l.say("Turns: %v.", strings.Join(list, ", "))
}

// under is the end of a title that names the misreadings, if there are any.
func (l Language) under(rules core.Rules) string {
	if rules == core.Official {
		return ""
	}
	return l.say(", under %v", l.rules(rules))
}

func (l Language) rules(rules core.Rules) string {
	return strings.ReplaceAll(l.show(rules), ",", ", ")
}

// setting says what the eye could miss: that the walls wrap, or that only a part of the board is shown.
func (l Language) setting(v view) string {
	var notes []string
	if v.wraps {
		notes = append(notes, l.say("The walls wrap round."))
	}
	if v.side < v.n {
		notes = append(notes, l.say("Rows %v to %v and columns %v to %v of %v.", v.top, v.top+v.side-1, v.left, v.left+v.side-1, v.n))
	}
	return strings.Join(notes, " ")
}

func sentence(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	return fmt.Sprintf("%c%s.", unicode.ToUpper(first), s[size:])
}
