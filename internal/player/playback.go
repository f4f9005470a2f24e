package player

import (
	"slices"
	"strings"
	"time"

	"snakelab/core"
	"snakelab/core/lab"
	"snakelab/internal/text"
	"snakelab/internal/tty"
)

// speeds are in seconds of the game to a real second.
var speeds = []int{1, 2, 5, 10, 25, 100, 500, 2_500, 25_000}

// A player holds one game, or two that are played side by side, and the user's place in it.
type player struct {
	lang     text.Language
	colour   bool
	games    []*gameView
	stops    []int // the start, and each second with an event
	diverges int   // the first second in which two games differ, or 0

	second   int
	playing  bool
	speed    int           // an index of speeds
	fraction time.Duration // game time that has passed but is less than a second
	overview bool
}

// A gameView is one game of a player, at the second that is shown.
type gameView struct {
	game      core.Scenario
	events    map[int]string // the turn and the apple of a second
	frame     core.Frame
	top, left int // the first row and column in view, which follow the head
}

// newPlayer pauses at the start of games that can be stepped to their ends.
func newPlayer(lang text.Language, games ...core.Scenario) *player {
	p := &player{lang: lang, stops: []int{0}, speed: 1}
	for _, game := range games {
		g := &gameView{game: game, events: map[int]string{}, frame: game.At(0)}
		for _, e := range game.Trace() {
			p.stops = append(p.stops, e.Second)
			g.report(lang, e)
		}
		p.games = append(p.games, g)
	}
	if len(games) == 2 {
		p.diverges = lab.Diverge(games[0], games[1]).Second
	}
	p.stops = slices.Compact(slices.Sorted(slices.Values(append(p.stops, p.diverges))))
	for p.speed < len(speeds)-1 && p.last() > 300*speeds[p.speed] {
		p.speed++
	}
	return p
}

func (g *gameView) report(lang text.Language, e core.Event) {
	var events string
	switch e.Kind {
	case core.Turned:
		events = lang.Say("turns %v at %v", e.Side, e.Cell)
	case core.Ate:
		events = lang.Say("eats the apple at %v", e.Cell)
	default:
		return // the last frame's caption tells the end
	}
	if earlier := g.events[e.Second]; earlier != "" {
		events = lang.Say("%s, then %s", earlier, events)
	}
	g.events[e.Second] = events
}

// last is the second in which the longer game ends.
func (p *player) last() int { return p.stops[len(p.stops)-1] }

// press acts on a key, and reports whether the player goes on.
// The Hangul letters are what the same keys type while Korean input is on.
func (p *player) press(key string) bool {
	now := p.second
	stop, onStop := slices.BinarySearch(p.stops, now)
	switch strings.TrimPrefix(key, "\x1b") {
	case " ":
		if now == p.last() {
			p.seek(0)
		}
		p.playing = !p.playing
	case "l", "ㅣ", "[C", "OC":
		p.pauseAt(now + 1)
	case "h", "ㅗ", "[D", "OD":
		p.pauseAt(now - 1)
	case "n", "ㅜ", "[B", "OB":
		if onStop {
			stop++
		}
		p.pauseAt(p.stops[min(stop, len(p.stops)-1)])
	case "p", "ㅔ", "[A", "OA":
		p.pauseAt(p.stops[max(stop-1, 0)])
	case "g", "[H", "OH", "[1~", "[7~":
		p.pauseAt(0)
	case "G", "[F", "OF", "[4~", "[8~":
		p.pauseAt(p.last())
	case "+", "=":
		p.speed = min(p.speed+1, len(speeds)-1)
	case "-":
		p.speed = max(p.speed-1, 0)
	case "z", "ㅋ":
		p.overview = !p.overview
	}
	return key != tty.Quit
}

// advance plays on for a span of real time.
func (p *player) advance(elapsed time.Duration) {
	if !p.playing {
		return
	}
	p.fraction += elapsed * time.Duration(speeds[p.speed])
	p.seek(p.second + int(p.fraction/time.Second))
	p.fraction %= time.Second
	p.playing = p.second < p.last()
}

func (p *player) pauseAt(second int) {
	p.seek(second)
	p.playing, p.fraction = false, 0
}

func (p *player) seek(second int) {
	if second = min(max(second, 0), p.last()); second == p.second {
		return
	}
	p.second = second
	for _, g := range p.games {
		g.frame = g.game.At(second)
	}
}
