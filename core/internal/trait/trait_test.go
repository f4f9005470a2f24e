package trait

import (
	"slices"
	"strings"
	"testing"

	"snakelab/core"
	"snakelab/core/internal/route"
	"snakelab/internal/text"
)

func TestEachTraitSplitsTheDesignedGames(t *testing.T) {
	var games []Facts
	for _, s := range route.Edges() {
		games = append(games, Of(s, s.Apples()))
	}
	for i, row := range table {
		if !slices.ContainsFunc(games, func(f Facts) bool { return f.values[i] != games[0].values[i] }) {
			t.Errorf("%q is the same in all games", row.says(0))
		}
	}
}

func TestEachTraitReadsWellInBothLanguages(t *testing.T) {
	for i := range table {
		for _, l := range []text.Language{text.English, text.Korean} {
			c := Condition{{i, 20}}
			said := l.Say("%s\n%s", c.Message(), c.Hints()[0])
			if strings.Contains(said, "%!") || strings.Contains(said, "확인하세요") != (l == text.Korean) {
				t.Error(said)
			}
		}
	}
}

func TestEachMeasureCanBeAdjusted(t *testing.T) {
	for i, row := range table {
		term := Term{i, 1}
		for _, value := range []int{7, 20} {
			reaches := func(s core.Scenario) bool { return term.Value(Of(s, s.Apples())) == value }
			steers := func(s core.Scenario) bool { return !reaches(s) && slices.ContainsFunc(term.Toward(s, value), reaches) }
			if term.IsThreshold() && !slices.ContainsFunc(route.Edges(), steers) {
				t.Errorf("no game comes to %d in %q", value, row.says(0))
			}
		}
	}
}
