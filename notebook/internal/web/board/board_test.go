package main

import (
	"fmt"
	"strings"
	"testing"

	"snakelab/core"
)

func TestClicks(t *testing.T) {
	s, at := core.Sample(1), func(row, col int) core.Point { return core.Point{Row: row, Col: col} }
	lap := core.Route(3, ">v<^>v") // the head is on (1,2) after seconds 1 and 5
	for name, c := range map[string]struct {
		from  core.Scenario
		click Request
		want  core.Scenario
	}{
		"adds an apple":          {s, Request{Cell: at(1, 2), Apple: true}, s.Apple(1, 2)},
		"removes an apple":       {s, Request{Cell: at(3, 4), Apple: true}, s.WithoutApple(3, 4)},
		"adds a turn":            {s, Request{Cell: at(2, 4), Turn: true}, s.Turn(4, core.Right)},
		"flips a turn":           {s, Request{Cell: at(1, 4), Turn: true}, s.Turn(3, core.Left)},
		"removes a turn":         {s.Turn(3, core.Left), Request{Cell: at(1, 4), Turn: true}, s.WithoutTurn(3)},
		"off the route":          {s, Request{Cell: at(6, 1), Turn: true}, s},
		"an apple on the start":  {s, Request{Cell: at(1, 1), Apple: true}, s},
		"the visit with a turn":  {lap, Request{Cell: at(1, 2), Turn: true}, lap.Turn(1, core.Left)},
		"the visit that's named": {lap, Request{Cell: at(1, 2), Turn: true, Second: 5}, lap.Turn(5, core.Left)},
	} {
		c.click.Text = c.from.Input()
		v := Show(c.click)
		if v.Input != c.want.Input() || v.Answer != c.want.Run().Seconds {
			t.Errorf("%s: answer %d for\n%s", name, v.Answer, v.Input)
		}
		if unchanged, said := v.Input == c.click.Text, v.OffRoute || len(v.Notices) > 0; unchanged != said {
			t.Errorf("%s: unchanged is %t, and the page is told %q, %t", name, unchanged, v.Notices, v.OffRoute)
		}
	}
}

func TestSuspects(t *testing.T) {
	for printed, want := range map[int]string{9: "[[]]", 4: "[[swap-left-right]]", 3: "[[turn-early swap-left-right] [swap-left-right one-short]]", 77: "[]"} {
		if got := fmt.Sprint(Show(Request{Sample: 1, Printed: &printed}).Suspects); got != want {
			t.Errorf("%d: got %s, want %s", printed, got, want)
		}
	}
}

func TestABadInputGetsTheReadersMessage(t *testing.T) {
	const text = "6\n1\n7 1\n0\n"
	if _, err := core.Parse(text); !strings.Contains(Show(Request{Text: text}).Error, err.Error()) {
		t.Errorf("got %q, want %v", Show(Request{Text: text}).Error, err)
	}
}
