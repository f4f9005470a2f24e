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

func FuzzHighlightLosesNothing(f *testing.F) {
	for _, code := range []string{"", "x := `a\r\nb` // c\r\n1", "\"open", "/* open", "'", "\xff 0x", "\ufeffgo", "x /* a\n */ y", "//line a:9\nif"} {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		if joined := Highlight(code, func(_, piece string) string { return piece }); joined != code {
			t.Errorf("the pieces of %q join to %q", code, joined)
		}
	})
}
