package player

import (
	"slices"
	"time"

	"snakelab/core"
	"snakelab/core/lab"
	"snakelab/internal/text"
)

// speeds are in seconds of the game to a real second.
var speeds = []int{1, 2, 5, 10, 25, 100, 500, 2_500, 25_000}

// A playback is one game, or two that are played side by side, and the user's place in it.
type playback struct {
	lang     text.Language
	games    []*gameView
	stops    []int // the start, and each second with an event
	diverges int   // the first second in which two games differ, or 0

	second   int
	playing  bool
	speed    int           // an index of speeds
	fraction time.Duration // game time that has passed but is less than a second
	overview bool
}

// A gameView is one game of a playback, at the second that is shown.
type gameView struct {
	game      core.Scenario
	events    map[int]string // the turn and the apple of a second
	frame     core.Frame
	top, left int // the first row and column in view, which follow the head
}

// newPlayback pauses at the start of games that can be stepped to their ends.
func newPlayback(lang text.Language, games ...core.Scenario) *playback {
	r := &playback{lang: lang, stops: []int{0}, speed: 1}
	for _, game := range games {
		t := &gameView{game: game, events: map[int]string{}, frame: game.At(0)}
		for _, e := range game.Trace() {
			r.stops = append(r.stops, e.Second)
			t.report(lang, e)
		}
		r.games = append(r.games, t)
	}
	if len(games) == 2 {
		r.diverges = lab.Diverge(games[0], games[1]).Second
	}
	r.stops = slices.Compact(slices.Sorted(slices.Values(append(r.stops, r.diverges))))
	for r.speed < len(speeds)-1 && r.last() > 300*speeds[r.speed] {
		r.speed++
	}
	return r
}

func (t *gameView) report(lang text.Language, e core.Event) {
	var events string
	switch e.Kind {
	case core.Turned:
		events = lang.Say("turns %v at %v", e.Side, e.Cell)
	case core.Ate:
		events = lang.Say("eats the apple at %v", e.Cell)
	default:
		return // the last frame's caption tells the end
	}
	if earlier := t.events[e.Second]; earlier != "" {
		events = lang.Say("%s, then %s", earlier, events)
	}
	t.events[e.Second] = events
}

// comparison says how two games stand to each other.
func (r *playback) comparison() string {
	switch {
	case r.diverges == 0:
		return r.lang.Say("the games never differ")
	case r.second < r.diverges:
		return r.lang.Say("alike so far; they first differ in second %v", r.diverges)
	case r.second == r.diverges:
		return r.lang.Say("here the games first differ")
	}
	return r.lang.Say("they have differed since second %v", r.diverges)
}

// words returns what stands above the board of one of two games: always the same number of lines, none wider than width.
func (r *playback) words(i, width int) []string {
	t := r.games[i]
	lines := text.WrapBy(t.frame.CaptionIn(r.lang)+"\n"+t.events[r.second], width, text.Width)
	lines = slices.Concat([]string{r.lang.Say("%c: %v", 'A'+i, t.game.Rules())}, lines, []string{""})[:linesAbovePair]
	for i := range lines {
		lines[i] = cut(lines[i], width)
	}
	return lines
}

// last is the second in which the longer game ends.
func (r *playback) last() int { return r.stops[len(r.stops)-1] }

// handleKey acts on a key. The Hangul letters are what the same keys type while Korean input is on.
func (r *playback) handleKey(key string) {
	now := r.second
	stop, onStop := slices.BinarySearch(r.stops, now)
	switch key {
	case " ":
		if now == r.last() {
			r.seek(0)
		}
		r.playing = !r.playing
	case "l", "ㅣ", "[C", "OC":
		r.pauseAt(now + 1)
	case "h", "ㅗ", "[D", "OD":
		r.pauseAt(now - 1)
	case "n", "ㅜ", "[B", "OB":
		if onStop {
			stop++
		}
		r.pauseAt(r.stops[min(stop, len(r.stops)-1)])
	case "p", "ㅔ", "[A", "OA":
		r.pauseAt(r.stops[max(stop-1, 0)])
	case "g", "[H", "OH", "[1~", "[7~":
		r.pauseAt(0)
	case "G", "[F", "OF", "[4~", "[8~":
		r.pauseAt(r.last())
	case "+", "=":
		r.speed = min(r.speed+1, len(speeds)-1)
	case "-":
		r.speed = max(r.speed-1, 0)
	case "z", "ㅋ":
		r.overview = !r.overview
	}
}

// advance plays on for a span of real time.
func (r *playback) advance(elapsed time.Duration) {
	if !r.playing {
		return
	}
	r.fraction += elapsed * time.Duration(speeds[r.speed])
	r.seek(r.second + int(r.fraction/time.Second))
	r.fraction %= time.Second
	r.playing = r.second < r.last()
}

func (r *playback) pauseAt(second int) {
	r.seek(second)
	r.playing, r.fraction = false, 0
}

func (r *playback) seek(second int) {
	if second = min(max(second, 0), r.last()); second == r.second {
		return
	}
	r.second = second
	for _, t := range r.games {
		t.frame = t.game.At(second)
	}
}
