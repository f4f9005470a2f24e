package core_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"snakelab/core"
	"snakelab/core/lab"
)

// readings returns all that a text gives, as one game and as a batch.
func readings(text string, strict bool) (all []string) {
	record := func(s core.Scenario, err error) bool {
		all = append(all, fmt.Sprint(s.Size(), s.Apples(), s.Turns(), err))
		return err == nil
	}
	one, batch := core.NewReader(strings.NewReader(text)), core.NewReader(strings.NewReader(text))
	one.Strict, batch.Strict = strict, strict
	record(one.Game())
	for more := true; more; {
		more = record(batch.Next())
	}
	return append(all, fmt.Sprint(one.Notices(), batch.Notices()))
}

// A tab at the end of each line means nothing, but sends a text past the short way for bare games.
func TestBareGamesReadAsAnyOther(t *testing.T) {
	odd := []string{"", "0", "1", "2", "101", "007", "1 1", "2 2", "0 3", "2  2", "5 D", "5 l", "10001 L", "5D", "D",
		"2 2 ", " 2", "2\r2", "-1", "note", "3 D note", "18446744073709551618", "18446744073709551618 2", "99999"}
	small := core.Board(2).Turn(1, core.Right)
	games := []core.Scenario{core.Sample(1), core.Sample(2), core.Board(3), core.Board(200).Apple(150, 2).Apple(2, 150), small, small.Apple(1, 2).Apple(2, 2)}
	random := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		var lines []string
		for range 1 + random.IntN(3) {
			game := games[random.IntN(len(games))]
			lines = append(lines, strings.Split(strings.TrimSpace(game.Input()), "\n")...)
		}
		switch i, other := random.IntN(len(lines)), odd[random.IntN(len(odd))]; random.IntN(5) {
		case 0:
			lines[i] = other
		case 1:
			lines = slices.Insert(lines, i+1, other)
		case 2:
			lines = slices.Delete(lines, i, i+1)
		case 3:
			lines[i] = lines[max(0, i-1)]
		}
		end, strict := []string{"\n", "\r\n"}[random.IntN(2)], random.IntN(2) == 0
		bare, tabbed := strings.Join(lines, end)+end, strings.Join(lines, "\t"+end)+end
		if got, want := readings(bare, strict), readings(tabbed, strict); !slices.Equal(got, want) {
			t.Fatalf("%q with strict %v reads as\n%q\nbut with tabs as\n%q", bare, strict, got, want)
		}
	}
}

func TestLongBatchKeepsItsGamesAndLineNumbers(t *testing.T) {
	var text strings.Builder
	var games []core.Scenario
	random := rand.New(rand.NewPCG(3, 4))
	for seed := range 200 { // several buffers' worth
		games = append(games, lab.Generate(lab.Wander, 100, seed))
		lines := strings.SplitAfter(games[seed].Input(), "\n")
		apples := lines[2 : 2+len(games[seed].Apples())]
		random.Shuffle(len(apples), func(i, j int) { apples[i], apples[j] = apples[j], apples[i] })
		text.WriteString(strings.Join(lines, "") + strings.Repeat("\n", seed%3))
	}
	batch := core.NewReader(strings.NewReader(text.String() + "0 0 0\n"))
	for i, want := range games {
		if got, err := batch.Next(); err != nil || !sameGame(got, want) {
			t.Fatalf("game %d: got %v, %v", i, got, err)
		}
	}
	want := fmt.Sprintf("line %d: the board size N is 0", strings.Count(text.String(), "\n")+1)
	if _, err := batch.Next(); err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func BenchmarkReadList(b *testing.B) {
	var bare string
	for seed := range 100 {
		bare += lab.Generate(lab.Wander, 100, seed).Input()
	}
	for name, text := range map[string]string{"bare": bare, "indented": prefixed(" ", bare), "commented": prefixed("// ", bare)} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if _, err := readList(strings.NewReader(text)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
