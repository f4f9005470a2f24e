package player

import (
	"fmt"
	"math"
	"strings"

	"snakelab/internal/text"
)

const gap = 2 // between two games

// share returns the columns that each game gets of a width.
func (p *player) share(width int) int { return (width+gap)/len(p.games) - gap }

// screen returns at most height lines, none wider than width.
func (p *player) screen(width, height int) []string {
	const linesBelow, leastRows, leastColumns = 2, 5, 24
	linesAbove := len(p.sideBySide(width, func(*gameView) []string { return nil }))
	rows, columns := height-linesAbove-linesBelow, p.share(width)
	if columns < leastColumns || rows < leastRows {
		return []string{cut(p.lang.Say("too small; q quits"), width)}
	}
	whole := true
	lines := p.sideBySide(width, func(g *gameView) []string {
		board, fits := p.board(g, columns, rows)
		whole = whole && fits
		return board
	})
	lines[0], lines[1] = p.paint(bold, cut(lines[0], width)), cut(lines[1], width)
	return append(lines, p.progress(width), p.paint(dim, p.help(width, whole)))
}

// sideBySide sets each game's board under its words, which take the same number of lines in every second.
func (p *player) sideBySide(width int, board func(*gameView) []string) []string {
	if g := p.games[0]; len(p.games) == 1 {
		events := g.events[p.second]
		if rules := g.game.Rules(); rules != 0 {
			events = strings.TrimSuffix(p.lang.Say("under %v: %s", rules, events), ": ")
		}
		return append([]string{g.frame.CaptionIn(p.lang), events}, board(g)...)
	}
	width = p.share(width)
	var blocks [][]string
	for i, g := range p.games {
		words := make([]string, 4) // the game's name, two lines of caption, and its events
		words[0] = text.Pad(p.lang.Say("%c: %v", 'A'+i, g.game.Rules()), width)
		copy(words[1:], text.WrapBy(g.frame.CaptionIn(p.lang)+"\n"+g.events[p.second], width, text.Width))
		for line := range words {
			words[line] = cut(words[line], width)
		}
		blocks = append(blocks, append(words, board(g)...))
	}
	return strings.Split(p.comparison()+"\n"+text.Beside(gap, math.MaxInt, blocks...), "\n")
}

// comparison says how two games stand to each other.
func (p *player) comparison() string {
	switch {
	case p.diverges == 0:
		return p.lang.Say("the games never differ")
	case p.second < p.diverges:
		return p.lang.Say("alike so far; they first differ in second %v", p.diverges)
	case p.second == p.diverges:
		return p.lang.Say("here the games first differ")
	}
	return p.lang.Say("they have differed since second %v", p.diverges)
}

// progress draws the game as a bar, with a | wherever there are events.
func (p *player) progress(width int) string {
	state := p.lang.Say("paused")
	if p.playing {
		state = p.lang.Say("playing")
	}
	status := fmt.Sprintf("%s %*d/%d %dx", text.Pad(state, 7), digits(p.last()), p.second, p.last(), speeds[p.speed])
	room := min(width-text.Width(status)-3, 60)
	if room < 5 {
		return cut(status, width)
	}
	column := func(second int) int { return second * (room - 1) / p.last() }
	bar := []byte(strings.Repeat("-", room))
	for _, second := range p.stops[1:] {
		bar[column(second)] = '|'
	}
	now := column(p.second)
	return "[" + p.paint(blue, string(bar[:now])) + p.paint(bold, "O") + p.paint(dim, string(bar[now+1:])) + "] " + status
}

// help lists as many keys as fit, the most needed first.
func (p *player) help(width int, whole bool) string {
	keys := p.lang.Say("q quit  space play  left/right step  n/p event  +/- speed")
	if !whole && p.overview {
		keys += "  " + p.lang.Say("z close-up")
	} else if !whole {
		keys += "  " + p.lang.Say("z whole board")
	}
	for keys += "  " + p.lang.Say("g/G start/end"); text.Width(keys) > width; {
		keys = keys[:strings.LastIndex(keys, "  ")]
	}
	return keys
}

// A style is the parameters of an ANSI colour sequence.
type style string

const (
	bold style = "1"
	dim  style = "2"
	blue style = "38;5;32"
)

func (p *player) paint(st style, text string) string {
	if !p.colour {
		return text
	}
	return "\x1b[" + string(st) + "m" + text + "\x1b[m"
}

func cut(line string, width int) string {
	for i, r := range line {
		if width -= text.Width(string(r)); width < 0 {
			return line[:i]
		}
	}
	return line
}

func digits(n int) int { return len(fmt.Sprint(n)) }
