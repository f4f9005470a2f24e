package repl

import (
	"strings"
	"testing"

	"snakelab/internal/text"
)

func TestDepth(t *testing.T) {
	for code, want := range map[string]int{
		"x := 1 +\n":                         0,
		"for {\n":                            1,
		"Sweep(1, 5, func(t int) T {\n":      1,
		"for {\nif x {\n":                    2,
		"for {\nif x {\n}\n":                 1,
		"if x == \"{\" || y == '(' { // {\n": 1,
		"Parse(`6\n":                         0,
		"}}\n":                               0,
	} {
		if got := depth(code); got != want {
			t.Errorf("depth(%q) = %d, want %d", code, got, want)
		}
	}
}

func TestCommonPrefixKeepsCharactersWhole(t *testing.T) {
	// 과 and 관 share their first two bytes.
	if got := commonPrefix([]string{"사과", "사관"}); got != "사" {
		t.Errorf("got %q", got)
	}
}

func TestColumns(t *testing.T) {
	words := []string{"뱀", "head", "tail", "사과", "leg"}
	for maxRows, want := range map[int]string{
		3: "뱀    head\ntail  사과\nleg",
		2: "뱀  head\nand 3 more",
	} {
		if got := columns(text.English, words, 12, maxRows); got != want {
			t.Errorf("in %d rows: got %q, want %q", maxRows, got, want)
		}
	}
}

func TestFolds(t *testing.T) {
	f := folds{}
	tall := "package main\n" + strings.Repeat("// more\n", 999)
	label := f.fit(tall)
	if want := "[text 1: package main ... to line 1000]"; label != want || f.fit(tall) != want {
		t.Errorf("the label is %q, want %q each time", label, want)
	}
	if got := f.open("a" + label + f.fit("b")); got != "a"+tall+"b" {
		t.Errorf("opened to %.40q", got)
	}
}
