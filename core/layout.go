package core

import (
	"bytes"
	"cmp"
	"io"
	"regexp"
	"strings"

	"snakelab/internal/text"
)

// The layout of the lines says where a game starts, whatever their numbers add up to:
//
//	N        N        N K      N K ... on one line
//	K        0        r c
//	r c      L
//
// A line of numbers that starts none of these is a title or an answer if words or marks set it apart
// from the numbers below it. A game is read once, from its start, and an error in it is final.

// startsGame reports whether three lines of data lie as the first lines of a game do.
func startsGame(first, second, third line) bool {
	isApples := func(l line) bool { return l.words > 0 && l.words%2 == 0 && l.letters == 0 }
	isZero := func(l line) bool { return l.words > 0 && strings.Trim(l.peek(), "0") == "" }
	switch {
	case first.words == 1:
		return second.words == 1 && (isApples(third) || isZero(second))
	case first.words == 2 && first.letters == 0:
		first.take()
		return isApples(second) || isZero(first)
	}
	return first.words > 2
}

// above is what has been passed over since the last game, or since the top of the input.
type above struct{ dataLines, numbers int }

var digits = regexp.MustCompile(`\d+`)

// nextGame passes over titles and notes, and reads the game below them.
func (r *Reader) nextGame() (Scenario, error) {
	for r.above = (above{}); ; {
		if r.words == 0 && r.note == "" {
			if game, ok := r.bareGame(r.limits); ok {
				return Scenario{game: game}, nil
			} else if !r.nextLine() {
				return Scenario{}, r.noMoreGames()
			}
		}
		if starts, err := r.startsHere(); err != nil {
			return Scenario{}, err
		} else if starts {
			return r.game()
		}
		if err := r.skip(); err != nil {
			return Scenario{}, err
		}
	}
}

// startsHere reports whether a game starts on the present line. If not, the line is a note or a stray turn.
func (r *Reader) startsHere() (bool, error) {
	if r.words == 0 || r.words > 2 || r.letters > 0 {
		// With words behind it, a game on one line must end as one does: in a turn, or in an L of 0.
		return r.words > 2 && (!r.hasWords() || r.letters > 0 || strings.HasSuffix(r.data, " 0")), nil
	}
	ahead := r.cursor
	first, second, third := r.line, ahead.nextData(), ahead.nextData()
	// Words, a label or other marks set the first line apart from the numbers below it.
	isTitle := first.note != "" || first.labelled || second.apart || second.labelled || second.hasWords() ||
		first.style != second.style || first.lead != "" && third.words > 0 && first.style != third.style // "# 9", then "# 2", then a game
	mayBeAnswer := r.lastTurns >= 0 && first.words == 1
	switch starts := startsGame(first, second, third); {
	case starts && first.words == 2 && (r.above.dataLines > 0 || r.above.numbers > 1):
		return false, atLine(r.number, "%v could be N and K, or an apple with N and K in the text above: give N and K a line each", excerpt(r.raw))
	case starts:
		return true, nil
	case isTitle, mayBeAnswer && (second.words == 0 || second.letters > 0):
		return false, nil
	case !startsGame(second, third, ahead.nextData()), second.words == 2 && !mayBeAnswer:
		return true, nil // no game starts below, so this one has a word a line, or a mistake for the parser to name
	case mayBeAnswer && (second.peek() != third.peek() || second.number > first.number+1):
		return false, nil // the last game's answer; but right above two equal numbers it could be N, with K pasted twice
	}
	return false, atLine(second.number, "the game could start here or on a line above: a title needs a word or a mark, as in Test 1 or #1")
}

const secondGame text.Phrase = "a second game follows the first; to solve them all, use --batch"

// skip passes over what is left of the present line, unless that is a turn or hides a game.
func (r *Reader) skip() error {
	numbers := len(digits.FindAllString(r.note, 5))
	switch {
	case r.letters > 0 && r.lastTurns >= 0:
		return atLine(r.number, "more turns than announced: %v announced, and here is another", turnCount(r.lastTurns))
	case r.letters > 0 && (r.note == "" || r.above.dataLines > 0): // but "2D array" is a title
		return atLine(r.number, "this turn belongs to no game: N, K or L is missing above it")
	case numbers > 3 && gameInNote.MatchString(r.note):
		return atLine(r.number, "a game stands among words: give it a line of its own")
	}
	r.above = above{r.above.dataLines + min(r.words, 1), r.above.numbers + numbers}
	r.skipped.add(&r.line)
	return nil
}

// onlyNotes passes over all that follows an input's only game. No number there can
// change its answer, so only another turn or another game is refused.
func (r *Reader) onlyNotes() error {
	r.above = above{}
	for tried := 0; r.words > 0 || r.note != "" || r.nextLine(); {
		if ahead := r.cursor; r.words > 0 && r.number > tried && startsGame(r.line, ahead.nextData(), ahead.nextData()) {
			p := parser{cursor: r.cursor, limits: &ourLimits}
			if s, err := p.game(); err == nil && s.Size() > 1 { // "1 0 0" is the top row of a board that someone drew
				return atLine(r.number, secondGame)
			}
			tried = p.number - 3 // so that no stretch is read more than a few times
		}
		if err := r.skip(); err != nil {
			return err
		}
	}
	return r.failure
}

// noMoreGames says what it means that the lines have run out.
func (r *Reader) noMoreGames() error {
	switch {
	case r.failure != nil, r.lastTurns >= 0:
		return cmp.Or(r.failure, io.EOF)
	case bytes.IndexByte(r.text, 0) >= 0:
		return atLine(1, "the text has zero bytes, as UTF-16 without a byte order mark does: save it as UTF-8")
	case len(r.skipped) > 0:
		return unfinished{atLine(r.skipped[0].line, "there is no game: expected the board size N, found %v", r.skipped[0].text)}
	}
	return text.Errorf("there is no input: expected the board size N, the apples and the turns")
}

// unfinished is an error that more lines could mend.
type unfinished struct{ error }

func (e unfinished) Unwrap() []error { return []error{e.error, io.ErrUnexpectedEOF} }
