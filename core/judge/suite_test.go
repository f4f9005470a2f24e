package judge

import (
	"math/rand/v2"
	"slices"
	"testing"

	"snakelab/core"
	"snakelab/core/internal/route"
	"snakelab/core/lab"
)

func inputs(games []game) (texts []string) {
	for _, g := range games {
		texts = append(texts, g.input)
	}
	return texts
}

func TestGamesAreWithinTheLimitsAndReadBack(t *testing.T) {
	for seed := -1; seed <= 2; seed++ {
		for i, g := range suiteOf(nativeGames, seed, nil) {
			read, err := core.Parse(g.input)
			if err != nil || read.StrictErr() != nil || read.Input() != g.Input() {
				t.Fatalf("seed %d, game %d: %v, %v\n%s", seed, i, err, read.StrictErr(), g.input)
			}
		}
	}
}

func TestSeedChoosesTheGamesAndCountExtendsThem(t *testing.T) {
	standard := inputs(suiteOf(standardGames, 1, nil))
	if !slices.Equal(standard, inputs(suiteOf(standardGames+9, 1, nil))[:standardGames]) {
		t.Error("a longer suite starts with other games")
	}
	if slices.Equal(standard, inputs(suiteOf(standardGames, 2, nil))) {
		t.Error("two seeds give the same games")
	}
}

func TestStandardSuiteReachesEachLimit(t *testing.T) {
	sizes, longestGame, longestBite := map[int]bool{}, 0, 0
	for _, g := range suiteOf(standardGames, 1, nil) {
		o := g.Run()
		longestGame = max(longestGame, o.Seconds)
		switch o.Cause {
		case core.RightWall, core.BottomWall:
			sizes[g.Size()] = true
		case core.Body:
			longestBite = max(longestBite, o.Length)
		}
	}
	if len(sizes) != route.MaxSize-1 || longestGame != route.MaxSecond || longestBite != route.MaxApples+1 {
		t.Errorf("%d sizes decide an answer; the longest game lasts %d; the longest biter is %d", len(sizes), longestGame, longestBite)
	}
}

func TestEachMisreadingHasASmallestWitness(t *testing.T) {
	if !slices.IsSortedFunc(route.Witnesses(), compareSizes) {
		t.Error("the witnesses are not smallest first")
	}
	for _, m := range core.AllMisreadings() {
		witness := witnessOf(m)
		if smaller := lab.Shrink(witness, func(s core.Scenario) bool { return shows(s, m) }); compareSizes(smaller, witness) < 0 {
			t.Errorf("%v shows on %v", m, smaller)
		}
	}
}

func TestTightBitesNeedEveryApple(t *testing.T) {
	const games = 200
	exact := 0
	for seed := range uint64(games) {
		s := route.Tight(rand.New(rand.NewPCG(seed, 0)), 20)
		end := s.Run()
		if end.Cause == core.Body && s.At(end.Seconds).Body[0] == end.Cell {
			exact++
		}
	}
	if exact < games/4 {
		t.Errorf("only %d of %d games end on the very tail", exact, games)
	}
}

func TestRetoldGamePlaysLikeTheOriginal(t *testing.T) {
	s := core.Route(40, ">> vvvv >>>>> vvvvvv >>>>>>> ^^^^^^^^ <<<<<<<<< vvvvvvvvvv >")
	steps, _ := s.Steps()
	for _, step := range steps[9:42] {
		s = s.Apple(step.Head.Row, step.Head.Col)
	}
	g := newGame(s, fromEdges, nil)
	if retold := g.retold(core.TailIsFree); retold.Under(core.TailIsFree).Run().Seconds != s.Run().Seconds {
		t.Errorf("tail-is-free: retold as %v", retold)
	}
	for _, rules := range []core.Rules{
		core.TurnEarly, core.TurnLate | core.TurnGaps, core.StopAtLastTurn, core.ZeroBased | core.SwapRowCol, core.SwapLeftRight,
	} {
		if retold := g.retold(rules); retold.Under(rules).Run() != s.Run() {
			t.Errorf("%v: retold as %v", rules, retold)
		}
	}
}
