package draw

import (
	"fmt"
	"strings"
)

// Each colour has one value for light pages and one for dark, and an element takes it through
// a class such as "fill-apple" or "stroke-apple". The snake is blue and the apples orange,
// a pair that every common kind of colour blindness keeps apart.
var colours = []struct{ name, light, dark string }{
	{"paper", "#fff", "#161b22"},
	{"ink", "#1f2630", "#e8edf3"},
	{"pencil", "#586374", "#9ba7b6"},
	{"grid", "#dde2e9", "#303946"},
	{"floor", "#fbfaf6", "#0f1319"},
	{"wall", "#c3cad4", "#3b4554"},
	{"body", "#3b8fd9", "#3f8fd6"},
	{"head", "#14508f", "#9fd0ff"},
	{"route", "#a5c8ea", "#44729f"},
	{"scales", "#b1d2f0", "#26496a"},
	{"apple", "#e8710a", "#ff9d3c"},
	{"leaf", "#55702c", "#a3c26a"},
	{"yellow", "#ffe066", "#6b5a12"},
	{"gold", "#9a7400", "#ffd84d"},
	{"heat", "#00594f", "#7fe0cf"},
}

// A font is the attributes of a kind of text.
type font string

const (
	titleFont  font = `class="fill-ink" font-size="14" font-weight="600"`
	plainFont  font = `class="fill-ink"`
	noteFont   font = `class="fill-pencil"`
	figureFont font = `class="fill-ink" text-anchor="end" font-weight="600"`
	rowFont    font = `class="fill-pencil" text-anchor="end" font-size="11"`
	columnFont font = `class="fill-pencil" text-anchor="middle" font-size="11"`
)

// styleSheet returns the rules that content needs. Each is confined to the
// picture, because a style sheet inside an inline SVG reaches the whole page.
func styleSheet(content string) string {
	var light, dark string
	for _, colour := range colours {
		for _, property := range []string{"fill", "stroke"} {
			if class := property + "-" + colour.name; strings.Contains(content, class) {
				light += fmt.Sprintf(".snakelab .%s{%s:%s}", class, property, colour.light)
				dark += fmt.Sprintf(".snakelab .%s{%s:%s}", class, property, colour.dark)
			}
		}
	}
	return ".snakelab{font:12px system-ui,Arial,sans-serif;fill:none;stroke-linecap:round;stroke-linejoin:round}" + light +
		"\n@media(prefers-color-scheme:dark){" + dark + "}" +
		"@media(prefers-reduced-motion:reduce),print{.snakelab .loop{display:none}}"
}
