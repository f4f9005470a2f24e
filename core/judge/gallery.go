package judge

import (
	"sync"

	"snakelab/core"
	"snakelab/core/judge/internal/suite"
	"snakelab/core/judge/internal/trait"
)

// A gallery knows the traits of games, as a program with some misreadings plays them.
type gallery struct {
	rules        core.Rules
	suite, fresh []exhibit // the games that inquiries choose from

	mu     sync.Mutex // workers ask whether a run fails
	trials map[*trial]exhibit
}

// An exhibit is a game with its traits, and its answer under the gallery's rules.
type exhibit struct {
	game   suite.Game
	facts  trait.Facts
	answer int
}

func (c *checker) newGallery(rules core.Rules) *gallery {
	const otherSeed, freshGames = 1 << 20, 400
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
	g.mu.Lock()
	defer g.mu.Unlock()
	if _, ok := g.trials[t]; !ok {
		g.trials[t] = g.exhibit(t.game)
	}
	return g.trials[t]
}

// predicts reports whether a run is as the misreadings say.
func (g *gallery) predicts(t *trial) bool { return t.answers(g.seen(t).answer) }
