package draw

import (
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
	return l.timeline(s.Trace(), l.under(s.Rules()))
}

// Trace draws the timeline of a game's events, or of some of them.
func Trace(trace core.Trace) Picture { return inEnglish(Language.trace, trace) }

func (l Language) trace(trace core.Trace) Picture {
	if len(trace) == 0 {
		return l.refusal(text.Errorf("the trace has no events"))
	}
	for i, e := range trace {
		if e.Second < 0 || i > 0 && e.Second < trace[i-1].Second {
			return l.refusal(text.Errorf("the event at second %d is out of order", e.Second))
		}
	}
	return l.timeline(trace, "")
}

func (l Language) timeline(trace core.Trace, rules string) Picture {
	const width, chart = 620, 48
	kinds := map[core.EventKind]int{}
	for _, e := range trace {
		kinds[e.Kind]++
	}
	last := trace[len(trace)-1]
	title := l.say("%v and %v", text.Count(kinds[core.Turned], "%v turn", "%v turns"), appleCount(kinds[core.Ate])) + rules
	note := l.say("Second %v: %v", last.Second, l.action(last)) + "."

	var c canvas
	s := timeScale(last.Second, width)
	y := c.heading(width, title, []string{note})
	c.shifted(0, y, func() {
		c.lanes(l, s, trace, lanesHeight+chart+8)
		c.shifted(0, lanesHeight+8, func() { c.lengthChart(l, s, trace, chart) })
	})
	return c.picture(width, y+lanesHeight+chart+8+rulerHeight, title+". "+note, l.show(trace))
}

const (
	laneHeight  = 18
	lanesHeight = 3 * laneHeight
	rulerHeight = 16 // the numbers below the lanes
)

// timeScale lays the seconds of a game along a picture, to the right of the lanes' names.
func timeScale(last int, width float64) scale {
	return scale{0, max(last, 1), 64, width - max(digitsWidth(last)/2, 8)}
}

// lanes draws a lane each for left turns, right turns and apples, on a ruled
// field of the given height.
func (c *canvas) lanes(l Language, s scale, trace core.Trace, height float64) {
	var grid canvas
	for _, second := range s.ticks(digitsWidth(s.high) + 12) {
		grid.add("M%v 0V%v", s.at(second), height)
		c.text(s.at(second), height+13, "tick", strconv.Itoa(second))
	}
	c.text(s.from-10, height+13, "label", l.say("second"))
	for i, name := range []text.Phrase{"turn left", "turn right", "apple"} {
		y := (float64(i) + 0.5) * laneHeight
		grid.add("M%v %vH%v", s.from, y, s.to)
		c.text(s.from-10, y+4, "label", l.say(name))
	}
	c.stroke("grid", 1, &grid)

	c.path("head", s.marks(trace, 0, "m0-5l5 9h-10z", func(e core.Event) bool { return e.Side == core.Left }))
	c.path("head", s.marks(trace, 1, "m0 5l5-9h-10z", func(e core.Event) bool { return e.Side == core.Right }))
	c.stroke("berry", 9, s.marks(trace, 2, "h0", func(e core.Event) bool { return e.Kind == core.Ate }))
	if last := trace[len(trace)-1]; last.Cause == core.Endless {
		c.add(`<path class="turn" stroke-width="2" d="M%v -4l4 4-4 4m5-8l4 4-4 4"/>`, s.at(last.Second)-4)
	} else if last.Kind == core.Ended {
		c.add(`<path class="axis" d="M%v 0V%v"/>`, s.at(last.Second), height)
		c.cross(s.at(last.Second), 0, 6.5)
	}
}

// marks stamps shape on a lane for each wanted event, at most once to a pixel.
func (s scale) marks(trace core.Trace, lane int, shape string, wanted func(core.Event) bool) *canvas {
	var d canvas
	taken := 0.0
	for _, e := range trace {
		if x := s.at(e.Second); wanted(e) && x >= taken+1 {
			d.add("M%v %v%s", x, (float64(lane)+0.5)*laneHeight, shape)
			taken = x
		}
	}
	return &d
}

func (c *canvas) lengthChart(l Language, s scale, trace core.Trace, height float64) {
	longest := 1
	for _, e := range trace {
		longest = max(longest, e.Length)
	}
	y := func(length int) float64 { return height * (1 - float64(length)/float64(longest)) }
	length := trace[0].Length
	if trace[0].Kind == core.Ate {
		length--
	}
	var d canvas
	d.add("M%v %vV%v", s.from, height, y(length))
	for _, e := range trace {
		if y(length)-y(e.Length) >= 0.25 { // a smaller step would not show
			length = e.Length
			d.add("H%vV%v", s.at(e.Second), y(length))
		}
	}
	d.add("H%vV%v", s.to, height)
	c.path("area", &d)
	c.text(s.from-10, 5, "label", strconv.Itoa(longest))
	c.text(s.from-10, height/2+6, "label", l.say("length"))
}
