package core

import (
	"math"
	"slices"

	"snakelab/core/internal/leap"
	"snakelab/internal/text"
)

// Run plays the game to its end. It panics where [Scenario.Try] returns an error.
//
// Under the official rule, with no variation, its cost follows the apples and turns, not
// the seconds or the board's area, and within the problem's limits it allocates nothing.
func (s Scenario) Run() Outcome {
	if !s.leaps() {
		return must(s.Try())
	}
	end := leap.Play(&s.game)
	return Outcome{end.Second, RightWall + Cause(end.Hit), unpackCell(end.Cell), end.Length}
}

// Try plays the game to its end. It fails if s is invalid, or if a game with a
// misreading or a variation lasts more than [MaxSteps] seconds.
func (s Scenario) Try() (Outcome, error) {
	if s.leaps() {
		return s.Run(), nil
	}
	g, err := s.stepTo(math.MaxInt, nil)
	if err != nil {
		return Outcome{}, err
	}
	return g.outcome, nil
}

// leaps reports whether s is a valid game under the official rule, with no variation.
func (s *Scenario) leaps() bool { return s.rules == Official && s.varied == nil && s.game.N > 0 }

// A Step is what happened in one second.
type Step struct {
	Second  int
	Head    Point   // after the move; in the last step, the fatal cell
	Heading Heading // after the turn, if there is one
	Length  int
	Ate     bool // whether the head found an apple
	Turn    Side // the turn made in this second, or zero
}

// Steps returns the whole game, with second t at index t, from 0 to the fatal second.
// The body at a second is the heads of the last Length steps, except that the
// fatal move leaves the body as it was. An [Endless] game has no fatal move:
// its steps stop after a lap of N seconds that repeats for ever.
// Steps fails if s is invalid or lasts more than [MaxSteps] seconds.
func (s Scenario) Steps() ([]Step, error) {
	var steps []Step
	if _, err := s.stepTo(math.MaxInt, func(step Step) { steps = append(steps, step) }); err != nil {
		return nil, err
	}
	return steps, nil
}

// At returns the board after the given second: 0 is the start, and any second past
// the end gives the last frame. An [Endless] game has a frame for every second, and
// none is Over. At panics if s is invalid, if the second is negative, or if reaching
// it takes more than [MaxSteps] seconds.
func (s Scenario) At(second int) Frame {
	if second < 0 {
		panic(text.Errorf("there is no second %d: the game starts at second 0", second))
	}
	g := must(s.stepTo(second, nil))
	if g.outcome.Cause == Endless {
		g.play(g.now.Second + (second-g.now.Second)%g.n) // whole laps change nothing
	}
	f := Frame{
		N: g.n, Rules: g.rules, Second: g.now.Second, Body: make([]Point, g.now.Length), Heading: g.now.Heading,
		Over: g.outcome.Cause != 0 && g.outcome.Cause != Endless, Outcome: g.outcome,
		Rocks: slices.Clone(s.setting().Rocks), Wrap: g.wraps,
	}
	lastMove := g.now.Second
	if f.Over {
		lastMove--
	} else {
		f.Second = second
	}
	for i := range f.Body {
		f.Body[i] = g.ground.point(*g.trail.at(lastMove - len(f.Body) + 1 + i))
	}
	for _, c := range s.game.Apples {
		if p := g.lands(unpackCell(c)); !g.isWall(p) && g.ground.at(p).holds == apple {
			f.Apples = append(f.Apples, p)
		}
	}
	f.Apples = sortedSet(f.Apples)
	if len(g.turns) > 0 && !f.Over {
		if f.Next = g.turns[0]; g.rules.has(TurnLate) {
			f.Next.Second-- // as it is listed
		}
	}
	return f
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A Cause is what ended a game. Zero is a game that has not ended.
type Cause int

// The causes. The walls are in the order of the headings that run into them.
const (
	RightWall Cause = iota + 1
	BottomWall
	LeftWall
	TopWall
	Body       // the snake's own
	OutOfTurns // only under StopAtLastTurn
	HitRock    // only with Rock
	Endless    // only with Wrap: the snake never dies
)

// String returns the cause in a word or three, such as "right wall".
func (c Cause) String() string { return c.In(text.English) }

// In is String in a language.
func (c Cause) In(lang text.Language) string {
	return nameOf(lang, "Cause", int(c), "none", "right wall", "bottom wall", "left wall", "top wall", "body", "out of turns", "rock", "endless")
}

// An Outcome is how a game ends. Outcomes can be compared with ==.
type Outcome struct {
	Seconds int   // the answer to the problem; -1 for an Endless game, which has none
	Cause   Cause // what ended the game
	Cell    Point // the cell that the head ran into, which for a wall is off the board
	Length  int   // the snake's length before the fatal move
}

// String returns the second, the cause, the cell and the length on one line.
func (o Outcome) String() string { return o.In(text.English) }

// In is String in a language.
func (o Outcome) In(lang text.Language) string {
	if o.Cause == Endless {
		return lang.Say("endless: %v, length %v", o.EndingIn(lang), o.Length)
	}
	return lang.Say("second %v: %v, length %v", o.Seconds, o.EndingIn(lang), o.Length)
}

// EndingIn says what the snake does last, such as "hits the right wall at (1,7)".
func (o Outcome) EndingIn(lang text.Language) string {
	switch o.Cause {
	case Body:
		return lang.Say("hits its own body at %v", o.Cell)
	case OutOfTurns:
		return lang.Say("is stopped after its last turn at %v", o.Cell)
	case Endless:
		return lang.Say("goes round for ever")
	default:
		return lang.Say("hits the %v at %v", o.Cause, o.Cell)
	}
}
