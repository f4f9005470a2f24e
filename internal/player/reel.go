package player

import (
	"fmt"
	"slices"
	"time"

	"snakelab/core"
)

// speeds are in seconds of the game to a real second.
var speeds = []int{1, 2, 5, 10, 25, 100, 500, 2_500, 25_000}

// A reel is a game and the user's place in it.
type reel struct {
	game  core.Scenario
	stops []int          // the start, and each second with an event
	news  map[int]string // the turn and the apple of a second

	frame    core.Frame
	playing  bool
	speed    int           // an index of speeds
	owed     time.Duration // game time that has passed but is less than a second
	overview bool
}

// newReel pauses at the start of a game that can be stepped to its end.
func newReel(s core.Scenario) *reel {
	r := &reel{game: s, stops: []int{0}, news: map[int]string{}, frame: s.At(0), speed: 1}
	for _, e := range s.Trace() {
		r.stops = append(r.stops, e.Second)
		r.report(e)
	}
	r.stops = slices.Compact(r.stops)
	for r.speed < len(speeds)-1 && r.last() > 300*speeds[r.speed] {
		r.speed++
	}
	return r
}

func (r *reel) report(e core.Event) {
	var news string
	switch e.Kind {
	case core.Turned:
		news = fmt.Sprintf("turns %v at %v", e.Side, e.Cell)
	case core.Ate:
		news = fmt.Sprintf("eats the apple at %v", e.Cell)
	default:
		return // the last frame's caption tells the end
	}
	if earlier := r.news[e.Second]; earlier != "" {
		news = earlier + ", then " + news
	}
	r.news[e.Second] = news
}

// last is the second in which the game ends, or is known to be endless.
func (r *reel) last() int { return r.stops[len(r.stops)-1] }

func (r *reel) obey(c command) {
	now := r.frame.Second
	stop, onStop := slices.BinarySearch(r.stops, now)
	switch c {
	case playOrPause:
		if now == r.last() {
			r.seek(0)
		}
		r.playing = !r.playing
	case stepForward:
		r.pauseAt(now + 1)
	case stepBack:
		r.pauseAt(now - 1)
	case nextEvent:
		if onStop {
			stop++
		}
		r.pauseAt(r.stops[min(stop, len(r.stops)-1)])
	case previousEvent:
		r.pauseAt(r.stops[max(stop-1, 0)])
	case toStart:
		r.pauseAt(0)
	case toEnd:
		r.pauseAt(r.last())
	case faster:
		r.speed = min(r.speed+1, len(speeds)-1)
	case slower:
		r.speed = max(r.speed-1, 0)
	case zoom:
		r.overview = !r.overview
	}
}

// advance plays on for a span of real time.
func (r *reel) advance(elapsed time.Duration) {
	if !r.playing {
		return
	}
	r.owed += elapsed * time.Duration(speeds[r.speed])
	r.seek(r.frame.Second + int(r.owed/time.Second))
	r.owed %= time.Second
	r.playing = r.frame.Second < r.last()
}

func (r *reel) pauseAt(second int) {
	r.seek(second)
	r.playing, r.owed = false, 0
}

func (r *reel) seek(second int) {
	if second = min(max(second, 0), r.last()); second != r.frame.Second {
		r.frame = r.game.At(second)
	}
}
