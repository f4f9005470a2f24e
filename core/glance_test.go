package core_test

import (
	"strings"
	"testing"

	"snakelab/core"
	"snakelab/core/lab"
)

func TestGlance(t *testing.T) {
	for text, want := range map[string]core.Glance{
		" \n":                   {OnlyData: true},
		"6":                     {Words: 1, OnlyData: true, Unfinished: true},
		"# 6\r\n// 0":           {Words: 2, OnlyData: true, Unfinished: true},
		"６\u200b\n1\n9,\u00a09": {Words: 4, OnlyData: true, Unfinished: true},
		"6\n1\n9 9\n0":          {Words: 5, OnlyData: true},
		"6 0 1 4 U":             {Words: 5, OnlyData: true},
		"6\n-1":                 {Words: 2, OnlyData: true},
		"6\n100001":             {Words: 2, OnlyData: true},
		"0":                     {Words: 1, OnlyData: true},
		"2000000":               {Words: 1, OnlyData: true},
		"15 d":                  {Words: 2, OnlyData: true, Turn: true},
		"예제 1\n6\n0":            {Words: 2},
		"42\nx := 1":            {Words: 1},
	} {
		if got := core.GlanceAt(text); got != want {
			t.Errorf("%q: %+v, want %+v", text, got, want)
		}
	}
	for _, code := range []string{"x", "1.5", "1 + 2", "1 / 2", `"6"`, "(6)", "'6'", "6;", "}", "//", "// note", "6 // six", "2i", "0x1"} {
		if got := core.GlanceAt(code); got != (core.Glance{}) {
			t.Errorf("%q: %+v, and it is no data", code, got)
		}
	}
}

func TestGameIsUnfinishedUntilItsLastWord(t *testing.T) {
	for _, game := range []core.Scenario{core.Sample(1), core.Board(4), lab.Random(1)} {
		words := strings.Fields(game.Input())
		for i := range words {
			if text := strings.Join(words[:i+1], " "); core.GlanceAt(text).Unfinished != (i < len(words)-1) {
				t.Errorf("%q: %+v", text, core.GlanceAt(text))
			}
		}
	}
}
