package draw

import (
	"strconv"
	"strings"
)

// A clock maps the seconds of a game to the time of one loop of its animation.
// The loop opens with a pause, during which the still picture shows; so whoever
// sees only the first instant of the animation sees that.
type clock struct {
	last int     // the game's last second
	pace float64 // real seconds to a second of the game
}

const (
	stillFor = 2.5 // real seconds for the still picture
	startFor = 0.9 // real seconds for the board before the first move
)

// time returns when the given second of the game is complete.
func (k clock) time(second float64) float64 { return stillFor + startFor + second*k.pace }

// cutShort is the part of the last second that the loop leaves to the still
// picture: the fatal move.
const cutShort = -moveFrom

func (k clock) loop() float64 { return k.time(float64(k.last) - cutShort) }

// A track is the history of one attribute during a loop.
type track struct {
	clock
	times, values []string
}

func (k clock) track(initial string) *track {
	return &track{k, []string{"0"}, []string{initial}}
}

// key gives the attribute a value at a second. Seconds must not decrease.
func (t *track) key(second float64, value string) { t.keyAt(t.time(second), value) }

func (t *track) keyAt(time float64, value string) {
	// Of a run of equal values, only the ends matter.
	if n := len(t.values); n > 1 && t.values[n-1] == value && t.values[n-2] == value {
		t.times, t.values = t.times[:n-1], t.values[:n-1]
	}
	places := len(strconv.Itoa(t.last)) + 2 // a hundredth of a second of the game
	t.times = append(t.times, decimal(min(time/t.loop(), 1), places))
	t.values = append(t.values, value)
}

// glide animates the enclosing element's attribute evenly from key to key.
func (c *canvas) glide(attribute string, t *track) {
	t.keyAt(t.loop(), t.values[len(t.values)-1])
	c.animate(attribute, "linear", t)
}

// jump holds each key's value until the next key.
func (c *canvas) jump(attribute string, t *track) { c.animate(attribute, "discrete", t) }

func (c *canvas) animate(attribute, mode string, t *track) {
	if attribute == "translate" || attribute == "rotate" || attribute == "scale" {
		c.add(`<animateTransform attributeName="transform" type="%s"`, attribute)
	} else {
		c.add(`<animate attributeName="%s"`, attribute)
	}
	c.add(` calcMode="%s" dur="%ss" repeatCount="indefinite" keyTimes="%s" values="%s"/>`+"\n",
		mode, decimal(t.loop(), 3), strings.Join(t.times, ";"), strings.Join(t.values, ";"))
}

// moving shows what draw draws while the game plays, and never where pictures stand still.
func (c *canvas) moving(k clock, draw func()) {
	t := k.track("none")
	t.keyAt(stillFor, "inline")
	c.add(`<g class="loop"><g display="none">`)
	c.jump("display", t)
	draw()
	c.add("</g></g>\n")
}

// until shows what draw draws up to a second of the game.
func (c *canvas) until(k clock, second float64, draw func()) {
	t := k.track("inline")
	t.key(second, "none")
	c.add("<g>")
	c.jump("display", t)
	draw()
	c.add("</g>")
}
