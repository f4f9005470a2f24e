package draw

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// An animation draws a recording in a loop. The loop opens with a pause, during which
// the still picture shows; so whoever sees only the first instant of it sees that.
type animation struct {
	*canvas
	*recording
	pace float64 // real seconds to a second of the game
}

func (l Language) animation(g *recording, pace float64) animation {
	return animation{l.canvas(max(g.view.across(), leastWidth+40)), g, pace}
}

const (
	stillFor = 2.5 // real seconds for the still picture
	startFor = 0.9 // real seconds for the board before the first move
)

// time returns when in the loop the given second of the game is complete.
func (a animation) time(second float64) float64 { return stillFor + startFor + second*a.pace }

// A track is the history of an attribute. Its first value holds from the start of the loop, and its last to the end.
type track []key

// A key is an attribute's value at a second of the game.
type key struct {
	second float64
	value  string
}

// The ways from one key to the next.
const (
	glide = "linear"
	jump  = "discrete"
)

// timing returns the attributes with which an element of SVG follows a track.
func (a animation) timing(way string, t track) string {
	loop := a.time(float64(a.last) + moveFrom) // the fatal move is left to the still picture
	places := len(strconv.Itoa(a.last)) + 2    // a hundredth of a second of the game
	t = slices.Concat(track{{math.Inf(-1), t[0].value}}, t, track{{math.Inf(1), t[len(t)-1].value}})
	var times, values []string
	for i, k := range t {
		// Of a run of equal values a jump needs the first, and a glide the last too.
		if i == 0 || k.value != t[i-1].value || way == glide && (i == len(t)-1 || k.value != t[i+1].value) {
			times = append(times, decimal(min(max(a.time(k.second)/loop, 0), 1), places))
			values = append(values, k.value)
		}
	}
	return svg(`calcMode="%s" dur="%ss" repeatCount="indefinite" keyTimes="%s" values="%s"`,
		way, decimal(loop, 3), strings.Join(times, ";"), strings.Join(values, ";"))
}

// change returns the element that has an attribute follow a track.
func (a animation) change(attribute, way string, t track) string {
	return svg(`<animate attributeName="%s" %s/>`, attribute, a.timing(way, t))
}

// transform is change for a translation, a rotation or a scaling. Each applies within those before it.
func (a animation) transform(kind, way string, t track) string {
	return svg(`<animateTransform attributeName="transform" type="%s" additive="sum" %s/>`, kind, a.timing(way, t))
}

// until is the change that hides something from a second on.
func (a animation) until(second float64) string {
	return a.change("display", jump, track{{0, "inline"}, {second, "none"}})
}

// animated draws something that undergoes the changes.
func (a animation) animated(draw func(), changes ...string) {
	a.add("<g>%s", strings.Join(changes, "\n"))
	draw()
	a.add("</g>\n")
}

// whilePlaying draws what shows as the game plays, and never where pictures stand still.
func (a animation) whilePlaying(draw func()) {
	begins := -startFor / a.pace
	a.add(`<g class="loop"><g display="none">%s`, a.change("display", jump, track{{begins, "none"}, {begins, "inline"}}))
	draw()
	a.add("</g></g>\n")
}
