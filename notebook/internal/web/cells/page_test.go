package main

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"snakelab/notebook/internal/eval"
)

func TestMain(m *testing.M) {
	eval.ServeIfWorker()
	os.Exit(m.Run())
}

// A tester is a page that keeps what it is told.
type tester struct {
	*page
	t    *testing.T
	html strings.Builder
	last event
}

func newTester(t *testing.T) *tester {
	t.Parallel()
	p := &tester{t: t}
	var err error
	if p.page, err = start(func(e event) { p.html.WriteString(e.HTML); p.last = e }); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.session.Close() })
	return p
}

func (p *tester) try(number int, code string) event {
	p.html.Reset()
	p.run(p.t.Context(), request{Code: code, Number: number})
	return p.last
}

func TestAFailureGivesItsLineInEachCell(t *testing.T) {
	p := newTester(t)
	p.try(2, "func third(xs []int) int {\n\treturn xs[2]\n}")
	for code, want := range map[string]map[int]int{
		"a := 1\nb := nothing":          {5: 2},
		"\n\nthird(nil)":                {2: 2, 5: 3},
		"\npanic(\"at cell 1, or so\")": {5: 2},
	} {
		if got := p.try(5, code); got.Kind != "failed" || got.Lost || !maps.Equal(got.Lines, want) {
			t.Errorf("%q gives %+v, want the lines %v", code, got, want)
		}
	}
}

func TestRunningAfreshForgetsNames(t *testing.T) {
	p := newTester(t)
	p.try(1, "a := 1")
	if p.run(t.Context(), request{Code: "a", Number: 1, Afresh: true}); !strings.Contains(p.last.HTML, "undefined: a") {
		t.Errorf("got %+v", p.last)
	}
}

func TestOnlySoManyLinesAreShown(t *testing.T) {
	p := newTester(t)
	for code, cut := range map[string]bool{
		`for range 5000 { fmt.Println("q") }`:       false,
		`for range 5001 { fmt.Println("q") }`:       true,
		`fmt.Print(strings.Repeat("q\n", 100_000))`: true,
	} {
		p.try(1, code)
		if shown := p.html.String(); strings.Count(shown, "q") != maxLines || strings.Contains(shown, "left out") != cut {
			t.Errorf("%s shows %d lines, ending in %s", code, strings.Count(shown, "q"), shown[len(shown)-100:])
		}
	}
}

func TestCompletionNamesTheWordThatItReplaces(t *testing.T) {
	p := newTester(t)
	p.try(1, "뱀길이 := 3")
	p.complete(request{Code: "// 사과\nfmt.Println(뱀", Number: 7})
	if got := p.last; got.Number != 7 || got.Text != "뱀" || len(got.Matches) != 1 || got.Matches[0].Text != "뱀길이" {
		t.Errorf("got %+v", got)
	}
}

func TestARunSaysWhatItDeclared(t *testing.T) {
	p := newTester(t)
	p.try(1, "a := 1\nfunc f() int { return a }")
	for code, want := range map[string][]string{"a++": nil, "b := f()\ntype T int\npanic(b)": {"T", "b"}} {
		if got := slices.Sorted(slices.Values(p.try(2, code).Names)); !slices.Equal(got, want) {
			t.Errorf("%q declared %q", code, got)
		}
	}
}

func TestASolutionMustCompile(t *testing.T) {
	p := newTester(t)
	for body, want := range map[string]string{"println(9)": "finished", "println(nine)": "failed"} {
		if got := p.solve(job{Source: "package main\nfunc main() { " + body + " }", CompileOnly: true}); got.End != want {
			t.Errorf("%s gives %+v", body, got)
		}
	}
}
