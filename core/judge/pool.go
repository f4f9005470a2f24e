package judge

import (
	"slices"
	"sync"

	"snakelab/core"
	"snakelab/core/internal/trait"
)

// A pool holds the games that inquiries choose from, as a program with some misreadings plays them.
type pool struct {
	rules core.Rules
	suite []profile
	fresh func() []profile // games that are in no suite

	known sync.Map // profiles by input; workers ask whether a run fails
}

// A profile is a game with its traits, and its answer under the pool's rules.
type profile struct {
	game   game
	facts  trait.Facts
	answer int
}

func (c *checker) newPool(rules core.Rules) *pool {
	p := &pool{rules: rules}
	profiles := func(games []game) (list []profile) {
		for _, g := range games {
			list = append(list, p.profile(p.retell(g)))
		}
		return list
	}
	const otherSeed, count = 1 << 20, 400
	p.suite = profiles(slices.Concat(c.standard, c.spare))
	p.fresh = sync.OnceValue(func() []profile { return profiles(freshGames(count, c.Seed+otherSeed)) })
	return p
}

// retell keeps a game worth playing under the misreadings, where it can.
func (p *pool) retell(g game) game { return append(retold([]game{g}, p.rules, 1), g)[0] }

func (p *pool) profile(g game) profile {
	known, ok := p.known.Load(g.input)
	if !ok {
		s := g.Under(p.rules)
		known, _ = p.known.LoadOrStore(g.input, profile{g, trait.Of(s, g.listedApples()), s.Run().Seconds})
	}
	return known.(profile)
}

// profiles returns those of the edits of a game.
func (p *pool) profiles(base game, edits []core.Scenario) (list []profile) {
	for _, s := range edits {
		list = append(list, p.profile(base.changed(s)))
	}
	return list
}

// seen is the profile of a trial's game.
func (p *pool) seen(t *trial) profile { return p.profile(t.game) }

// predicts reports whether a run is as the misreadings say.
func (p *pool) predicts(t *trial) bool { return t.answers(p.seen(t).answer) }
