package player

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"snakelab/core"
	"snakelab/core/lab"
	"snakelab/internal/text"
)

// press gives p the keys, of which a character or an escape sequence is one.
func press(p *player, keys string) {
	for _, key := range regexp.MustCompile("\x1b.[0-9;]*.|.").FindAllString(keys, -1) {
		p.press(key)
	}
}

func TestKeysMoveThroughTheGame(t *testing.T) {
	const right, left, up, down = "\x1b[C", "\x1bOD", "\x1b[A", "\x1b[B"
	// Sample 1 has events at 3, 5 and 9.
	for keys, want := range map[string]int{
		left: 0, right: 1, right + right + left: 1, "G" + right: 9, "Gg": 0, "\x1b[4~": 9,
		"n": 3, "nn": 5, "nnnn": 9, "nln": 5, "nlp": 3, "nnp": 3, "p": 0, down + down + up: 3,
		"ㅜㅜㅔ": 3, "\x1b[1;5Cl": 1, "x\xffl": 1,
	} {
		r := newPlayer(text.English, core.Sample(1))
		if press(r, keys); r.second != want {
			t.Errorf("%q leads to second %d, want %d", keys, r.second, want)
		}
	}
}

func TestPlayingFollowsTheClock(t *testing.T) {
	r := newPlayer(text.English, core.Sample(1))
	for _, step := range []struct {
		keys    string
		wait    time.Duration
		second  int
		playing bool
	}{
		{"", time.Second, 0, false},
		{" ", 800 * time.Millisecond, 1, true},
		{"", 200 * time.Millisecond, 2, true},
		{" ", time.Second, 2, false},
		{"--- ", time.Second, 3, true},
		{"l", time.Second, 4, false},
		{"++ ", time.Minute, 9, false},
		{" ", 0, 0, true},
	} {
		press(r, step.keys)
		if r.advance(step.wait); r.second != step.second || r.playing != step.playing {
			t.Fatalf("after %+v: second %d, playing %v", step, r.second, r.playing)
		}
	}
}

func TestScreen(t *testing.T) {
	r := newPlayer(text.English, core.Sample(1))
	r.seek(5)
	want := `second 5: length 2, heading down, next turn 15 L
eats the apple at (3,4)
     1 2 3 4 5 6
   # # # # # # # #
1  # . . . . . . #
2  # . . . o @ . #
3  # . . . v . . #
4  # . . . . . . #
5  # . . @ . . . #
6  # . . . . . . #
   # # # # # # # #
[--------------|--------O------------------|] paused  5/9 2x
q quit  space play  left/right step  n/p event  +/- speed`
	if got := strings.Join(r.screen(60, 24), "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestEveryGameFitsEveryTerminal(t *testing.T) {
	colours := regexp.MustCompile("\x1b[^m]*m")
	end := regexp.MustCompile(`^[ \d]*( [#.@o<>^v])* [<>^vX]`)
	games := []core.Scenario{core.Board(1), lab.Generate(lab.Wander, 100, 1), core.Board(100_000).Turn(2000, core.Left).Under(core.TurnLate)}
	for i, game := range append(games, games...) {
		r := newPlayer(text.English, game)
		if i >= len(games) {
			r = newPlayer(text.Korean, game, core.Sample(2))
		}
		for _, size := range [][2]int{{79, 24}, {24, 9}, {250, 110}, {40, 100}, {10, 3}} {
			width, height := size[0], size[1]
			r.colour = true
			for i := range 12 {
				r.seek(r.last() * i / 11)
				r.overview = i%3 == 2
				lines := strings.Split(colours.ReplaceAllString(strings.Join(r.screen(width, height), "\n"), ""), "\n")
				tooWide := slices.ContainsFunc(lines, func(line string) bool { return text.Width(line) > width })
				if tooWide || len(lines) > height || height > 3 && (len(r.games) == 1 || width > 50) && !slices.ContainsFunc(lines, end.MatchString) {
					t.Fatalf("this overflows %v, or hides the head:\n%s", size, strings.Join(lines, "\n"))
				}
			}
		}
	}
}

func TestReplayRefusesBeforeItPrints(t *testing.T) {
	var turns []core.Turn
	for i := range mostBoards {
		turns = append(turns, core.Turn{Second: i + 1, Side: core.Right})
	}
	for want, s := range map[string]core.Scenario{"outside": core.Board(6).Apple(9, 9), "at most 250 boards": core.New(2, nil, turns)} {
		var out strings.Builder
		if err := Replay(t.Context(), &out, text.English, s); err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("got error %v and %d bytes, want %q and none", err, out.Len(), want)
		}
	}
}

func TestAnEndlessGameStopsWhereThatIsKnown(t *testing.T) {
	r := newPlayer(text.English, core.Board(3).StartAt(2, 2, core.North).Rock(1, 1).Wrap())
	press(r, " ")
	r.advance(time.Minute)
	want := `second 4: length 1, heading up, goes round for ever

     1 2 3
   ~ ~ ~ ~ ~
1  ~ % ^ . ~
2  ~ . . . ~`
	if got := strings.Join(r.screen(80, 24), "\n"); !strings.HasPrefix(got, want) || r.playing {
		t.Errorf("playing %v, and got\n%s\nwant\n%s", r.playing, got, want)
	}
	if press(r, " "); r.second != 0 {
		t.Errorf("it plays again from second %d", r.second)
	}
}

func TestTwoGamesSideBySide(t *testing.T) {
	ring := core.Board(2).Apple(1, 2).Apple(2, 2).Apple(2, 1).Turn(1, core.Right).Turn(2, core.Right).Turn(3, core.Right)
	r := newPlayer(text.English, ring, ring.Under(core.TailIsFree))
	press(r, "nnnn")
	want := `here the games first differ
A: official                         B: tail-is-free
second 4: hits its own body at      second 4: length 4, heading up
(1,1), length 4

     1 2                                 1 2
   # # # #                             # # # #
1  # X o #                          1  # ^ o #
2  # ^ o #                          2  # o o #
   # # # #                             # # # #
[----------|---------|----------|---------O----------|] paused  4/5 2x
q quit  space play  left/right step  n/p event  +/- speed`
	if got := strings.Join(r.screen(70, 24), "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if press(r, "G"); r.games[0].frame.Second != 4 || r.games[1].frame.Second != 5 {
		t.Errorf("the games end in seconds %d and %d", r.games[0].frame.Second, r.games[1].frame.Second)
	}
}
