package rich

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"snakelab/internal/text"
)

// A displayed value is cut at these sizes, in bytes. Printing it shows it all.
const (
	longestLine  = 4 << 10
	longestValue = 1 << 20
)

// Text returns the values of an expression as every front shows them in plain text.
func Text(lang text.Language, values ...any) string {
	texts := make([]string, len(values))
	separator := ", "
	for i, value := range values {
		texts[i] = shorten(lang, SpellOut(format(lang, value)))
		if strings.Contains(texts[i], "\n") {
			separator = "\n"
		}
	}
	return strings.Join(texts, separator)
}

// format quotes a string, so that "9" and 9 differ, unless it is several lines of text.
func format(lang text.Language, value any) string {
	value = translated(lang, value)
	switch v := value.(type) {
	case nil:
		return "nil"
	case string:
		if replaySVG(v) != "" {
			return lang.Say("[a web page that replays the game: write it to an .html file, or use :replay]")
		}
		if !strings.Contains(strings.TrimSuffix(v, "\n"), "\n") || !utf8.ValidString(v) {
			return strconv.Quote(v)
		}
	}
	words := strings.TrimSuffix(wordsOf(lang, value), "\n")
	if list := reflect.ValueOf(value); list.Kind() == reflect.Slice && list.Type().Name() == "" {
		return formatList(lang, list, words)
	}
	return words
}

// wordsOf returns what fmt prints, but in the reader's language. A value that shows itself
// only to a browser would come out as its bare fields, so it gives the words of what it shows.
func wordsOf(lang text.Language, value any) string {
	if t := reflect.TypeOf(value); lang != text.English {
		if v, ok := value.(interface{ In(text.Language) string }); ok && strings.HasPrefix(t.PkgPath(), "snakelab/core") {
			return v.In(lang)
		}
		if err, ok := value.(error); ok && methodOf(value, "Error", "func() string") != nil {
			return lang.Error(err)
		}
	}
	if methodOf(value, "String", "func() string") != nil || methodOf(value, "Error", "func() string") != nil {
		return fmt.Sprintf("%+v", value)
	}
	if prose := resultOf(value, "Markdown"); prose != "" {
		return prose
	}
	if words := wordsIn(resultOf(value, "HTML")); words != "" {
		return words
	}
	if svg := resultOf(value, "SVG"); svg != "" {
		return strings.TrimSpace(lang.Say("[picture]") + " " + wordsIn(svgTitle.FindString(svg)))
	}
	if m := imageOf(value); m != nil {
		return lang.Say("[picture of %v x %v pixels]", m.Bounds().Dx(), m.Bounds().Dy())
	}
	return fmt.Sprintf("%+v", value)
}

// SpellOut is [text.Visible] for text that keeps its lines and tabs, and may hold bytes that are not UTF-8.
func SpellOut(rest string) string {
	var spelt strings.Builder
	for rest != "" {
		switch r, size := utf8.DecodeRuneInString(rest); {
		case r == '\n' || r == '\t' || strings.HasPrefix(rest, "\r\n") || ' ' <= r && r <= '~':
			spelt.WriteByte(rest[0])
			rest = rest[1:]
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&spelt, `\x%02x`, rest[0])
			rest = rest[1:]
		default:
			spelt.WriteString(text.Visible(rest[:size]))
			rest = rest[size:]
		}
	}
	return spelt.String()
}

// formatList improves on what fmt printed for a slice. It puts elements such as boards one below another, and translates the game's values.
func formatList(lang text.Language, list reflect.Value, printed string) string {
	tall := strings.Contains(printed, "\n")
	if !tall && (lang == text.English || !strings.HasPrefix(list.Type().Elem().PkgPath(), "snakelab/core")) {
		return printed
	}
	parts := make([]string, list.Len())
	for i := range parts {
		if parts[i] = format(lang, list.Index(i).Interface()); tall {
			parts[i] = fmt.Sprintf("[%d] %s", i, parts[i])
		}
	}
	if tall {
		return strings.Join(parts, "\n")
	}
	return fmt.Sprint(parts)
}

func shorten(lang text.Language, words string) string {
	limit := longestValue
	if !strings.Contains(words, "\n") {
		limit = longestLine
	}
	if len(words) <= limit {
		return words
	}
	return lang.Say("%s ... (%d more bytes; fmt.Println prints all)", strings.ToValidUTF8(words[:limit], ""), len(words)-limit)
}
