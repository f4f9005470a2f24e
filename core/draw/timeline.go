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
	r := newRuler(last.Second, width)
	y := c.heading(width, title, []string{note})
	c.shifted(0, y, func() {
		c.lanes(l, r, trace, lanesHeight+chart+8)
		c.shifted(0, lanesHeight+8, func() { c.lengthChart(l, r, trace, chart) })
	})
	return c.picture(width, y+lanesHeight+chart+8+rulerHeight, title+". "+note, l.show(trace))
}

// A ruler lays the seconds of a game along a line.
type ruler struct {
	last        int
	left, right float64
}

const (
	laneHeight  = 18
	lanesHeight = 3 * laneHeight
	rulerHeight = 16 // the numbers below the lanes
)

func newRuler(last int, width float64) ruler {
	return ruler{max(last, 1), 64, width - max(digitsWidth(last)/2, 8)}
}

func (r ruler) x(second int) float64 {
	return r.left + (r.right-r.left)*float64(second)/float64(r.last)
}

// lanes draws a lane each for left turns, right turns and apples, on a ruled
// field of the given height.
func (c *canvas) lanes(l Language, r ruler, trace core.Trace, height float64) {
	var grid canvas
	step := roundStep((digitsWidth(r.last) + 12) / (r.x(1) - r.x(0)))
	for _, second := range append([]int{0}, multiples(1, r.last, step)...) {
		grid.add("M%v 0V%v", r.x(second), height)
		c.text(r.x(second), height+13, "tick", strconv.Itoa(second))
	}
	c.text(r.left-10, height+13, "label", l.say("second"))
	for i, name := range []text.Phrase{"turn left", "turn right", "apple"} {
		y := (float64(i) + 0.5) * laneHeight
		grid.add("M%v %vH%v", r.left, y, r.right)
		c.text(r.left-10, y+4, "label", l.say(name))
	}
	c.stroke("grid", 1, &grid)

	lefts := r.marks(trace, 0, "m0-5l5 9h-10z", func(e core.Event) bool { return e.Side == core.Left })
	rights := r.marks(trace, 1, "m0 5l5-9h-10z", func(e core.Event) bool { return e.Side == core.Right })
	c.path("head", lefts)
	c.path("head", rights)
	c.stroke("berry", 9, r.marks(trace, 2, "h0", func(e core.Event) bool { return e.Kind == core.Ate }))
	if last := trace[len(trace)-1]; last.Cause == core.Endless {
		c.add(`<path class="turn" stroke-width="2" d="M%v -4l4 4-4 4m5-8l4 4-4 4"/>`, r.x(last.Second)-4)
	} else if last.Kind == core.Ended {
		c.add(`<path class="axis" d="M%v 0V%v"/>`, r.x(last.Second), height)
		c.cross(r.x(last.Second), 0, 6.5)
	}
}

// marks stamps shape on a lane for each wanted event, at most once to a pixel.
func (r ruler) marks(trace core.Trace, lane int, shape string, wanted func(core.Event) bool) *canvas {
	var d canvas
	taken := 0.0
	for _, e := range trace {
		if x := r.x(e.Second); wanted(e) && x >= taken+1 {
			d.add("M%v %v%s", x, (float64(lane)+0.5)*laneHeight, shape)
			taken = x
		}
	}
	return &d
}

func (c *canvas) lengthChart(l Language, r ruler, trace core.Trace, height float64) {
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
	d.add("M%v %vV%v", r.left, height, y(length))
	for _, e := range trace {
		if y(length)-y(e.Length) >= 0.25 { // a smaller step would not show
			length = e.Length
			d.add("H%vV%v", r.x(e.Second), y(length))
		}
	}
	d.add("H%vV%v", r.right, height)
	c.path("area", &d)
	c.text(r.left-10, 5, "label", strconv.Itoa(longest))
	c.text(r.left-10, height/2+6, "label", l.say("length"))
}
