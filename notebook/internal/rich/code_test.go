package rich

import (
	"strings"
	"testing"
)

func TestANSI(t *testing.T) {
	got := strings.ReplaceAll(ColourCode("if n > 1 { f(`뱀\n`) } // end"), "\x1b", "")
	want := "[35mif[0m n > [36m1[0m { f([32m`뱀[0m\n[32m`[0m) } [2m// end[0m"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzSpansLoseNothing(f *testing.F) {
	for _, code := range []string{"", "x := `a\r\nb` // c\r\n1", "\"open", "/* open", "'", "\xff 0x", "\ufeffgo", "x /* a\n */ y", "//line a:9\nif"} {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		var joined strings.Builder
		for span := range Spans(code) {
			joined.WriteString(span.Text)
		}
		if joined.String() != code {
			t.Errorf("the spans of %q join to %q", code, joined.String())
		}
	})
}
