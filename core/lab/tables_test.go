package lab_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"snakelab/core"
	"snakelab/core/lab"
)

func TestTabulate(t *testing.T) {
	type result struct {
		name string
		Best *int `table:"가장 긴"`
		Err  error
	}
	for i, c := range []struct {
		data any
		want string
	}{
		{[]*result{{name: "뱀", Best: new(42)}, nil, {"a\tb\x1b[2J\n\u202e", nil, errors.New("no")}}, `
name                 가장 긴  Err
뱀                   42

a\tb\x1b[2J\n\u202e           no`},
		{[]result{}, "\nname  가장 긴  Err"},
		{map[int]time.Duration{10: time.Second, 9: 0}, "\nkey  value\n9    0s\n10   1s"},
		{map[core.Point][]bool{{Row: 10, Col: 1}: {true}, {Row: 2, Col: 1}: {false, true}}, "\nkey     0      1\n(2,1)   false  true\n(10,1)  true"},
		{map[string]map[any]int{"a": {1: 1, "1": 2}, "b": {nil: 3}}, "\nkey  1  1\na    1  2\nb          3"},
		{[]core.Scenario{core.Board(2)}, "\nvalue\n2 x 2 board, 0 apples, 0 turns"},
		{core.Board(2).Run(), "\nSeconds  Cause       Cell   Length\n2        right wall  (1,3)  1"},
		{core.Board(2).Trace(), "\nSecond  Kind  Cell   Length  Heading  Side  Cause\n2       end   (1,3)  1       right    none  right wall"},
		{lab.Tally(1, 2, func(int) string { return "x" }), "\nLabel  Count  First\nx      2      1"},
	} {
		if got := "\n" + lab.Tabulate(c.data).String(); got != c.want {
			t.Errorf("case %d:%s\nwant%s", i, got, c.want)
		}
	}
}

func TestLabelsStayText(t *testing.T) {
	const label = "a\x1b]0;x\a\r\u009b"
	row := lab.Row{Label: label}
	for _, v := range []fmt.Stringer{row, lab.Table{Title: label, Rows: []lab.Row{row}}, lab.Tally(1, 1, func(int) string { return label })} {
		if text := v.String(); strings.ContainsAny(text, "\x1b\a\r\u009b") || !strings.Contains(text, `a\x1b]0;x\a\r\u009b`) {
			t.Errorf("%q", text)
		}
	}
}

func TestHeatOfALargeBoardListsItsValues(t *testing.T) {
	s := core.Board(100)
	got := lab.Heat(s, func(row, col int) int { return s.Apple(row, col).Run().Length }).String()
	const want = `value  cells  where
1      9900   (2,1) (2,2) (2,3) (2,4) (2,5) ...
2      99     (1,2) (1,3) (1,4) (1,5) (1,6) ...
-      1      (1,1)`
	if got != want {
		t.Errorf("%s\nwant\n%s", got, want)
	}
}

func TestATableWithAnInvalidRowGoesThroughJSON(t *testing.T) {
	text, err := json.Marshal(lab.Sweep(0, 1, core.Board))
	var back struct {
		Rows []struct{ Scenario core.Scenario }
	}
	if err := errors.Join(err, json.Unmarshal(text, &back)); err != nil || back.Rows[0].Scenario.Err() == nil || back.Rows[1].Scenario.Size() != 1 {
		t.Errorf("%s: %v", text, err)
	}
}
