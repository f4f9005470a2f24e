package draw

import (
	"fmt"
	"strings"

	"snakelab/core"
)

// state describes a frame in two sentences.
func state(f core.Frame) []string {
	if f.Over {
		return []string{sentence(fate(f.Outcome)), fmt.Sprintf("Length %d. The answer is %d.", f.Outcome.Length, f.Outcome.Seconds)}
	}
	next := "No more turns."
	if f.Next.Side != 0 {
		next = fmt.Sprintf("Next turn: %v, second %d.", f.Next.Side, f.Next.Second)
	}
	return []string{fmt.Sprintf("Length %d, heading %v.", len(f.Body), f.Heading), next}
}

// fate says how a game ended, such as "hits the right wall at (1,7)".
func fate(o core.Outcome) string {
	switch o.Cause {
	case core.Body:
		return fmt.Sprintf("hits itself at %v", o.Cell)
	case core.OutOfTurns:
		return fmt.Sprintf("out of turns at %v", o.Cell)
	}
	return fmt.Sprintf("hits the %v at %v", o.Cause, o.Cell)
}

// deed says what the snake does in an event.
func deed(e core.Event) string {
	switch e.Kind {
	case core.Turned:
		return fmt.Sprintf("turns %v", e.Side)
	case core.Ate:
		return "eats an apple"
	}
	return fate(core.Outcome{Cause: e.Cause, Cell: e.Cell})
}

// deeds says what happens in each second that has an event.
func deeds(trace core.Trace) map[int]string {
	said := map[int]string{}
	for _, e := range trace {
		if said[e.Second] != "" {
			said[e.Second] += ", then "
		}
		said[e.Second] += deed(e)
	}
	return said
}

func turnList(turns []core.Turn) []string {
	const most = 12
	if len(turns) == 0 {
		return []string{"No turns."}
	}
	var list []string
	for _, t := range turns[:min(len(turns), most)] {
		list = append(list, strings.ReplaceAll(t.String(), " ", "\u00a0"))
	}
	if len(turns) > most {
		list = append(list, fmt.Sprintf("and %d more", len(turns)-most))
	}
	return []string{"Turns: " + strings.Join(list, ", ") + "."}
}

// under is the end of a title that names the misreadings, if there are any.
func under(rules core.Rules) string {
	if rules == core.Official {
		return ""
	}
	return ", under " + strings.Join(rules.Names(), ", ")
}

func sentence(s string) string { return strings.ToUpper(s[:1]) + s[1:] + "." }

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
