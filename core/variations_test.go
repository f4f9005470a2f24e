package core_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"snakelab/core"
)

// naive plays a game from the descriptions of the rules, with nothing but lists. It returns the body
// after each second survived, and takes a snake that is alive after the given seconds for endless.
func naive(g core.Parts, seconds int) (bodies [][]core.Point, end core.Outcome) {
	has := func(r core.Rules) bool { return g.Rules&r != 0 }
	apples, turnAfter, listed := slices.Clone(g.Apples), map[int]core.Side{}, 0
	for i, p := range apples {
		if has(core.SwapRowCol) {
			p.Row, p.Col = p.Col, p.Row
		}
		if has(core.ZeroBased) {
			p.Row, p.Col = p.Row+1, p.Col+1
		}
		apples[i] = p
	}
	for _, t := range g.Turns {
		if !has(core.TurnGaps) {
			listed = 0
		}
		listed += t.Second
		turnAfter[listed+map[core.Rules]int{core.TurnEarly: -1, core.TurnLate: 1}[g.Rules&(core.TurnEarly|core.TurnLate)]] = t.Side
	}
	down, right := []int{0, 1, 0, -1}[g.Heading], []int{1, 0, -1, 0}[g.Heading]
	body, tailMoved := []core.Point{g.Start}, false
	for second := 1; second <= seconds; second++ {
		bodies = append(bodies, body)
		if side, ok := turnAfter[second-1]; ok {
			if down, right = right, -down; (side == core.Left) != has(core.SwapLeftRight) {
				down, right = -down, -right
			}
		}
		from := body[len(body)-1]
		to, cause := core.Point{Row: from.Row + down, Col: from.Col + right}, core.Cause(0)
		cross := func(i *int, wall, otherSide int, hit core.Cause) {
			if *i == wall && g.Wrap {
				*i = otherSide
			} else if *i == wall {
				cause = hit
			}
		}
		cross(&to.Row, 0, g.Size, core.TopWall)
		cross(&to.Row, g.Size+1, 1, core.BottomWall)
		cross(&to.Col, 0, g.Size, core.LeftWall)
		cross(&to.Col, g.Size+1, 1, core.RightWall)
		solid := body
		if has(core.TailIsFree) || has(core.StartUnmarked) && !tailMoved {
			solid = body[1:]
		}
		switch {
		case cause != 0:
		case slices.Contains(g.Rocks, to):
			cause = core.HitRock
		case slices.Contains(solid, to):
			cause = core.Body
		case has(core.StopAtLastTurn) && listed > 0 && second > listed:
			cause, to = core.OutOfTurns, from
		}
		if cause != 0 {
			if has(core.OneShort) {
				second--
			}
			return bodies, core.Outcome{Seconds: second, Cause: cause, Cell: to, Length: len(body)}
		}
		body = append(slices.Clone(body), to)
		if i := slices.Index(apples, to); i < 0 {
			body, tailMoved = body[1:], true
		} else if !has(core.ApplesStay) {
			apples = slices.Delete(apples, i, i+1)
		}
	}
	return bodies, core.Outcome{Seconds: -1, Cause: core.Endless, Length: len(body)}
}

// varied returns a game with any mixture of variations and misreadings. One in 20 is on a
// board large enough for tiles, and is played across its corner.
func varied(rng *rand.Rand) core.Scenario {
	n, near, shift := 1+rng.IntN(6), 6, 0
	if rng.IntN(20) == 0 {
		n, near, shift = 128+rng.IntN(9), 12, 120
	}
	cell := func() (row, col int) { return 1 + (shift+rng.IntN(near))%n, 1 + (shift+rng.IntN(near))%n }
	s := core.Board(n)
	try := func(changed core.Scenario) {
		if changed.Err() == nil {
			s = changed
		}
	}
	if row, col := cell(); rng.IntN(3) > 0 {
		s = s.StartAt(row, col, core.Heading(rng.IntN(4)))
	}
	if rng.IntN(3) > 0 {
		s = s.Wrap()
	}
	for range rng.IntN(3) {
		try(s.Rock(cell()))
	}
	for range rng.IntN(near * near / 2) {
		try(s.Apple(cell()))
	}
	for range rng.IntN(10) {
		s = s.Turn(1+rng.IntN(14), core.Side(1+rng.IntN(2)))
	}
	try(s.Under(core.Rules(rng.Uint32()&rng.Uint32()) % (2 * core.OneShort)))
	return s
}

func TestVariationsAgainstANaiveSimulator(t *testing.T) {
	rng, causes := rand.New(rand.NewPCG(1, 13)), map[core.Cause]int{}
	for range 6000 {
		s := varied(rng)
		horizon := 120 + 3*s.Size()
		if s.Rules()&core.ApplesStay != 0 { // it may gain just one cell a lap
			horizon += s.Size() * s.Size()
		}
		bodies, want := naive(s.Parts(), horizon)
		causes[want.Cause]++
		if got := s.Run(); got != want {
			t.Fatalf("%#v, want %#v\n%v", got, want, s)
		}
		steps, _ := s.Steps()
		for _, second := range []int{0, rng.IntN(len(bodies)), len(bodies) - 1} {
			if f := s.At(second); f.Over || f.Second != second || !slices.Equal(f.Body, bodies[second]) || second < len(steps) && steps[second].Head != f.Head() {
				t.Fatalf("%v\nwant the body %v\n%v", f, bodies[second], s)
			}
		}
		last, trace := s.At(math.MaxInt), s.Trace()
		if last.Outcome != want || last.Over == (want.Cause == core.Endless) || trace[len(trace)-1].Cause != want.Cause {
			t.Fatalf("%v\n%v\nwant %v", last, trace, want)
		}
	}
	for cause := core.RightWall; cause <= core.Endless; cause++ {
		if causes[cause] < 50 {
			t.Errorf("only %d games end by %v", causes[cause], cause)
		}
	}
}

func TestEveryChangeKeepsTheVariations(t *testing.T) {
	vary := func(s core.Scenario) core.Scenario {
		return s.StartAt(3, 3, core.South).Rock(2, 4).Wrap().Under(core.TurnLate)
	}
	change := func(s core.Scenario) core.Scenario {
		return s.Apple(6, 6).WithoutApple(5, 3).Turn(5, core.Left).MoveTurn(15, 20).WithoutTurn(17).Resize(7)
	}
	first, last := change(vary(core.Sample(1))), vary(change(core.Sample(1)))
	if !reflect.DeepEqual(first.Parts(), last.Parts()) || len(first.Variations()) != 3 {
		t.Errorf("%v\nwant %v", first, last)
	}
	first.Parts().Rocks[0].Row, first.At(0).Rocks[0].Col = 1, 1
	if !reflect.DeepEqual(first.Parts(), last.Parts()) {
		t.Errorf("a copy of the rocks is no copy: %v", first)
	}
	if back := core.Sample(1).StartAt(2, 2, core.West).StartAt(1, 1, core.East); back.Input() != core.Sample(1).Input() {
		t.Errorf("the usual start is a variation: %v", back)
	}
}

func TestInputHasNoPlaceForAVariation(t *testing.T) {
	s := core.Sample(1)
	for want, s := range map[string]core.Scenario{"heading down": s.StartAt(1, 1, core.South), "1 rock": s.Rock(6, 6), "walls that wrap": s.Wrap()} {
		for _, err := range []error{panicOf(func() { s.Input() }), s.StrictErr()} {
			if !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%v, want %s", err, want)
			}
		}
	}
}

func TestJSONGivesTheSameScenarioBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 13))
	for range 300 {
		s, back := varied(rng), core.Sample(2).Rock(9, 9)
		text, err := json.Marshal(s)
		if err := errors.Join(err, json.Unmarshal(text, &back)); err != nil || fmt.Sprint(back.Parts()) != fmt.Sprint(s.Parts()) {
			t.Fatalf("%s: %v\n%v", text, err, back)
		}
	}
}

func TestJSONRefusals(t *testing.T) {
	for text, want := range map[string]string{
		`{}`: "size N is 0",
		`[]`: "cannot unmarshal array",
		`{"size":3,"apples":[{"row":4,"col":1}]}`:       "outside",
		`{"size":3,"start":{}}`:                         "the start (0,0) is outside",
		`{"size":3,"heading":"south"}`:                  "[right down left up]",
		`{"size":3,"turns":[{"second":1}]}`:             `no side is named ""`,
		`{"size":3,"rules":["turn-soon"]}`:              "no rule is named",
		`{"size":3,"rock":[{"row":2,"col":2}]}`:         `unknown field "rock"`,
		`{"size":3,"turns":[{"second":1.5,"side":""}]}`: "cannot unmarshal number",
	} {
		s := core.Sample(1)
		if err := json.Unmarshal([]byte(text), &s); !strings.Contains(fmt.Sprint(err), want) || s.Input() != core.Sample(1).Input() {
			t.Errorf("%s: %v, want %s; and left %v", text, err, want, s)
		}
	}
}
