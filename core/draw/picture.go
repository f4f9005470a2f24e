// Package draw makes pictures of the game: a frame, a whole game in motion, a
// filmstrip, a timeline, two games that diverge, a sweep, a heat map, a tally
// and a chart of measurements.
//
// A picture is an SVG image with no script and no outside reference, and the
// same value always gives the same bytes. It brings its own background, light
// or dark as the reader prefers, and tells things apart by shape before colour.
package draw

import "snakelab/internal/text"

// A Picture is a drawing, as SVG and as plain text.
type Picture struct {
	svg, text, summary string
	err                error
	redraw             func(Language) Picture // nil if its language was chosen
}

// SVG returns the picture as a complete SVG document.
func (p Picture) SVG() string { return p.svg }

// String returns the picture as plain text, for a terminal.
func (p Picture) String() string { return p.text }

// Summary says in one line what the picture shows, for use as alternative text.
func (p Picture) Summary() string { return p.summary }

// Err says why nothing could be drawn, such as an invalid scenario or too long
// a game. The picture then shows that message and no board.
func (p Picture) Err() error { return p.err }

// In returns the picture with its words in a language, unless it was drawn by a method of [Language].
func (p Picture) In(lang text.Language) Picture {
	if p.redraw == nil || lang == text.English {
		return p
	}
	return p.redraw(Language(lang))
}

// inEnglish draws a value, and keeps it for [Picture.In].
func inEnglish[T any](draw func(Language, T) Picture, value T) Picture {
	p := draw(English, value)
	p.redraw = func(l Language) Picture { return draw(l, value) }
	return p
}

// refusal is the picture that stands in for one that cannot be drawn.
func (l Language) refusal(err error) Picture {
	c, message := l.canvas(460), l.say("no picture: %v", err)
	c.heading(l.say("No picture"), l.show(err))
	p := c.picture(message, message)
	p.err = err
	return p
}
