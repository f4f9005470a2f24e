package player

import (
	"fmt"
	"math"
	"strings"

	"snakelab/internal/text"
)

// A screen lays a playback out in a terminal of some size.
type screen struct {
	width, height int
	colour        bool
}

const (
	linesAbovePair = 4 // the game's name, two lines of caption, and its events
	pairGap        = 2
)

// lines returns at most height lines, none wider than width.
func (s *screen) lines(r *playback) []string {
	const linesBelow, leastRows, leastColumns = 2, 5, 24
	lines, width := s.headlines(r), (s.width+pairGap)/len(r.games)-pairGap
	height := s.height - len(lines) - linesBelow
	if width < leastColumns || height < leastRows {
		return []string{s.words(plain, r.lang.Say("too small; q quits"))}
	}
	board, whole := s.board(r.games[0], width, height, r.overview)
	if len(r.games) == 2 {
		right, rightWhole := s.board(r.games[1], width, height, r.overview)
		board, whole = beside(board, right, width), whole && rightWhole
	}
	return append(append(lines, board...), s.progress(r), s.words(dim, s.help(r, whole)))
}

func (s *screen) headlines(r *playback) []string {
	if len(r.games) == 2 {
		width := max(1, (s.width-pairGap)/2)
		return append([]string{s.words(bold, r.comparison())}, beside(r.words(0, width), r.words(1, width), width)...)
	}
	t := r.games[0]
	events := t.events[r.second]
	if rules := t.game.Rules(); rules != 0 {
		events = strings.TrimSuffix(r.lang.Say("under %v: %s", rules, events), ": ")
	}
	return []string{s.words(bold, t.frame.CaptionIn(r.lang)), s.words(plain, events)}
}

// beside puts right after left, which takes at least width columns.
func beside(left, right []string, width int) []string {
	left[0] = text.Pad(left[0], width)
	return strings.Split(text.Beside(pairGap, math.MaxInt, left, right), "\n")
}

// progress draws the game as a bar, with a | wherever there are events.
func (s *screen) progress(r *playback) string {
	state := r.lang.Say("paused")
	if r.playing {
		state = r.lang.Say("playing")
	}
	status := fmt.Sprintf("%s %*d/%d %dx", text.Pad(state, 7), digits(r.last()), r.second, r.last(), speeds[r.speed])
	room := min(s.width-text.Width(status)-3, 60)
	if room < 5 {
		return s.words(plain, status)
	}
	column := func(second int) int { return second * (room - 1) / r.last() }
	bar := []byte(strings.Repeat("-", room))
	for _, second := range r.stops[1:] {
		bar[column(second)] = '|'
	}
	now := column(r.second)
	return "[" + s.paint(blue, string(bar[:now])) + s.paint(bold, "O") + s.paint(dim, string(bar[now+1:])) + "] " + status
}

// help lists as many keys as fit, the most needed first.
func (s *screen) help(r *playback, whole bool) string {
	keys := r.lang.Say("q quit  space play  left/right step  n/p event  +/- speed")
	if !whole && r.overview {
		keys += "  " + r.lang.Say("z close-up")
	} else if !whole {
		keys += "  " + r.lang.Say("z whole board")
	}
	for keys += "  " + r.lang.Say("g/G start/end"); text.Width(keys) > s.width; {
		keys = keys[:strings.LastIndex(keys, "  ")]
	}
	return keys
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

func (s *screen) words(st style, line string) string { return s.paint(st, cut(line, s.width)) }

func cut(line string, width int) string {
	for i, r := range line {
		if width -= text.Width(string(r)); width < 0 {
			return line[:i]
		}
	}
	return line
}

func digits(n int) int { return len(fmt.Sprint(n)) }
