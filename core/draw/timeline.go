package draw

import (
	"slices"
	"strconv"

	"snakelab/core"
	"snakelab/internal/text"
)

// Timeline draws when the snake turns, eats and dies, above a chart of its length.
func Timeline(s core.Scenario) Picture { return inEnglish(Language.Timeline, s) }

// Timeline is [Timeline] in this language.
func (l Language) Timeline(s core.Scenario) Picture {
	if _, err := s.Steps(); err != nil {
		return l.refusal(err)
	}
	return l.timeline(s.Trace(), s.Rules())
}

// Trace draws the timeline of a game's events, or of some of them.
func Trace(trace core.Trace) Picture {
	return inEnglish(func(l Language, trace core.Trace) Picture { return l.timeline(trace, core.Official) }, trace)
}

func (l Language) timeline(trace core.Trace, rules core.Rules) Picture {
	if len(trace) == 0 {
		return l.refusal(text.Errorf("the trace has no events"))
	}
	kinds, longest := map[core.EventKind]int{}, 1
	for i, e := range trace {
		if e.Second < 0 || i > 0 && e.Second < trace[i-1].Second {
			return l.refusal(text.Errorf("the event at second %d is out of order", e.Second))
		}
		kinds[e.Kind]++
		longest = max(longest, e.Length)
	}
	last := trace[len(trace)-1]
	title := l.say("%v and %v", text.Count(kinds[core.Turned], "%v turn", "%v turns"), appleCount(kinds[core.Ate])) + l.under(rules)
	note := l.say("Second %v: %v", last.Second, l.action(last)) + "."
	c, lengths := l.canvas(620), scale{0, longest, lanesHeight + 56, lanesHeight + 8}
	c.heading(title, note)
	c.block(lengths.from+rulerHeight, func() {
		seconds := c.lanes(trace, lengths.from, tick{lengths.to, strconv.Itoa(longest)}, tick{lengths.to + 24, l.say("length")})
		before := trace[0].Length
		if trace[0].Kind == core.Ate {
			before--
		}
		steps := newMarks()
		for _, e := range trace {
			steps.mark("H%vV%v", seconds.at(e.Second), lengths.at(e.Length))
		}
		c.add(`<path class="fill-route stroke-body" fill-opacity=".4" stroke-width="1.5" d="M%v %vV%v%sH%vV%[2]v"/>`,
			seconds.from, lengths.from, lengths.at(before), steps.String(), seconds.to)
	})
	return c.picture(title+". "+note, l.show(trace))
}

const lanesHeight = 3 * lineHeight

// lanes draws a lane each for left turns, right turns and apples, on a ruled field of
// the given height, which may have more labels below them. It returns the scale of the seconds.
func (c *canvas) lanes(trace core.Trace, height float64, more ...tick) scale {
	last := trace[len(trace)-1]
	s := scale{0, max(last.Second, 1), 64, c.width - max(digitsWidth(last.Second)/2, 8)}
	lanes := []tick{{0.5 * lineHeight, c.say("turn left")}, {1.5 * lineHeight, c.say("turn right")}, {2.5 * lineHeight, c.say("apple")}}
	c.field(s.from, s.to, height, s.ticks(digitsWidth(s.high)+12), slices.Concat(lanes, more))
	c.text(s.from-10, height+13, rowFont, c.say("second"))
	turns, apples := newMarks(), newMarks()
	for _, e := range trace {
		switch x := s.at(e.Second); {
		case e.Side == core.Left:
			turns.mark("M%v %vm0-5l5 9h-10z", x, lanes[0].at)
		case e.Side == core.Right:
			turns.mark("M%v %vm0 5l5-9h-10z", x, lanes[1].at)
		case e.Kind == core.Ate:
			apples.mark("M%v %vh0", x, lanes[2].at)
		}
	}
	c.fill("head", turns.String())
	c.stroke("apple", 9, apples.String())
	if x := s.at(last.Second); last.Cause == core.Endless {
		c.stroke("head", 2, svg("M%v -4l4 4-4 4m5-8l4 4-4 4", x-4))
	} else if last.Kind == core.Ended {
		c.stroke("pencil", 1, svg("M%v 0V%v", x, height))
		c.cross(x, 0, 6.5)
	}
	return s
}
