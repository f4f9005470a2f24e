package core

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"snakelab/internal/text"
)

// A parser reads one game from the word at which it is started. It stops at its cursor's first failure.
type parser struct {
	cursor
	limits  *limits
	skipped notes
	first   line  // that of N
	ended   bool  // whether the lines ran out
	mistake error // in an apple or a turn. The reading goes on, to tell a prompt whether more lines belong to the game
}

func (p *parser) game() (Scenario, error) {
	p.first = p.line
	n, _ := p.count(&p.limits.size)
	k, kLine := p.count(&p.limits.apples)
	if p.first.words == 1 && kLine.size == 2 {
		p.fail("N and K should stand above this apple, but there is only one number")
	}
	apples, splitAt := p.apples(n, k)
	if p.advance() && p.size == 1 && p.letters == 1 { // "L" is a word here, and no turn's letter
		p.skipped.add(&p.line)
		p.size = 0
	}
	if p.advance() && p.words == 2 && p.size == 2 && p.letters == 0 {
		p.fail("more apples than announced: after %v, this line should hold the number of turns L", appleCount(k))
	}
	l, lLine := p.count(&p.limits.turns)
	if l == 0 { // with a word a line and no turn, nothing shows that the apples' numbers were paired rightly
		p.stop(splitAt)
	}
	turns := p.turns(l)
	if err := cmp.Or(p.mistake, p.failure, checkHead(p.first, kLine, lLine, apples)); p.ended {
		return Scenario{}, unfinished{err}
	} else if err != nil {
		return Scenario{}, err
	}
	return New(n, apples, turns), nil
}

// checkHead refuses a game whose first lines could as well be titles, because N, K and L are not written alike.
func checkHead(n, k, l line, apples []Point) error {
	next := k
	if n.number == k.number {
		next = l
	}
	switch {
	case n.words <= 2 && next.size == 1 && !n.writtenLike(&next), n.number != k.number && k.apart && !l.apart:
		return atLine(n.number, "%v could be N, or a title above a game that lacks N: write N as K and L are written", excerpt(n.raw))
	case len(apples) > 0 && apples[0].Col == len(apples)-1 && (k.size == 2 || k.size == 1 && !k.writtenLike(&l)):
		// The first apple's column counts the apples below it, just as K would.
		return atLine(k.number, "%v could be a title, with N and K on the line below: give N and K a line each, with nothing else on it", excerpt(k.raw))
	}
	return nil
}

// apples reads k apples. Either each lies on one line, or each word has a line; then split is
// the error for taking the first such word as L.
func (p *parser) apples(n, k int) (apples []Point, split error) {
	tooFew := func(line int) error {
		return atLine(line, "fewer apples than announced: %v announced, %v found", appleCount(k), len(apples))
	}
	for len(apples) < k && p.failure == nil {
		var cell [2]int
		var lines [2]line
		for i := range cell {
			if i == 1 && p.words == 0 && p.hasWords() {
				p.fail("expected a number, found %v", excerpt(p.note))
			}
			if !p.advance() {
				p.stop(tooFew(p.number))
				return nil, nil
			}
			lines[i], cell[i] = p.line, p.integer()
		}
		isSplit := lines[0].number != lines[1].number
		if isSplit && len(apples) == 0 && lines[0].size+lines[1].size == 2 {
			split = tooFew(lines[0].number)
		}
		apple := Point{cell[0], cell[1]}
		switch {
		case isSplit != (split != nil), p.atLetter():
			p.stop(cmp.Or(split, tooFew(lines[0].number)))
		case p.limits == &problemLimits && slices.Contains(apples, apple):
			p.fail("apple %v is listed twice, and the problem's apples are distinct", apple)
		}
		p.mistake = cmp.Or(p.mistake, p.here((&Parts{Size: n, Start: start}).checkApple(apple)))
		apples = append(apples, apple)
	}
	return apples, split
}

func (p *parser) turns(l int) (turns []Turn) {
	for previous := 0; len(turns) < l && p.failure == nil; previous = turns[len(turns)-1].Second {
		if !p.advance() {
			p.fail("%v announced, %v found", turnCount(l), len(turns))
			break
		}
		t := Turn{Second: p.integer()}
		t.Side = p.side(t.Second)
		p.mistake = cmp.Or(p.mistake, p.here(p.limits.checkTurn(previous, t)))
		turns = append(turns, t)
	}
	return turns
}

// side reads a turn's letter, which may have the next line to itself.
func (p *parser) side(second int) Side {
	switch at := p.number; {
	case p.words == 0 && p.note != "":
		p.fail("a turn is L or D (left or right), not %v", excerpt(p.note))
	case p.advance() && p.atLetter():
		return sides[p.take()[0]]
	default:
		p.stop(atLine(at, "the turn at second %v has no letter: a turn is a second, then L or D", second))
	}
	return 0
}

// count reads N, K or L, and returns it with its line.
func (p *parser) count(b *bounds) (int, line) {
	if !p.advance() {
		p.fail("the input ends before %v", b.what)
		return 0, line{}
	}
	n := p.integer()
	if p.atLetter() {
		p.fail("%v is missing: a turn stands in its place", b.what)
	}
	p.stop(p.here(p.limits.check(b, n)))
	return n, p.line
}

// integer takes the next word as a number. One too large for an int is past every limit, so it may stand as the largest int.
func (p *parser) integer() int {
	word := p.take()
	if !isNumber(word) {
		p.fail("expected a number, found %v", excerpt(word))
	} else if strings.HasPrefix(p.data, ",0") && len(p.peek()) == 3 {
		p.fail("%v could be one number or two: write numbers without thousands separators", excerpt(p.raw))
	}
	n, _ := strconv.Atoi(word)
	return n
}

// advance moves on until the present line has a word left, and reports whether there is one.
// Inside a game it passes over only such text as cannot be mistyped data.
func (p *parser) advance() bool {
	for p.words == 0 && p.failure == nil {
		if p.hasWords() && strings.ContainsFunc(p.note, unicode.IsDigit) && (p.size > 0 || p.lead == "" && p.fenced == p.first.fenced) {
			p.fail("the game is not complete, and %v is neither a whole number nor a turn's letter", excerpt(p.note))
		}
		p.skipped.add(&p.line)
		if !p.nextLine() {
			p.ended = p.failure == nil
			return false
		}
		// Nothing says whether a line that alone is commented out counts. A single dash is a bullet.
		if p.words > 0 && (p.fenced != p.first.fenced || p.lead != p.first.lead && p.lead+p.first.lead != "-") {
			p.fail("only a part of this game is commented out, so it is not clear whether %v belongs to it", excerpt(p.raw))
		}
	}
	return p.failure == nil
}

// stop ends the reading with err, unless it has failed already.
func (p *parser) stop(err error) { p.failure = cmp.Or(p.failure, err) }

// here makes err an error about the present line. After a failure there are no more errors.
func (p *parser) here(err error) error {
	if err == nil || p.failure != nil {
		return nil
	}
	return text.Errorf("line %v: %v", p.number, err)
}

func (p *parser) fail(cause text.Phrase, args ...any) { p.stop(p.here(text.Errorf(cause, args...))) }
