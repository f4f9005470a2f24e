package core

import (
	"cmp"
	"errors"
	"io"
)

// One rule finds a game, whether it stands alone or in a list:
//
//	Any line that begins with a number may be the start. The game is the first reading
//	whose counts add up, and what lies above it must pass for notes.
//
// "3190 (4)" above a game with three apples adds up too, with that game's N and K as
// a first apple. But an apple then lies on two lines, and no reading that looks so
// odd is believed before the lines inside it have been tried as well.
//
// notes.go says what passes for a note.

// A search goes down the lines that follow a game, or the top of the input.
type search struct {
	*words
	gap
	limits *limits
	reread int // bytes, by all the readings tried
}

// tired reports whether so many readings have failed late that the time would grow with the square of the text.
func (s *search) tired() bool { return s.reread > 2*maxGameBytes }

// try reads a game from the present line, which has data.
func (s *search) try() reading {
	r := readFrom(*s.words, s.limits)
	s.reread += r.end.at - s.at
	return r
}

// skip passes over the present line, and reports whether it could be a note.
func (s *search) skip() bool {
	isNote := s.add(s.words)
	s.skipRest()
	return isNote
}

// nextGame returns the reading of the next game. Its error is [io.EOF] if only notes are left.
// If no reading adds up, the one that came furthest says why.
func (s *search) nextGame() reading {
	var furthest lineError
	for s.more() {
		if s.left > 0 {
			r := s.try()
			addsUp := r.err == nil
			if addsUp {
				r.err = s.objection(s.words, &r)
			}
			var failure lineError
			switch {
			case r.err == nil:
				return s.settle(r)
			case r.end.err != nil, !errors.As(r.err, &failure), addsUp && (r.asTheProblem() || s.data == 0):
				return r
			case furthest.cause == nil, failure.line >= furthest.line && s.looksLikeStart(&r):
				furthest = failure
			}
		}
		if err := s.extraTurn(s.words); err != nil {
			return reading{err: err}
		}
		if !s.skip() || s.tired() {
			return reading{err: furthest}
		}
	}
	switch {
	case s.err != nil, s.followsGame():
		return reading{err: cmp.Or(s.err, io.EOF)}
	case furthest.cause != nil:
		return reading{err: furthest}
	case len(s.skipped) > 0:
		first := s.skipped[0]
		return reading{err: lineError{first.Line, errors.New("there is no game: expected the board size N, found " + excerpt(first.Text))}}
	}
	return reading{err: errNoInput}
}

// looksLikeStart reports whether the present line is more likely the start of the
// failed reading r than a turn, or the K under an N.
func (s *search) looksLikeStart(r *reading) bool {
	_, hasTurn := turnOn(s.words)
	return s.left >= shortestGame || !hasTurn && (!s.touches(&s.line) || r.apples.words == 1)
}

// settle returns the first reading that adds up, unless it looks odd and a rival starts
// inside it. A rival that is laid out as the problem says wins, and any other is a draw.
func (s *search) settle(first reading) reading {
	if !first.ragged() && !first.oddCount() {
		return first
	}
	for notes := s.skip(); s.more() && s.line.number <= first.turns.number && !s.tired(); notes = s.skip() && notes {
		if s.left == 0 {
			continue
		}
		rival := s.try()
		neater := first.ragged() && !rival.ragged()
		underTitle := first.oddCount() && notes && !s.touches(&s.line)
		if rival.err != nil || !neater && !underTitle {
			continue
		}
		if !rival.asTheProblem() || !notes || s.objection(s.words, &rival) != nil {
			rival.err = s.errorf("the game could start here or on a line above: delete the title, or give N and K a line each")
		}
		return rival
	}
	return first
}

// asTheProblem reports whether N has a line to itself, and each apple lies on one line.
func (r *reading) asTheProblem() bool { return r.size.words == 1 && !r.broken }

// ragged reports whether the lines break at places that the game does not explain.
// A word a line is not ragged, and nor is a game on one line.
func (r *reading) ragged() bool {
	return r.broken && r.wide || r.runOn && r.turns.number != r.apples.number
}

// oddCount reports whether K is dressed up or has a note, as a title would, and L is not.
func (r *reading) oddCount() bool {
	k, l := &r.apples, &r.turns
	return k.number != l.number && (k.note != "" && l.note == "" || k.dress() != "" && k.dress() != l.dress())
}

var errSecondGame = errors.New("a second game follows the first; to solve them all, use --batch")

// onlyNotes passes over all that follows an input's only game. No number there can
// change its answer, so only another turn or another game is refused.
func (s *search) onlyNotes() error {
	s.limits = &ourLimits // a game past the problem's is a second game too
	for ; s.more(); s.skip() {
		if err := s.extraTurn(s.words); err != nil {
			return err
		}
		if turn, ok := turnOn(s.words); ok && (!turn.remarked || turn.before >= shortestGame) {
			return lineError{cmp.Or(s.runLine, s.line.number), errSecondGame}
		}
		if s.left > 0 && !s.tired() {
			if r := s.try(); r.err == nil && !s.drawsBoard() {
				return s.errorf("%w", errSecondGame)
			}
		}
	}
	return s.err
}

// drawsBoard reports whether the present line is one of several rows of as many numbers, such as "1 0 0".
func (s *search) drawsBoard() bool {
	below := *s.words
	return s.left > 2 && (s.above.words == s.left || below.nextLine() && below.left == s.left)
}
