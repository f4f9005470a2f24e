package text

import (
	"errors"
	"fmt"
	"io"
	"testing"
)

func TestErrorsAreTranslatedWhereverTheyAreWrapped(t *testing.T) {
	_, err := ParseLanguage("fr")
	joined := errors.Join(fmt.Errorf("a.md: %w", err), io.EOF)
	for lang, want := range map[Language]string{
		English: "a.md: there is no language \"fr\": choose en or ko\nEOF",
		Korean:  "a.md: 지원하지 않는 언어입니다: \"fr\". en과 ko 중에서 고르세요\nEOF",
	} {
		if got := lang.Error(joined); got != want {
			t.Errorf("%v: %q", lang, got)
		}
	}
	if !errors.Is(Errorf(Phrase(t.Name()+": %v"), io.EOF), io.EOF) {
		t.Error("the cause is lost")
	}
}

func TestOfLocale(t *testing.T) {
	for locale, want := range map[string]Language{"ko_KR.UTF-8": Korean, "ko": Korean, "ko-KR": Korean, "kok_IN": English, "C": English, "": English} {
		if got := OfLocale(locale); got != want {
			t.Errorf("%q is %v", locale, got)
		}
	}
}

func TestWrap(t *testing.T) {
	for text, want := range map[string]string{
		"one two three":       "one two\nthree",
		"a  b\n\n  c":         "a  b\n\n  c",
		"뱀은 몇 초에 죽을까":         "뱀은 몇\n초에\n죽을까",
		"a unbreakable b":     "a\nunbreakable\nb",
		"  unbreakable   two": "  unbreakable\ntwo",
		"":                    "",
	} {
		if got := Wrap(text, 8); got != want {
			t.Errorf("%q wraps as %q", text, got)
		}
	}
}
