package judge

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"snakelab/core"
)

// A solution is a learner's program, in one of the two classic styles, that runs
// in this process. It is right unless it is given misreadings or a mutation.
// It shares nothing with the stepper, and takes its input as text.
type solution struct {
	byLegs bool
	rules  core.Rules
	mutation
}

func (s solution) String() string {
	return fmt.Sprintf("legs=%t %v %s %s", s.byLegs, s.rules, s.site, s.name)
}

func (s *solution) reads(r core.Rules) bool { return s.rules&r != 0 }

func (s solution) Run(_ context.Context, input string, _ time.Duration) (result Result, _ error) {
	defer func() {
		if cause := recover(); cause != nil {
			result = Result{End: Failed, Stderr: fmt.Sprint(cause)}
		}
	}()
	g := s.read(strings.Fields(input))
	play := g.secondBySecond
	if s.byLegs {
		play = g.legByLeg
	}
	answer := s.at("answer", play())
	if s.reads(core.OneShort) {
		answer--
	}
	return Result{Stdout: fmt.Sprintln(answer)}, nil
}

type cell struct{ row, col int }

type turn struct{ second, quarters int }

type playing struct {
	solution
	n, second, heading     int
	eaten, ateAt, turnedAt int
	net, lefts             int // the heading, counted without a remainder
	lastLeg                bool
	left                   cell // by the tail
	apples                 []cell
	turns                  []turn
	head                   cell
	body                   []cell // from tail to head
	marked                 marks
}

// marks is a set of cells. Those near the board are in an array, for speed.
type marks struct {
	near [104][104]bool
	far  map[cell]*bool
}

func (m *marks) at(p cell) *bool {
	if min(p.row, p.col) >= 0 && max(p.row, p.col) < len(m.near) {
		return &m.near[p.row][p.col]
	}
	if m.far[p] == nil {
		m.far[p] = new(bool)
	}
	return m.far[p]
}

func (s *solution) read(words []string) *playing {
	number := func(site string) int {
		n, _ := strconv.Atoi(words[0])
		words = words[1:]
		return s.at(site, n)
	}
	g := &playing{solution: *s, n: number("N"), heading: s.at("first heading", 0), head: cell{1, 1}, body: []cell{{1, 1}}}
	g.marked.far = map[cell]*bool{}
	*g.marked.at(s.key("body key", g.head)) = !s.reads(core.StartUnmarked)
	for range number("") {
		p := cell{number("apple row"), number("apple column")}
		if s.reads(core.SwapRowCol) {
			p = cell{p.col, p.row}
		}
		if s.reads(core.ZeroBased) {
			p = cell{p.row + 1, p.col + 1}
		}
		g.apples = append(g.apples, s.key("apple key", p))
	}
	last := 0
	for range number("") {
		t := turn{number("X") + last, 1}
		if (words[0] == "L") != s.reads(core.SwapLeftRight) {
			t.quarters = -1
		}
		if s.reads(core.TurnGaps) {
			last = t.second
		}
		words, g.turns = words[1:], append(g.turns, t)
	}
	g.apples, g.turns = keep(s, "apples", g.apples), keep(s, "turns", g.turns)
	return g
}

// listed is the second after whose move the program makes a turn.
func (g *playing) listed(t turn) int {
	switch {
	case g.reads(core.TurnEarly):
		return t.second - 1
	case g.reads(core.TurnLate):
		return t.second + 1
	}
	return t.second
}

// secondBySecond is one loop over the seconds, with a table of turns and a grid.
func (g *playing) secondBySecond() int {
	table := map[int]int{}
	for _, t := range g.turns {
		table[g.listed(t)] = t.quarters
	}
	for {
		if quarters := table[g.at("second looked up", g.second)]; quarters != 0 {
			g.turn(quarters)
		}
		if !g.move() {
			return g.second
		}
	}
}

// legByLeg is a loop over the turns with a last leg after it, and searches the body's list.
func (g *playing) legByLeg() int {
	for _, t := range g.turns {
		leg := g.at("leg", g.listed(t)-g.second)
		if leg == 1 && g.has("a leg of one second is skipped") {
			continue
		}
		for range leg {
			if !g.move() {
				if !g.has("death leaves only the inner loop") {
					return g.second
				}
				break
			}
		}
		g.turn(t.quarters)
	}
	g.lastLeg = true
	for range g.at("last leg", 100) {
		if !g.move() || g.has("the last leg ends at second 100") && g.second >= 100 {
			break
		}
	}
	return g.second
}

func (g *playing) turn(quarters int) {
	ate := g.ateAt == g.second && g.second > 0
	switch {
	case g.has("no turn on an apple") && ate,
		g.has("no turn just after an apple") && g.ateAt == g.second-1 && g.ateAt > 0,
		g.has("no turn just after a turn") && g.turnedAt == g.second-1 && g.turnedAt > 0,
		g.has("no turn in second 1") && g.second == 1,
		g.has("no turn at the start cell") && g.head == cell{1, 1},
		g.has("no turn towards a wall") && g.outside(ahead(g.head, (g.heading+quarters+4)%4)):
		return
	case g.has("the last turn is made twice") && g.second == g.turns[len(g.turns)-1].second:
		quarters *= 2
	}
	g.turnedAt = g.second
	g.net = g.at("net turns", g.net+quarters)
	g.lefts = g.at("left turns as +3", g.lefts+(quarters+4)%4)
	g.heading = g.at("turn table", g.heading*8+(g.heading+quarters+4)%4) % 8
	switch {
	case g.has("net turns"):
		g.heading = (g.net%4 + 4) % 4
	case g.has("left turns as +3"):
		g.heading = g.lefts % 4
	case g.has("the remainder goes below zero"):
		g.heading = g.net % 4
	case g.has("the remainder's sign is dropped"):
		g.heading = max(g.net, -g.net) % 4
	case g.has("40 is added before the remainder"):
		g.heading = (g.net + 40) % 4
	}
}

func ahead(p cell, heading int) cell {
	return cell{p.row + [...]int{0, 1, 0, -1}[heading], p.col + [...]int{1, 0, -1, 0}[heading]}
}

func (g *playing) outside(p cell) bool {
	return p.row < g.at("top wall", 1) || p.col < g.at("left wall", 1) ||
		p.row > g.at("bottom wall", g.n) || p.col > g.at("right wall", g.n)
}

// move plays one second, and reports whether the snake lives.
func (g *playing) move() bool {
	g.second++
	if g.at("second", g.second) != g.second || g.second > 25_000 {
		panic("out of time")
	}
	if g.second >= g.lastSecond() {
		return false
	}
	p := ahead(g.head, g.heading)
	p = cell{g.at("head row", p.row), g.at("head column", p.col)}
	if g.outside(p) || g.bites(p) || g.reads(core.StopAtLastTurn) && g.second > g.turns[len(g.turns)-1].second {
		return false
	}
	g.head, g.body = p, append(g.body, p)
	ate := g.eats(p)
	if !ate || g.at("length", len(g.body)) != len(g.body) {
		g.moveTail()
	}
	*g.marked.at(g.key("body key", p)) = !ate || !g.has("an apple's cell is not marked")
	return true
}

// lastSecond is where the main loop ends, whether or not the snake lives.
func (g *playing) lastSecond() int {
	switch g.site {
	case "last second":
		return g.op(0)
	case "last second, or the last turn":
		return max(g.op(0), g.turns[len(g.turns)-1].second)
	case "last second, beside N²":
		return g.n*g.n + g.op(0)
	}
	return math.MaxInt
}

func (g *playing) bites(p cell) bool {
	if g.reads(core.TailIsFree) && p == g.body[0] {
		return false
	}
	index := slices.Index(g.body, p)
	switch {
	case index < 0 && !*g.marked.at(g.key("body key", p)) && p != g.left:
		return false
	case g.has("no bite"),
		g.has("no bite in the last leg") && g.lastLeg,
		g.has("no bite just after a turn") && g.turnedAt == g.second-1,
		g.has("no bite but just after a turn") && g.turnedAt != g.second-1,
		g.has("no bite just after an apple") && g.ateAt == g.second-1,
		g.has("no bite on the border") && (min(p.row, p.col) == 1 || max(p.row, p.col) == g.n),
		g.has("no bite in the last row") && p.row == g.n,
		g.has("no bite in the last column") && p.col == g.n,
		g.has("no bite at the start cell") && p == cell{1, 1},
		g.at("heading of a bite", g.heading) != g.heading,
		g.at("second of a bite", g.second) != g.second,
		g.at("length at a bite", len(g.body)) != len(g.body),
		index >= 0 && g.at("turns since the bitten cell", g.bends(index)) != g.bends(index),
		index >= 0 && g.at("cells from the tail", index) != index,
		index >= 0 && g.at("cells from the head", len(g.body)-index) != len(g.body)-index:
		return false
	case g.has("the tail leaves a second late") && p == g.left:
		return true
	case g.byLegs && !g.has("body key"):
		return index >= 0 && (!g.reads(core.StartUnmarked) || len(g.body) < g.second || p != cell{1, 1})
	}
	return *g.marked.at(g.key("body key", p))
}

// bends counts the turns that the head has made since it was at a cell of the body.
func (g *playing) bends(index int) (count int) {
	entered := g.second - len(g.body) + index
	for _, t := range g.turns {
		if entered < t.second && t.second < g.second {
			count++
		}
	}
	return count
}

func (g *playing) eats(p cell) bool {
	i := slices.Index(g.apples, g.key("apple key", p))
	switch {
	case i < 0,
		g.has("apples are eaten in the order listed") && i > 0,
		g.has("only the first 99 apples left are searched") && i >= 99,
		g.has("no apple in second 1") && g.second == 1,
		g.has("no apple just after an apple") && g.ateAt == g.second-1 && g.ateAt > 0,
		g.has("no apple just after a turn") && g.turnedAt == g.second-1 && g.turnedAt > 0,
		g.has("no apple in the last leg") && g.lastLeg,
		g.has("no apple in the far corner") && p == cell{g.n, g.n},
		g.has("no apple in the last row") && p.row == g.n,
		g.has("no apple in the last column") && p.col == g.n,
		g.at("second of an apple", g.second) != g.second:
		return false
	case g.has("the apples are searched as if sorted"):
		if _, found := slices.BinarySearchFunc(g.apples, p, byRowThenColumn); !found {
			return false
		}
	}
	g.ateAt = g.second
	g.eaten++
	switch {
	case g.reads(core.ApplesStay),
		g.has("apples in the last row stay") && p.row == 100,
		g.has("the first apple stays") && g.eaten == 1,
		g.has("the last apple stays") && len(g.apples) == 1:
	case g.has("the first listed apple goes instead"):
		g.apples = g.apples[1:]
	case g.has("the next listed apple goes too"):
		g.apples = slices.Delete(g.apples, i, min(i+2, len(g.apples)))
	default:
		g.apples = slices.Delete(g.apples, i, i+1)
	}
	return true
}

func byRowThenColumn(a, b cell) int { return (a.row-b.row)*1000 + a.col - b.col }

func (g *playing) moveTail() {
	if g.has("the tail takes any neighbour, first") {
		first := g.op(0)
		for i := range 4 {
			if j := slices.Index(g.body, ahead(g.body[0], (first+i)%4)); j > 0 {
				g.body[1], g.body[j] = g.body[j], g.body[1]
				break
			}
		}
	}
	if g.has("the neck goes instead of the tail") {
		g.body[0], g.body[len(g.body)-2] = g.body[len(g.body)-2], g.body[0]
	}
	g.left, g.body = g.body[0], g.body[1:]
	if !g.has("the start stays marked") || g.left != (cell{1, 1}) {
		*g.marked.at(g.key("body key", g.left)) = false
	}
}
