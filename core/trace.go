package core

import (
	"math"
	"strconv"

	"snakelab/internal/text"
)

// An EventKind tells the events of a game apart.
type EventKind int

// The kinds of event.
const (
	Turned EventKind = iota + 1
	Ate
	Ended
)

// String returns "turn", "apple" or "end".
func (k EventKind) String() string { return k.In(text.English) }

// In is String in a language.
func (k EventKind) In(lang text.Language) string {
	return nameOf(lang, "EventKind", int(k), "none", "turn", "apple", "end")
}

// An Event is a turn, an eaten apple or the end of the game.
type Event struct {
	Second  int
	Kind    EventKind
	Cell    Point   // where it happened
	Length  int     // the snake's length afterwards
	Heading Heading // the snake's heading afterwards
	Side    Side    // of a turn
	Cause   Cause   // of the end
}

// String describes the event on one line.
func (e Event) String() string { return e.In(text.English) }

// In is String in a language.
func (e Event) In(lang text.Language) string {
	return lang.Say("second %v: %v at %v, length %v, %v", e.Second, e.Kind, e.Cell, e.Length, e.detail(lang))
}

func (e Event) detail(lang text.Language) string {
	switch {
	case e.Kind == Turned:
		return lang.Say("turns %v, now heading %v", e.Side, e.Heading)
	case e.Kind == Ate:
		return lang.Say("the tail stays")
	case e.Cause == Endless:
		return lang.Say("endless: it goes round for ever")
	}
	return e.Cause.In(lang)
}

// A Trace is the events of a game in the order in which they happen.
type Trace []Event

// Trace returns each turn, each eaten apple and the end, which for an [Endless] game
// is the second in which that is known. It panics if s is invalid or lasts more than
// [MaxSteps] seconds.
func (s Scenario) Trace() Trace {
	var (
		trace  Trace
		before Step
	)
	g := must(s.stepTo(math.MaxInt, func(now Step) {
		// Under TurnEarly the turn comes before the move, so it happens in the old cell.
		turnsFirst := s.rules.has(TurnEarly)
		heading := before.Heading
		if now.Turn != 0 && turnsFirst {
			heading = now.Heading
			trace = append(trace, Event{now.Second, Turned, before.Head, before.Length, heading, now.Turn, 0})
		}
		if now.Ate {
			trace = append(trace, Event{now.Second, Ate, now.Head, now.Length, heading, 0, 0})
		}
		if now.Turn != 0 && !turnsFirst {
			trace = append(trace, Event{now.Second, Turned, now.Head, now.Length, now.Heading, now.Turn, 0})
		}
		before = now
	}))
	return append(trace, Event{g.now.Second, Ended, g.now.Head, g.now.Length, g.now.Heading, 0, g.outcome.Cause})
}

// String returns a table with a row for each event.
func (t Trace) String() string { return t.In(text.English) }

// In is String in a language.
func (t Trace) In(lang text.Language) string {
	rows := [][]string{{lang.Say("second"), lang.Say("event"), lang.Say("cell"), lang.Say("length"), lang.Say("what happens")}}
	for _, e := range t {
		rows = append(rows, []string{strconv.Itoa(e.Second), e.Kind.In(lang), e.Cell.String(), strconv.Itoa(e.Length), e.detail(lang)})
	}
	return text.Table(rows)
}
