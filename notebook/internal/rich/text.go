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
		texts[i] = shorten(SpellOut(format(translated(lang, value))))
		if strings.Contains(texts[i], "\n") {
			separator = "\n"
		}
	}
	return strings.Join(texts, separator)
}

// format quotes a string, so that "9" and 9 differ, unless it is several lines of text.
func format(value any) string {
	switch value := value.(type) {
	case nil:
		return "nil"
	case string:
		if !strings.Contains(strings.TrimSuffix(value, "\n"), "\n") || !utf8.ValidString(value) {
			return strconv.Quote(value)
		}
	}
	text := strings.TrimSuffix(fmt.Sprintf("%+v", value), "\n")
	if list := reflect.ValueOf(value); list.Kind() == reflect.Slice && list.Type().Name() == "" && strings.Contains(text, "\n") {
		return stack(list)
	}
	return text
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

// stack puts elements such as boards one below another, where fmt would run them together.
func stack(list reflect.Value) string {
	parts := make([]string, list.Len())
	for i := range parts {
		parts[i] = fmt.Sprintf("[%d] %s", i, format(list.Index(i).Interface()))
	}
	return strings.Join(parts, "\n")
}

func shorten(text string) string {
	limit := longestValue
	if !strings.Contains(text, "\n") {
		limit = longestLine
	}
	if len(text) <= limit {
		return text
	}
	return fmt.Sprintf("%s ... (%d more bytes; fmt.Println prints all)", strings.ToValidUTF8(text[:limit], ""), len(text)-limit)
}
