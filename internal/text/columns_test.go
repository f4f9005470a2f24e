package text

import "testing"

func TestBeside(t *testing.T) {
	const decomposed = "\u1107\u1162\u11b7" // 뱀, as macOS spells a file's name
	got := Beside(2, 9, []string{"정답", decomposed}, []string{"a", "", "ccc"}, []string{"d"}, []string{"e"})
	if want := "정답  a\n" + decomposed + "\n      ccc\n\nd  e"; got != want {
		t.Errorf("%s\nwant\n%s", got, want)
	}
	if got := Width("\x1b[1;31m" + decomposed + "\x1b[me\u0301"); got != 3 {
		t.Errorf("a syllable and a letter take %d columns", got)
	}
}
