package bench

import (
	"fmt"
	"slices"
	"strings"

	"snakelab/core"
	"snakelab/core/lab"
)

// mostGames is more games than a branch predictor can learn.
const mostGames = 256

// A Case is the games that a benchmark cycles through.
type Case struct {
	Name  string
	Games []core.Scenario
}

// CaseNames returns the names that [NewCase] takes: four shapes of [lab.Generate]; "tangle",
// which is wander kept to a corner, where [core.Scenario.Run] gains least; and "samples", which
// is the problem's three samples at their own sizes.
func CaseNames() []string {
	return []string{"laps", "wander", "stairs", "crowded", "tangle", "samples"}
}

// NewCase returns the named case on boards of side n. The same arguments give the same
// games: 256 of them up to N=100, and fewer on larger boards, where each lasts longer.
func NewCase(name string, n int) (Case, error) {
	if !slices.Contains(CaseNames(), name) {
		return Case{}, fmt.Errorf("no case is named %q; the cases are %s", name, strings.Join(CaseNames(), ", "))
	}
	if err := core.Board(n).Err(); err != nil {
		return Case{}, err
	}
	if name == "samples" {
		return Case{name, []core.Scenario{core.Sample(1), core.Sample(2), core.Sample(3)}}, nil
	}
	games := make([]core.Scenario, min(mostGames, max(4, mostGames*100/n)))
	for seed := range games {
		switch name {
		case "crowded":
			games[seed] = biting(n, seed)
		case "tangle":
			games[seed] = lab.Generate(lab.Wander, (2*n+4)/5, seed).Resize(n)
		default:
			games[seed] = lab.Generate(lab.Shape(name), n, seed)
		}
	}
	return Case{name, games}, nil
}

// biting looks for a crowded game that ends on the body. Two in three do at N=100,
// fewer on a small board, and none below N=4.
func biting(n, seed int) (s core.Scenario) {
	for try := range 12 {
		if s = lab.Generate(lab.Crowded, n, seed+try*mostGames); n < 4 || s.Run().Cause == core.Body {
			break
		}
	}
	return s
}
