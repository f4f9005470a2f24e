package core

import (
	"regexp"
	"strings"
)

// A whole game may be commented out, but not a part of one: nothing says whether that
// part counts. A line is commented out by a marker before it, or by fences around it.

// commentedAlike reports whether l is commented out just as the line of data before it is.
func commentedAlike(previous, l *line) bool {
	// In "/* 7" the fence stands where the lines below may have a marker.
	opensFence := previous.fences&previous.fencesAfter != 0 && fence.MatchString(previous.lead)
	return previous.fences == l.fences && (previous.marker() == l.marker() || opensFence)
}

var marker = regexp.MustCompile(`[#/*>%;~]|--`)

// marker returns what comments out this one line. A single dash is a bullet.
func (l *line) marker() string {
	if l.lead == "" {
		return ""
	}
	return strings.Join(marker.FindAllString(fence.ReplaceAllString(l.lead, ""), -1), "")
}

// fences has a bit for each kind of fence, which flips where one opens or closes.
// Only changes matter, so a text that was cut out of the middle of a comment does no harm.
type fences uint8

var fence = regexp.MustCompile(`/\*|\*/|"""|'''|<!--|-->|\x60+|^ *~~~+`)

// after returns the fences that are open after text, if f are open before it.
func (f fences) after(text string) fences {
	if !strings.ContainsAny(text, "*\"'`~<>") {
		return f
	}
	const c, python, markdown, html = 1, 2, 4, 8
	for _, found := range fence.FindAllString(text, -1) {
		switch found {
		case "/*", "*/":
			f ^= c
		case `"""`, "'''":
			f ^= python
		case "<!--":
			f |= html
		case "-->": // which may be an arrow
			f &^= html
		default:
			f ^= markdown
		}
	}
	return f
}
