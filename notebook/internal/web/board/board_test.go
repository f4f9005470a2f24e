package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"snakelab/core"
)

func at(row, col int) core.Point { return core.Point{Row: row, Col: col} }

func TestClicks(t *testing.T) {
	s := core.Sample(1)
	lap := core.Route(3, ">v<^>v") // the head is on (1,2) after seconds 1 and 5
	for name, c := range map[string]struct {
		from  core.Scenario
		click request
		want  core.Scenario
	}{
		"adds an apple":          {s, request{Cell: at(1, 2), Apple: true}, s.Apple(1, 2)},
		"removes an apple":       {s, request{Cell: at(3, 4), Apple: true}, s.WithoutApple(3, 4)},
		"adds a turn":            {s, request{Cell: at(2, 4), Turn: true}, s.Turn(4, core.Right)},
		"flips a turn":           {s, request{Cell: at(1, 4), Turn: true}, s.Turn(3, core.Left)},
		"removes a turn":         {s.Turn(3, core.Left), request{Cell: at(1, 4), Turn: true}, s.WithoutTurn(3)},
		"off the route":          {s, request{Cell: at(6, 1), Turn: true}, s},
		"an apple on the start":  {s, request{Cell: at(1, 1), Apple: true}, s},
		"the visit with a turn":  {lap, request{Cell: at(1, 2), Turn: true}, lap.Turn(1, core.Left)},
		"the visit that's named": {lap, request{Cell: at(1, 2), Turn: true, TurnSecond: 5}, lap.Turn(5, core.Left)},
	} {
		c.click.Text = c.from.Input()
		v := show(c.click)
		if got, err := core.Parse(v.Input); err != nil || got.Input() != c.want.Input() || v.Answer != c.want.Run().Seconds {
			t.Errorf("%s: answer %d for\n%s", name, v.Answer, v.Input)
		}
		if unchanged := v.Input == c.click.Text; unchanged != (v.Refusal != "") {
			t.Errorf("%s: unchanged is %t, and the page is told %q", name, unchanged, v.Refusal)
		}
	}
}

func TestApplesKeepTheirOrder(t *testing.T) {
	for _, c := range []struct {
		text string
		cell core.Point
		want string
	}{
		{"6 3 5 3 2 5 3 4 1 3 D", at(1, 2), "6 4 5 3 2 5 3 4 1 2 1 3 D"},
		{"6 3 5 3 2 5 3 4 1 3 D", at(2, 5), "6 2 5 3 3 4 1 3 D"},
		{"Game 6, try 2\n6\n2\n5 3\n2 5\n0\n", at(3, 3), "6 3 5 3 2 5 3 3 0"},
		{"6 3 5 3 2 5 5 3 0", at(5, 3), "6 1 2 5 0"},
	} {
		v := show(request{Text: c.text, Cell: c.cell, Apple: true})
		if got := strings.Join(strings.Fields(v.Input), " "); got != c.want {
			t.Errorf("%q with a click on %v is %q, want %q; %s", c.text, c.cell, got, c.want, v.Error)
		}
	}
}

func TestAPrintedNumber(t *testing.T) {
	const sample = "6 3 3 4 2 5 5 3 3 3 D 15 L 17 D"
	for _, c := range []struct {
		text, printed, suspects string
		parting                 int
		says                    string // in the finding, the remark or the second game's caption
	}{
		{sample, "9", "[]", 0, "That is the right answer."},
		{sample, "nine", "[]", 0, "a whole number"},
		{sample, " 4\n", "[[swap-left-right]]", 4, "Second 4: the snake hits the top wall at (0,4)."},
		{sample, "3", "[[turn-early swap-left-right] [swap-left-right one-short]]", 3, "The two games part in second 3."},
		{sample, "1", "[]", 1, "stops in second 1, though the head enters a free cell, (1,2)."},
		{sample, "77", "[]", 9, "plays on after second 9, in which the snake hits the bottom wall at (7,4)."},
		{"1000000 0 1 999999 D", "1999998", "[]", 0, "too large to tell why"},
	} {
		r := request{Text: c.text, Printed: c.printed}
		v := show(r)
		said := v.Finding + v.Remark
		if r.Chosen, r.Second = v.Chosen, v.Parting; v.Parting != 0 {
			said += look(r).Frames[1].Caption
		}
		if fmt.Sprint(v.Suspects) != c.suspects || v.Parting != c.parting || !strings.Contains(said, c.says) {
			t.Errorf("%q: suspects %v, parting in second %d, and it says %q", c.printed, v.Suspects, v.Parting, said)
		}
	}
}

func TestEachMisreadingIsDrawnWhereItParts(t *testing.T) {
	for sample := 1; sample <= 3; sample++ {
		for _, rule := range core.AllMisreadings() {
			r := request{Text: core.Sample(sample).Input(), Chosen: rule.Names()}
			v := show(r)
			if v.Parting == 0 {
				if v.Answers[rule.String()] != v.Answer {
					t.Errorf("sample %d never parts from %v, which has another answer", sample, rule)
				}
				continue
			}
			for second, wantSame := range map[int]bool{v.Parting - 1: true, v.Parting: false} {
				r.Second = second
				f := look(r).Frames
				same := slices.Equal(f[0].Body, f[1].Body) && fmt.Sprint(f[0].Fatal) == fmt.Sprint(f[1].Fatal)
				if same != wantSame && rule != core.OneShort { // which differs in its answer alone
					t.Errorf("sample %d under %v parts in second %d, but after second %d the frames are %+v", sample, rule, v.Parting, second, f)
				}
			}
		}
	}
}

func TestABadInputGetsTheReadersMessageAndNoClaim(t *testing.T) {
	const text = "6\n1\n7 1\n0\n"
	_, err := core.Parse(text)
	if got := show(request{Text: text, Printed: "6"}); got.Error != err.Error() || got.Finding != "" || got.Games != nil {
		t.Errorf("got %+v, want only %v", got, err)
	}
}
