package player

import (
	"fmt"
	"strings"
)

// A screen lays a reel out in a terminal of some size.
type screen struct {
	width, height int
	colour        bool
	top, left     int // the first row and column in view, which follow the head
}

// Two lines of words, the column numbers, the progress bar and the keys.
const linesAroundBoard = 5

// lines returns at most height lines, none wider than width.
func (s *screen) lines(r *reel) []string {
	if s.width < 24 || s.height < linesAroundBoard+4 {
		return []string{s.words(plain, "too small; q quits")}
	}
	news := r.news[r.frame.Second]
	if rules := r.game.Rules(); rules != 0 {
		news = strings.TrimSuffix(fmt.Sprintf("under %v: %s", rules, news), ": ")
	}
	lines := []string{s.words(bold, r.frame.Caption()), s.words(plain, news)}
	board, whole := s.board(r.frame, r.overview)
	lines = append(lines, board...)
	return append(lines, s.progress(r), s.words(dim, s.help(whole, r.overview)))
}

// progress draws the game as a bar, with a | wherever there are events.
func (s *screen) progress(r *reel) string {
	state := "paused"
	if r.playing {
		state = "playing"
	}
	status := fmt.Sprintf("%-7s %*d/%d %dx", state, digits(r.last()), r.frame.Second, r.last(), speeds[r.speed])
	room := min(s.width-len(status)-3, 60)
	if room < 5 {
		return s.words(plain, status)
	}
	column := func(second int) int { return second * (room - 1) / r.last() }
	bar := []byte(strings.Repeat("-", room))
	for _, second := range r.stops[1:] {
		bar[column(second)] = '|'
	}
	now := column(r.frame.Second)
	return "[" + s.paint(blue, string(bar[:now])) + s.paint(bold, "O") + s.paint(dim, string(bar[now+1:])) + "] " + status
}

// help lists as many keys as fit, the most needed first.
func (s *screen) help(whole, overview bool) string {
	keys := []string{"q quit", "space play", "left/right step", "n/p event", "+/- speed"}
	switch {
	case whole:
		keys = append(keys, "g/G start/end")
	case overview:
		keys = append(keys, "z close-up", "g/G start/end")
	default:
		keys = append(keys, "z whole board", "g/G start/end")
	}
	for len(strings.Join(keys, "  ")) > s.width {
		keys = keys[:len(keys)-1]
	}
	return strings.Join(keys, "  ")
}

// A style is the parameters of an ANSI colour sequence. Those with a background
// set both colours, so that they read on light and dark terminals alike.
type style string

const (
	plain      style = ""
	bold       style = "1"
	dim        style = "2"
	blue       style = "38;5;32"
	wallStyle  style = "38;5;244;48;5;244"
	rockStyle  style = "1;38;5;231;48;5;240"
	appleStyle style = "1;38;5;16;48;5;214"
	bodyStyle  style = "38;5;153;48;5;32"
	headStyle  style = "1;38;5;231;48;5;25"
	fatalStyle style = "1;38;5;16;48;5;226"
)

func (s *screen) paint(st style, text string) string {
	if !s.colour || st == plain || text == "" {
		return text
	}
	return "\x1b[" + string(st) + "m" + text + "\x1b[m"
}

// words paints a line of ASCII, cut to the width.
func (s *screen) words(st style, text string) string {
	return s.paint(st, text[:min(len(text), s.width)])
}

func digits(n int) int { return len(fmt.Sprint(n)) }
