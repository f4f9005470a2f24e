package draw

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"snakelab/core"
	"snakelab/core/lab"
)

// An element is one of a picture's, with its attributes and its own text.
type element struct {
	name, text string
	attr       map[string]string
}

// elements parses a picture, and fails unless it is well-formed XML.
func elements(t *testing.T, p Picture) []element {
	t.Helper()
	var all []element
	open := false
	for d := xml.NewDecoder(strings.NewReader(p.SVG())); ; {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatalf("%v in\n%s", err, p.SVG())
		}
		switch token := token.(type) {
		case xml.StartElement:
			e := element{name: token.Name.Local, attr: map[string]string{}}
			for _, a := range token.Attr {
				e.attr[a.Name.Local] = a.Value
			}
			all, open = append(all, e), true
		case xml.CharData:
			if open {
				all[len(all)-1].text += string(token)
			}
		case xml.EndElement:
			open = false
		}
	}
}

// words returns all that is written on a picture.
func words(t *testing.T, p Picture) string {
	t.Helper()
	var lines []string
	for _, e := range elements(t, p) {
		if e.name == "text" && e.text != "" {
			lines = append(lines, e.text)
		}
	}
	return strings.Join(lines, " ")
}

func everyPicture(s core.Scenario) []Picture {
	pictures := []Picture{
		Start(s), Frame(s.At(3)), Game(s), Filmstrip(s), Timeline(s), Trace(s.Trace()),
		Divergence(lab.Diverge(s.Under(core.Official), s)), Sweep(lab.Misreadings(s)),
	}
	if s.Size() <= wholeBoard {
		pictures = append(pictures, Route(s))
	}
	return pictures
}

// varied goes through two walls, and hits a rock as it comes through a third.
var varied = core.Board(5).StartAt(2, 2, core.West).Wrap().Apple(2, 1).Apple(2, 5).Rock(4, 1).Turn(3, core.Right).Turn(6, core.Right)

func TestPicturesAreSoundAndRepeatable(t *testing.T) {
	rules := append(core.AllMisreadings(), core.Official, core.TailIsFree|core.ApplesStay|core.TurnLate)
	games := []core.Scenario{core.Board(1), core.Board(2).Turn(1, core.Left).Under(core.TurnEarly), core.Board(5000).Apple(9, 9)}
	for seed := range 3 * len(rules) {
		games = append(games, lab.Random(seed).Under(rules[seed%len(rules)]))
	}
	for seed, rule := range rules {
		games = append(games, lab.Random(seed).Wrap().Under(rule), core.Board(1+seed%3).Wrap().Turn(seed+1, core.Left).Under(rule))
	}
	games = append(games, varied, core.Board(500).StartAt(1, 400, core.North).Rock(9, 9).Wrap())
	for _, s := range games {
		again := everyPicture(s)
		for i, p := range everyPicture(s) {
			if p.Err() != nil || p.String() == "" || p.Summary() == "" || p.SVG() != again[i].SVG() || p.String() != again[i].String() {
				t.Fatalf("picture %d is missing or changes (error %v) for\n%v", i, p.Err(), s)
			}
			for _, e := range elements(t, p) {
				if err := e.check(p.SVG()); err != nil {
					t.Fatalf("picture %d: %v, for\n%v", i, err, s)
				}
			}
		}
	}
}

// check looks for what a browser would pass over in silence.
func (e element) check(svg string) error {
	for name, value := range e.attr {
		if name == "id" && strings.Count(svg, `id="`+value+`"`) > 1 ||
			strings.Contains(value, "NaN") || strings.Contains(value, "Inf") || strings.Contains(value, "%!") {
			return fmt.Errorf("%s has %s=%q", e.name, name, value)
		}
	}
	for class := range strings.FieldsSeq(e.attr["class"]) {
		if class != "cells" && !strings.Contains(svg, "."+class+"{") {
			return fmt.Errorf("class %q has no style", class)
		}
	}
	if !strings.HasPrefix(e.name, "animate") {
		return nil
	}
	var times []float64
	for text := range strings.SplitSeq(e.attr["keyTimes"], ";") {
		time, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return err
		}
		times = append(times, time)
	}
	end := times[len(times)-1]
	if !slices.IsSorted(times) || times[0] != 0 || end > 1 || e.attr["calcMode"] == "linear" && end != 1 ||
		len(times) != strings.Count(e.attr["values"], ";")+1 {
		return fmt.Errorf("invalid animation %v", e.attr)
	}
	return nil
}

func TestPicturesSayWhatHappens(t *testing.T) {
	s := core.Sample(1)
	far := core.Board(1_000_000).Turn(5000, core.Right)
	turnAt := func(x int) core.Scenario { return core.Board(50).Turn(x, core.Right) }
	endless := core.Board(3).Wrap()
	for want, p := range map[string]Picture{
		"5 × 5 board with 2 apples and 1 rock Turns: 3\u00a0D, 6\u00a0D. The walls wrap round.": Start(varied),
		"Second 8: hits the rock at (4,1) The answer is 8.":                                     Game(varied),
		"goes round for ever There is no answer.":                                               Game(endless),
		"Second 1099511627776 Length 1, heading right. Goes round for ever.":                    Filmstrip(endless, 0, 1<<40),
		"B: no answer":                   Divergence(lab.Diverge(core.Board(3), endless)),
		"official ∞ goes round for ever": Sweep(lab.Misreadings(endless)),
		"40 games; 40 endless.":          Sweep(lab.Sweep(2, 41, func(n int) core.Scenario { return core.Board(n).Wrap() })),
		"9초: (7,4)에서 아래쪽 벽에 부딪힘 답은 9.":                                                      Korean.Game(s),
		"길이 2, 방향 아래쪽. 다음 회전: 15초에 왼쪽.":                                                     Korean.Frame(s.At(5)),
		"Turns: 3\u00a0D, 15\u00a0L, 17\u00a0D.":                                            Start(s),
		"Second 5 Length 2, heading down. Next turn: left, second 15.":                      Frame(s.At(5)),
		"Hits its own body at (1,8). Length 6. The answer is 13.":                           Frame(core.Sample(3).At(99)),
		"Second 9: hits the bottom wall at (7,4) The answer is 8, under":                    Game(s.Under(core.OneShort)),
		"Second 3: turns right Second 4 Second 5: eats an apple":                            Game(s),
		"Is stopped after its last turn at (1,2).":                                          Frame(turnAt(1).Under(core.StopAtLastTurn).At(2)),
		"Rows 94 to 109 and columns 4993 to 5008 of 1000000.":                               Frame(far.At(5101)),
		"Played under turn-late":                                                            Filmstrip(s.Under(core.TurnLate), 3, 4),
		"Second 7 Length 1":                                                                 Filmstrip(far, 0, 7),
		"1 turn and 1 apple":                                                                Timeline(s),
		"first differ in second 3 A: answer 9":                                              Divergence(lab.Diverge(s, s.Under(core.TurnEarly))),
		"in second 9, in their answers":                                                     Divergence(lab.Diverge(s, s.Under(core.OneShort))),
		"never differ":                                                                      Divergence(lab.Diverge(s, s)),
		"turn-late 10 hits the bottom wall at (7,5), length 2":                              Sweep(lab.Misreadings(s)),
		"0 invalid scenario: a turn at second 0":                                            Sweep(lab.Sweep(0, 3, turnAt)),
		"61 games, of which 1 cannot be played. The largest answer is 99, first at x = 49.": Sweep(lab.Sweep(0, 60, turnAt)),
		"41 games. The largest answer is 50":                                                Sweep(lab.Sweep(math.MaxInt-40, math.MaxInt, func(int) core.Scenario { return turnAt(99) })),
	} {
		if got := words(t, p); !strings.Contains(got, want) {
			t.Errorf("the picture says %q, want %q in it", got, want)
		}
	}
}

func TestWhatCannotBeDrawnSaysWhy(t *testing.T) {
	bad, endless := core.Board(6).Apple(9, 9), core.Board(1_000_000).Turn(999_999, core.Right)
	var stairs []core.Turn
	for i := range mostEvents {
		stairs = append(stairs, core.Turn{Second: i + 1, Side: core.Right - core.Side(i%2)})
	}
	for want, pictures := range map[string][]Picture{
		"apple (9,9) is outside":    {Start(bad), Game(bad), Filmstrip(bad), Filmstrip(bad, 1), Timeline(bad), Route(bad)},
		"more than 1000000 seconds": {Game(endless), Filmstrip(endless, 1<<40), Timeline(endless)},
		"lasts 100001 seconds":      {Game(core.Board(mostSeconds + 1))},
		"has 2001 events":           {Game(core.New(mostEvents, nil, stairs))},
		"no second -1":              {Filmstrip(core.Sample(1), 2, -1)},
		"at most 48 frames":         {Filmstrip(core.Sample(1), make([]int, 49)...)},
		"has no snake":              {Frame(core.Frame{}), Divergence(lab.Divergence{})},
		"in pieces":                 {Frame(core.Frame{N: 3, Body: []core.Point{{Row: 1, Col: 1}, {Row: 3, Col: 3}}})},
		"no events":                 {Trace(nil)},
		"out of order":              {Trace(core.Trace{{Second: 2}, {Second: 1}})},
		"up to 100 x 100":           {Route(core.Board(101))},
		"no labels":                 {Tally(lab.Counts{})},
		"up to 200 x 200":           {Heat(lab.HeatMap{Values: make([][]int, 201)})},
		"do not fit":                {Heat(lab.HeatMap{Values: [][]int{{1}, {2}}, Frame: core.Board(2).At(0)})},
		"has 2003 events":           {Game(core.Board(2).Wrap().Turn(3998, core.Left))},
		"finite numbers":            {Charts("", nil, Chart{Measurements: []Measurement{{Value: math.NaN()}}}), Charts("", nil, Chart{Measurements: []Measurement{{X: 1, Value: 1, High: math.Inf(1)}}})},
		"no rows":                   {Sweep(lab.Table{})},
	} {
		for i, p := range pictures {
			if !strings.Contains(fmt.Sprint(p.Err()), want) || !strings.Contains(p.String(), want) ||
				!strings.Contains(words(t, p), want) || strings.Contains(p.SVG(), "floor") {
				t.Errorf("picture %d is %q, want only an error with %q", i, p, want)
			}
		}
	}
	if page, err := HTML(bad); err == nil || page != "" {
		t.Errorf("HTML of an invalid scenario: error %v, and %d bytes", err, len(page))
	}
}

func TestLabelsStayText(t *testing.T) {
	table := lab.Misreadings(core.Sample(1))
	table.Title, table.Rows[0].Label, table.Rows[2].Label = "</text><b>", "뱀 & %d <i>\x00\xff", "]]>"
	p := Sweep(table)
	if got := words(t, p); !strings.HasPrefix(got, "</text><b> seconds end 뱀 & %d <i> \ufffd 9") {
		t.Errorf("the picture says %q", got)
	}
}

func TestLongGamesStaySmall(t *testing.T) {
	for _, shape := range lab.Shapes() {
		s := lab.Generate(shape, 100, 1)
		page, err := HTML(s)
		if size := len(Game(s).SVG()); err != nil || size > 100_000 || len(page) > 200_000 {
			t.Errorf("%v: the animation has %d bytes and the page %d; error %v", shape, size, len(page), err)
		}
	}
}

func TestRouteKeepsEveryAppleAndMarksTheTurnsMade(t *testing.T) {
	s := core.Sample(1)
	p := Route(s)
	drawn := map[string]string{}
	for _, e := range elements(t, p) {
		if err := e.check(p.SVG()); err != nil {
			t.Error(err)
		}
		drawn[e.attr["class"]] += e.attr["d"] + e.text
	}
	if drawn["fill-ink stroke-paper"] != "D" || strings.Count(drawn["fill-apple"], "M") != 3 ||
		!strings.HasPrefix(drawn["stroke-body"], "M0 0L3 0L3 5M") || !strings.Contains(drawn["stroke-paper"], "l.76.76") {
		t.Errorf("the picture has %q", drawn)
	}
	size := func(p Picture) string { return elements(t, p)[0].attr["viewBox"] }
	if other := Route(core.Board(6).Wrap()); size(other) != size(p) {
		t.Errorf("one board takes %s and %s", size(p), size(other))
	}
}

func BenchmarkLongGame(b *testing.B) {
	s := lab.Generate(lab.Laps, 100, 1)
	for name, draw := range map[string]func(){"Route": func() { Route(s) }, "Game": func() { Game(s) }, "HTML": func() { _, _ = HTML(s) }} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				draw()
			}
		})
	}
}

func TestDivergenceOfALongSnakeIsACloseUp(t *testing.T) {
	s := lab.Generate(lab.Stairs, 100, 1)
	got := words(t, Divergence(lab.Diverge(s, s.Under(core.TurnEarly))))
	if want := "Rows 1 to 16 and columns 85 to 100 of 100."; strings.Count(got, want) != 2 {
		t.Errorf("the picture says %q, want %q in both halves", got, want)
	}
}

func TestDifferencesAreTheCellsThatChange(t *testing.T) {
	s := core.Sample(3)
	for rule, want := range map[core.Rules]string{
		core.TurnEarly:  "[(1,9) (2,8)]",
		core.TailIsFree: "[(1,8) (2,8)]",
		core.OneShort:   "[]",
	} {
		d := lab.Diverge(s, s.Under(rule))
		if got := fmt.Sprint(differences(d.A, d.B)); got != want {
			t.Errorf("%v: marked %s, want %s in\n%v", rule, got, want, d)
		}
	}
}

func TestWindowsHoldTheirFocusAndStayOnTheBoard(t *testing.T) {
	for _, n := range []int{1, 5, 17, 101} {
		for row := 1; row <= n; row++ {
			focus, other := core.Point{Row: row, Col: n + 1 - row}, core.Point{Row: 1, Col: n}
			w := around(core.Frame{N: n, Body: []core.Point{focus}}, 16, 40, []core.Point{other})
			if !w.holds(focus, 0) || row <= 36 && !w.holds(other, 0) || min(w.top, w.left) < 1 || max(w.top, w.left)+w.side-1 > n {
				t.Errorf("the window around %v is %+v", focus, w)
			}
		}
	}
}

func TestTurnSignStandsWhereTheSnakeTurns(t *testing.T) {
	for _, rule := range append(core.AllMisreadings(), core.Official) {
		s := core.Sample(2).Under(rule)
		trace := s.Trace()
		for second := range trace[len(trace)-1].Second {
			next := slices.IndexFunc(trace, func(e core.Event) bool { return e.Kind == core.Turned && e.Second > second })
			if got, ok := nextTurnCell(s.At(second)); next >= 0 && (!ok || got != trace[next].Cell) {
				t.Errorf("%v, second %d: the sign is on %v, want %v", rule, second, got, trace[next].Cell)
			}
		}
	}
}
