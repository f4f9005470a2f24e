package leap

// On a small board a row or a column is a 128-bit mask. Each leg marks its cells in
// one mask, whatever its length, and each apple is looked up in two, so nothing
// branches on the data. That count, over the whole path, is the longest that the
// snake gets, and most legs are then cleared by one comparison: they close no loop
// that short. Only at a loop that is left are the apples counted again, and a game
// with too many of those is walked instead.

const (
	smallBoard  = 127 // a mask has a bit for each place
	smallApples = 128 // and for each apple
	smallTurns  = 125 // with three more places, 512 bytes of stack
)

// What leaping costs, in seconds that could be walked in the same time.
const (
	setUpCost   = 32
	legCost     = 10  // where a long snake winds, and most legs may close a loop
	closerCost  = 48  // to compare one leg with those that the body may lie on
	recountCost = 150 // to count the apples again, up to a crossing
)

func playSmall(g *Game) End {
	closer := firstCloser(g.Turns)
	if len(g.Apples) > smallApples || quickerWalked(g, closer) {
		return walk(g)
	}

	var room [smallTurns + 3]int32
	p := trace(g, room[:])
	eaten := applesOn(p.places, g.Apples)
	longest := 1 + eaten.size()
	patience := p.end() // once that much is spent, walking would have been as quick
	for i := p.nextCloser(closer, longest); i < p.legs(); i = p.nextCloser(i+1, longest) {
		patience -= closerCost
		for second, seconds := p.nextLoop(i, 0, longest); second > 0; second, seconds = p.nextLoop(i, second, longest) {
			if length := p.lengthAt(i, second, g.Apples, eaten); seconds <= length {
				return p.hitBody(i, second, length)
			}
			patience -= recountCost
		}
		if patience < 0 {
			return walk(g)
		}
	}
	return p.hitWall(longest)
}

// quickerWalked guesses from the last turn's second whether g is too short to be worth leaping.
func quickerWalked(g *Game, closer int) bool {
	turns, seconds := len(g.Turns), 0
	if turns > 0 {
		seconds = g.Turns[turns-1].Second
	}
	return seconds+g.N < setUpCost || closer <= turns && seconds < legCost*turns
}

// nextLoop returns the first second after the given one at which leg i closes a loop of
// at most the longest length, and the shortest loop closed then. If there is none, the second is 0.
func (p *path) nextLoop(i, after, longest int) (second, seconds int) {
	l := p.leg(i)
	for j := i - 3; j >= 0 && p.turns[j].Second > l.start-longest; j -= 2 {
		if older := p.leg(j); l.crosses(older) {
			if at, loop := l.loop(older); loop <= longest && at > after && (second == 0 || at < second) {
				second, seconds = at, loop
			}
		}
	}
	return second, seconds
}

// lengthAt returns the snake's length after a second on leg i, given the apples on the whole path.
// It cuts the leg short at that second, for the count alone.
func (p *path) lengthAt(i, second int, apples []Cell, eaten appleSet) int {
	apples = eaten.appendTo(make([]Cell, 0, smallApples), apples)
	l := p.leg(i)
	p.places[i+2] = l.placeAt(second)
	length := 1 + applesOn(p.places[:i+3], apples).size()
	p.places[i+2] = l.to
	return length
}
