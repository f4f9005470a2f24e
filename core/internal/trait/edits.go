package trait

import (
	"slices"

	"snakelab/core"
	"snakelab/core/internal/route"
)

// An adjuster edits a game so that a measure comes to a value. It may miss, or give invalid games: the caller looks.
type adjuster func(s core.Scenario, value int) []core.Scenario

// Resized returns a game on another board, without the apples that it has no room for.
func Resized(s core.Scenario, n int) core.Scenario {
	apples := slices.DeleteFunc(s.Apples(), func(p core.Point) bool { return max(p.Row, p.Col) > n })
	return core.New(n, apples, s.Turns())
}

func resized(s core.Scenario, n int) []core.Scenario { return []core.Scenario{Resized(s, n)} }

// turningAt makes the last turn one at the given second.
func turningAt(s core.Scenario, second int) (games []core.Scenario) {
	earlier := slices.DeleteFunc(s.Turns(), func(t core.Turn) bool { return t.Second >= second })
	for side := core.Left; side <= core.Right; side++ {
		games = append(games, core.New(s.Size(), s.Apples(), append(earlier, core.Turn{Second: second, Side: side})))
	}
	return games
}

// rerouted returns a few games whose last turn is made in one of the seconds from first to last, and fits the end.
func rerouted(s core.Scenario, first, last int, fits func(turn, end int) bool) (games []core.Scenario) {
	for second := min(last, s.Run().Seconds-1); second >= max(first, 1) && len(games) < 2; second-- {
		for _, g := range turningAt(s, second) {
			if fits(second, g.Run().Seconds) {
				games = append(games, g)
			}
		}
	}
	return games
}

func endingAt(s core.Scenario, second int) []core.Scenario {
	return rerouted(s, second-s.Size(), second, func(_, end int) bool { return end == second })
}

// lasting also moves the wall, which changes the game least.
func lasting(s core.Scenario, seconds int) []core.Scenario {
	return append(resized(s, s.Size()+seconds-s.Run().Seconds), endingAt(s, seconds)...)
}

func lastLeg(s core.Scenario, seconds int) []core.Scenario {
	p := newPlay(s, nil)
	moved := resized(s, p.n+seconds-(p.last-p.lastTurn))
	return append(moved, rerouted(s, p.last-p.n, p.last, func(turn, end int) bool { return end-turn == seconds })...)
}

// withApples drops and adds apples at the bottom of the board, where few games go.
func withApples(s core.Scenario, count int) []core.Scenario {
	n, apples := s.Size(), s.Apples()
	for cell := n*n - 1; cell > 0 && len(apples) < count; cell-- {
		if p := (core.Point{Row: 1 + cell/n, Col: 1 + cell%n}); !slices.Contains(apples, p) {
			apples = append(apples, p)
		}
	}
	return []core.Scenario{core.New(n, apples[:min(count, len(apples))], s.Turns())}
}

func appleAt(s core.Scenario, far int) []core.Scenario {
	near := slices.DeleteFunc(s.Apples(), func(p core.Point) bool { return max(p.Row, p.Col) > far })
	s = core.New(s.Size(), near, s.Turns())
	return []core.Scenario{s.Apple(far, 1), s.Apple(1, far)}
}

// withTurns drops the last turns, or lists more after the end.
func withTurns(s core.Scenario, count int) []core.Scenario {
	turns := s.Turns()
	for second := max(s.Run().Seconds, turns[len(turns)-1].Second) + 1; len(turns) < count; second++ {
		turns = append(turns, core.Turn{Second: second, Side: core.Left})
	}
	return []core.Scenario{core.New(s.Size(), s.Apples(), turns[:count])}
}

// leading keeps the turns until one side would lead by more than the value.
func leading(side core.Side) adjuster {
	return func(s core.Scenario, most int) []core.Scenario {
		lead := 0
		for i, t := range s.Turns() {
			if lead += sign(t.Side == side); lead > most {
				return withTurns(s, i)
			}
		}
		return []core.Scenario{s}
	}
}

// grown keeps the first meals or the last ones, or else feeds the snake from its first move.
func grown(s core.Scenario, length int) (games []core.Scenario) {
	p, count := newPlay(s, nil), length-1
	meals := p.meals
	for _, step := range p.steps[:p.last] {
		if len(meals) < count && step.Head != s.Start() && !slices.Contains(meals, step.Head) {
			meals = append(meals, step.Head)
		}
	}
	if len(meals) < count {
		return nil
	}
	return []core.Scenario{core.New(p.n, meals[:count], p.turns), core.New(p.n, meals[len(meals)-count:], p.turns)}
}

// Neighbours returns the games within the problem's limits that are one small edit away.
func Neighbours(s core.Scenario) []core.Scenario {
	games := slices.Concat(resized(s, s.Size()-1), resized(s, s.Size()+1))
	turns := s.Turns()
	for _, t := range slices.Backward(turns) {
		games = append(games,
			s.Turn(t.Second, route.Opposite(t.Side)), s.WithoutTurn(t.Second),
			s.MoveTurn(t.Second, t.Second-1), s.MoveTurn(t.Second, t.Second+1))
	}
	for _, p := range s.Apples() {
		games = append(games, s.WithoutApple(p.Row, p.Col))
	}
	end, last := s.Run().Seconds, turns[len(turns)-1].Second
	games = append(games, s.Turn(max(end, last)+1, core.Left), s.Turn(end-1, core.Left), s.Turn(end-1, core.Right), s.Apple(1, 2))
	return slices.DeleteFunc(games, outsideLimits)
}
