package judge

import (
	"snakelab/core"
	"snakelab/core/judge/internal/suite"
	"snakelab/core/judge/internal/trait"
)

// A gallery knows the traits of games, as a program with some misreadings plays them.
type gallery struct {
	rules        core.Rules
	suite, fresh []exhibit // the games that inquiries choose from
	trials       map[*trial]exhibit
}

// An exhibit is a game with its traits, and its answer under the gallery's rules.
type exhibit struct {
	game   suite.Game
	facts  trait.Facts
	answer int
}

func (c *checker) newGallery(rules core.Rules) *gallery {
	const otherSeed, freshGames = 1 << 20, 120
	g := &gallery{rules: rules, trials: map[*trial]exhibit{}}
	for _, game := range c.standard {
		game = g.retell(game)
		if t := c.known[game.Input()]; t != nil {
			g.suite = append(g.suite, g.seen(t))
		} else {
			g.suite = append(g.suite, g.exhibit(game))
		}
	}
	for _, game := range suite.Fresh(freshGames, c.Seed+otherSeed) {
		g.fresh = append(g.fresh, g.exhibit(g.retell(game)))
	}
	return g
}

// retell keeps a game worth playing under the misreadings, where it can.
func (g *gallery) retell(game suite.Game) suite.Game {
	return append(retold([]suite.Game{game}, g.rules, 1), game)[0]
}

func (g *gallery) exhibit(game suite.Game) exhibit {
	s := game.Under(g.rules)
	return exhibit{game, trait.Of(s, game.ListedApples()), s.Run().Seconds}
}

// exhibits makes exhibits of the edits of a game.
func (g *gallery) exhibits(base suite.Game, edits []core.Scenario) (exhibits []exhibit) {
	for _, s := range edits {
		exhibits = append(exhibits, g.exhibit(base.Changed(s)))
	}
	return exhibits
}

// seen is the exhibit of a trial's game.
func (g *gallery) seen(t *trial) exhibit {
	if _, ok := g.trials[t]; !ok {
		g.trials[t] = g.exhibit(t.game)
	}
	return g.trials[t]
}

// passes reports whether a run is as the misreadings predict. Workers may call it.
func (g *gallery) passes(t *trial) bool {
	if e, ok := g.trials[t]; ok {
		return t.answers(e.answer)
	}
	return t.follows(g.rules)
}

func where(exhibits []exhibit, wanted func(trait.Facts) bool) (games []suite.Game) {
	for _, e := range exhibits {
		if wanted(e.facts) {
			games = append(games, e.game)
		}
	}
	return games
}
