package core

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A parser reads one game from the word at which it is started.
//
// The counts K and L make the format check itself, wherever its lines break. So an
// apple that is broken over two lines is no error, only a doubt. If the game then fails
// to add up, the first doubt is the best account of why. If it has no turns, whose
// letters would prove the reading, a doubt is enough to refuse it.
type parser struct {
	words
	limits   *limits
	previous line // the last with data: the next must be commented out as it is
	doubt    error
	layout
}

// A layout is how a game lies on its lines.
type layout struct {
	size, apples, turns line // those that hold N, K and L
	wide                bool // a line before the turns has several words
	runOn               bool // L follows other words on its line
}

// A reading is what a text says if a game starts at a certain word.
type reading struct {
	game Scenario
	err  error
	end  words // after the game, or at the error
	layout
	broken bool // an apple lies on two lines
}

// readFrom reads a game from w's next word, and leaves the caller's w where it is.
func readFrom(w words, limits *limits) reading {
	w.skipped = slices.Clip(w.skipped)
	p := parser{words: w, limits: limits, previous: w.line, layout: layout{wide: w.left > 1}}
	s, err := p.parts()
	if err != nil || len(s.game.Turns) == 0 {
		err = cmp.Or(p.err, p.doubt, err)
	}
	return reading{s, err, p.words, p.layout, p.doubt != nil}
}

func (p *parser) parts() (Scenario, error) {
	n, err := p.count("the board size N", p.limits.checkSize)
	if err != nil {
		return Scenario{}, err
	}
	p.size = p.line
	apples, err := p.readApples(n)
	if err != nil {
		return Scenario{}, err
	}
	turns, err := p.readTurns(len(apples))
	if err != nil {
		return Scenario{}, err
	}
	return New(n, apples, turns), nil
}

func (p *parser) readApples(n int) ([]Point, error) {
	k, err := p.count("the number of apples K", p.limits.checkAppleCount)
	if err != nil {
		return nil, err
	}
	p.apples = p.line
	var apples []Point
	tooFew := func() error {
		return p.errorf("fewer apples than announced: %s announced, %d found", count(k, "apple"), len(apples))
	}
	for len(apples) < k {
		var cell [2]int
		for i := range cell {
			if i == 1 && p.left == 0 {
				p.doubt = cmp.Or(p.doubt, p.unlessNote(tooFew()))
			}
			if more, err := p.advance(); !more || !isNumber(p.peek()) {
				return nil, cmp.Or(err, tooFew())
			}
			if cell[i], err = p.number(); err != nil {
				return nil, err
			}
		}
		apple := Point{cell[0], cell[1]}
		if sideOf(p.peek()) != 0 {
			return nil, tooFew()
		}
		if err := p.checkApple(n, apple, apples); err != nil {
			return nil, lineError{p.line.number, err}
		}
		apples = append(apples, apple)
	}
	return apples, nil
}

func (p *parser) checkApple(n int, apple Point, earlier []Point) error {
	if p.limits == &problemLimits && slices.Contains(earlier, apple) {
		return fmt.Errorf("apple %v is listed twice, and the problem's apples are distinct", apple)
	}
	return checkApple(n, apple)
}

func (p *parser) readTurns(apples int) ([]Turn, error) {
	if more, err := p.advance(); err != nil {
		return nil, err
	} else if more && p.left == 2 && p.line.words == 2 && isNumber(p.line.data) {
		p.doubt = cmp.Or(p.doubt, p.errorf("more apples than announced: after %s, "+
			"this line should hold the number of turns L", count(apples, "apple")))
	}
	n, err := p.count("the number of turns L", p.limits.checkTurnCount)
	if err != nil {
		return nil, err
	}
	p.turns, p.runOn = p.line, p.left+1 < p.line.words
	var turns []Turn
	for previous := 0; len(turns) < n; previous = turns[len(turns)-1].Second {
		if more, err := p.advance(); !more {
			return nil, cmp.Or(err, p.errorf("%s announced, %d found", count(n, "turn"), len(turns)))
		}
		t, err := p.turn()
		if err != nil {
			return nil, err
		}
		if err := p.limits.checkTurn(previous, t); err != nil {
			return nil, lineError{p.line.number, err}
		}
		turns = append(turns, t)
	}
	return turns, nil
}

func (p *parser) turn() (Turn, error) {
	second, err := p.number()
	if err != nil {
		return Turn{}, err
	}
	at, letter := p.line.number, p.peek()
	if letter == "" && p.line.note != "" {
		letter = p.line.note
	} else if letter == "" && p.nextLine() && sideOf(strings.TrimSpace(p.line.note)) != 0 {
		side := sideOf(strings.TrimSpace(p.line.note)) // the letter has a line to itself
		p.line.note = ""
		return Turn{second, side}, nil
	}
	switch {
	case letter == "" || p.left > 0 && isNumber(letter):
		return Turn{}, lineError{at, fmt.Errorf("the turn at second %d has no letter: a turn is a second, then L or D", second)}
	case sideOf(letter) == 0 || p.left == 0:
		return Turn{}, p.errorf("a turn is L or D (left or right), not %s", excerpt(letter))
	}
	return Turn{second, sideOf(p.take())}, nil
}

// count reads N, K or L, and checks it.
func (p *parser) count(what string, check func(int) error) (int, error) {
	if more, err := p.advance(); !more {
		return 0, cmp.Or(err, p.errorf("the input ends before %s", what))
	}
	n, err := p.number()
	if err != nil {
		return 0, err
	}
	if sideOf(p.peek()) != 0 {
		return 0, p.errorf("%s is missing: a turn stands in its place", what)
	}
	if err := check(n); err != nil {
		return 0, lineError{p.line.number, err}
	}
	return n, nil
}

// number takes the next word as a number. One too large for an int is past every
// limit, so it may stand as the largest int.
func (p *parser) number() (int, error) {
	afterComma := strings.HasPrefix(p.rest, ",0")
	word := p.take()
	switch {
	case !isNumber(word):
		return 0, p.errorf("expected a number, found %s", excerpt(word))
	case afterComma && len(word) == 3, strings.HasPrefix(p.rest, ",0") && len(p.peek()) == 3:
		return 0, p.errorf("%s could be one number or two: write numbers without thousands separators", excerpt(p.line.data))
	}
	n, _ := strconv.Atoi(word)
	return n, nil
}

// advance moves on until the present line has a word left, and reports whether there is one.
// Inside a game it passes over only such text as cannot be mistyped data.
func (p *parser) advance() (bool, error) {
	for p.left == 0 {
		if p.line.note != "" {
			if err := p.unlessNote(nil); err != nil {
				return false, err
			}
			p.skipRest()
		}
		if !p.nextLine() {
			return false, p.err
		}
		if p.left == 0 {
			continue
		}
		if !commentedAlike(&p.previous, &p.line) {
			return false, p.errorf("only a part of this game is commented out, so it is not clear whether %s belongs to it", excerpt(p.line.raw))
		}
		p.previous = p.line
		p.wide = p.wide || p.left > 1 && p.turns.number == 0
	}
	return true, nil
}

// unlessNote returns err, unless the present line ends in a note that is a likelier
// cause: one with a digit, outside a comment.
func (p *parser) unlessNote(err error) error {
	note := strings.Trim(p.line.note, separators)
	isComment := startsComment(note) || p.line.words == 0 && !commentedAlike(&p.previous, &p.line)
	if sideOf(note) != 0 && p.turns.number > 0 && p.line.words == 0 {
		return p.errorf("the letter %s has no second before it", note)
	}
	if hasDigit(note) && !isComment {
		return p.errorf("the game is not complete, and %s is neither a whole number nor a turn's letter", excerpt(note))
	}
	return err
}
