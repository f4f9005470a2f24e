package core

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"strings"
)

// This file tells a game from the title above it and the notes below it.

const (
	shortestGame = 3  // words: N, 0 and 0
	maxStarts    = 16 // doubtful first lines that are tried
)

// findGame reads the one game in text, and returns the words after it.
//
// A line such as "7 squares" or "[2]" may be a title or the game's first line. Each
// is tried as the start, down to the first line that can only be data, and exactly
// one reading must add up.
func findGame(text []byte, strict bool) (s Scenario, rest *words, err error) {
	starts, err := possibleStarts(text)
	if err != nil {
		return s, nil, err
	}
	furthest := 0
	for i, first := range starts {
		w := newWords(bytes.NewReader(text), 0)
		for w.nextLine() && w.line.number < first {
			w.skipRest()
		}
		if err := checkTitle(w); err != nil && len(starts) == 1 {
			return s, nil, err
		}
		p := newParser(w, strict)
		game, failure := p.game()
		if len(starts) > 1 {
			failure = cmp.Or(p.doubt, failure) // a guessed start needs the usual layout to back it
		}
		var at lineError
		switch {
		case failure == nil && rest != nil && first > rest.line.number:
			return s, nil, lineError{first, errSecondGame}
		case failure == nil && rest != nil:
			return s, nil, lineError{first, errors.New("the game could start here or on a line above: remove the text around it")}
		case failure == nil:
			s, rest = game, w
		case i == 0 || errors.As(failure, &at) && at.line >= furthest:
			errors.As(failure, &at)
			err, furthest = failure, at.line
		}
	}
	if rest == nil {
		return s, nil, err
	}
	return s, rest, nil
}

// possibleStarts returns the numbers of the lines on which the game could begin.
func possibleStarts(text []byte) ([]int, error) {
	var (
		starts   []int
		previous line
		first    line
	)
	for w := newWords(bytes.NewReader(text), 0); w.nextLine(); {
		l := w.line
		if first.number == 0 {
			first = l
		}
		if l.words == 0 {
			continue
		}
		if previous.words > 0 && previous.note == "" && (previous.words > 1 || previous.dress() == l.dress()) {
			break
		}
		if len(starts) == maxStarts {
			starts = starts[:maxStarts-1]
		}
		starts, previous = append(starts, l.number), l
	}
	switch {
	case first.number == 0:
		return nil, errNoInput
	case len(starts) == 0:
		return nil, lineError{first.number, errors.New("there is no game: expected the board size N, found " + excerpt(first.raw))}
	}
	return starts, nil
}

var twoNumbers = regexp.MustCompile(`\d\D+\d`)

// checkTitle refuses "N = 7, K = 3" above a list of apples, the first of which would pass for N and K.
func checkTitle(w *words) error {
	var title strings.Builder
	for _, note := range w.skipped {
		title.WriteString(note.Text + "\n")
	}
	if w.line.words == 2 && twoNumbers.MatchString(title.String()) {
		return w.errorf("%s could be N and K, or an apple with N and K in the text above: give N and K a line each", excerpt(w.line.raw))
	}
	return nil
}

var errSecondGame = errors.New("a second game follows the first; to solve them all, use --batch")

// skipNotes passes over what follows the game s, and refuses what may be more data:
// another turn, or another game.
func skipNotes(w *words, s Scenario) error {
	turns, lastLine := s.Turns(), w.line.number
	var run numberRun
	for more := true; more; more = w.nextLine() {
		isRemark := w.line.note != "" && !startsComment(strings.TrimSpace(w.line.note))
		if isRemark {
			if run.isGame() {
				break
			}
			run = numberRun{}
		}
		for data := *w; data.left > 0; {
			word := data.take()
			if sideOf(word) == 0 || len(run.numbers) == 0 {
				run.add(word, w.line.number)
				continue
			}
			second := run.numbers[len(run.numbers)-1]
			couldBeNext := w.line.number <= lastLine+1 && (len(turns) == 0 || second > turns[len(turns)-1].Second)
			if len(run.numbers) > shortestGame {
				return lineError{run.firstLine, errSecondGame}
			} else if !isRemark || couldBeNext {
				return w.errorf("more turns than announced: %s announced, and here is another", count(len(turns), "turn"))
			}
		}
		if isRemark {
			run = numberRun{}
		}
		w.skipRest()
	}
	if run.isGame() {
		return lineError{run.firstLine, errSecondGame}
	}
	return w.err
}

// A numberRun is numbers that follow each other with no remark between them.
type numberRun struct {
	numbers   []int
	firstLine int
}

func (r *numberRun) add(word string, line int) {
	if n, err := strconv.Atoi(word); err == nil && len(r.numbers) <= 3*ourLimits.apples.most {
		r.numbers, r.firstLine = append(r.numbers, n), cmp.Or(r.firstLine, line)
	}
}

// isGame reports whether the run is a game without turns, perhaps with an answer before or after it.
func (r *numberRun) isGame() bool {
	for before := range min(2, len(r.numbers)-shortestGame+1) {
		game := r.numbers[before:]
		if n, k := game[0], game[1]; n > 0 && k >= 0 && k < len(game) {
			if after := len(game) - 2*k - shortestGame; (after == 0 || after == 1) && game[2*k+2] == 0 {
				return true
			}
		}
	}
	return false
}
