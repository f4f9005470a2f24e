package core

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Anything passes for a note, except what may be a piece of a game with a mistake in it:
// a turn, or bare numbers in a row. A line is bare if it has data and no words behind it.

const shortestGame = 3 // words: N, 0 and 0

// A gap is the lines passed over since the last game, or since the top of the input.
type gap struct {
	after     Scenario // that game
	afterLine int      // on which it ends

	above   line  // the last that was not blank
	data    int   // words of data
	bare    bool  // whether any line was bare
	numbers []int // the last few, in data or among words

	run, runLine int // the numbers since the last line of words, and the line of the first
}

func (g *gap) followsGame() bool { return g.after.game.N > 0 }

// touches reports whether l stands under a bare line in the same dress, as a game's lines do.
func (g *gap) touches(l *line) bool {
	return l.words > 0 && g.above.words > 0 && g.above.note == "" && g.above.dress() == l.dress()
}

var digits = regexp.MustCompile(`\d+`)

// add takes what is left of w's present line into the gap, and reports whether it could be a note.
func (g *gap) add(w *words) (isNote bool) {
	bare := w.left > 0 && w.line.note == ""
	turn, hasTurn := turnOn(w)
	switch {
	case hasTurn:
		isNote = turn.remarked && g.run+turn.before < shortestGame
	case g.touches(&w.line): // in a list, a title such as "# 2" may follow the answer "# 9"
		isNote = g.followsGame() && g.data == 1 && w.left == 1 && (!bare || w.line.dress() != "")
	default:
		isNote = !bare || w.left < shortestGame
	}

	if w.left == 0 {
		g.run, g.runLine = 0, 0
	} else if !hasTurn {
		g.run, g.runLine = g.run+w.left, cmp.Or(g.runLine, w.line.number)
	}
	if w.left == w.line.words && hasDigit(w.line.raw) { // not the end of the last game's line
		const few = 16
		for _, number := range digits.FindAllString(plain(w.line.raw), few) {
			n, _ := strconv.Atoi(number)
			g.numbers = append(g.numbers[max(0, len(g.numbers)-few):], n)
		}
	}
	g.above, g.data, g.bare = w.line, g.data+w.left, g.bare || bare
	g.above.words = w.left
	return isNote
}

// objection returns why the gap may be the beginning of the game that r reads from w, and not notes above it.
func (g *gap) objection(w *words, r *reading) error {
	k := len(r.game.game.Apples)
	couldBeApple := w.left > 1 && r.end.line.number > w.line.number
	// A number after a game is its answer, unless it is N above a K that was pasted twice.
	isAnswer := g.followsGame() && g.above.words == 1 && !couldBeApple && (k != r.game.Size() || g.above.number+1 < w.line.number)
	switch {
	case g.touches(&w.line) && !isAnswer, r.broken && r.wide && g.data > 0:
		return w.errorf("the game could start here or on a line above: a title needs a word or a mark, as in Test 1 or #1")
	case couldBeApple && (g.bare && g.data > 1 || len(g.numbers) > 1 && slices.Contains(g.numbers, k+1)):
		return w.errorf("%s could be N and K, or an apple with N and K in the text above: give N and K a line each", excerpt(w.line.raw))
	}
	return nil
}

// extraTurn refuses a turn on w's present line that may belong to the game before.
// Behind "13 L kills it" are words, so it belongs only if it could be the very next turn.
func (g *gap) extraTurn(w *words) error {
	turn, ok := turnOn(w)
	if !ok || !g.followsGame() || g.run+turn.before >= shortestGame {
		return nil
	}
	turns := g.after.game.Turns
	if turn.remarked && (w.line.number > g.afterLine+1 || len(turns) > 0 && turn.second <= turns[len(turns)-1].Second) {
		return nil
	}
	return w.errorf("more turns than announced: %s announced, and here is another", count(len(turns), "turn"))
}

// A looseTurn is a turn outside any game.
type looseTurn struct {
	second   int
	before   int  // numbers on its line
	remarked bool // whether the line ends in words that are no comment
}

// turnOn returns the first turn in what is left of w's present line.
func turnOn(w *words) (turn looseTurn, ok bool) {
	numbers, rest := 0, w.rest
	for range w.left {
		var word string
		if word, rest = cutWord(rest); isNumber(word) {
			turn.second, _ = strconv.Atoi(word)
			numbers++
		} else if sideOf(word) != 0 && numbers > 0 {
			turn.before = numbers - 1
			turn.remarked = w.line.note != "" && !startsComment(strings.TrimSpace(w.line.note))
			return turn, true
		}
	}
	return turn, false
}
