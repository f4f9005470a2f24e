package draw

import (
	"fmt"
	"strings"
)

// A colour has one value for light pages and one for dark. The snake is blue
// and the apples orange, a pair that every common kind of colour blindness
// keeps apart.
type colour struct{ light, dark string }

var (
	paper  = colour{"#fff", "#161b22"}
	ink    = colour{"#1f2630", "#e8edf3"}
	pencil = colour{"#586374", "#9ba7b6"}
	faint  = colour{"#dde2e9", "#303946"}
	sand   = colour{"#fbfaf6", "#0f1319"}
	stone  = colour{"#c3cad4", "#3b4554"}
	blue   = colour{"#3b8fd9", "#3f8fd6"}
	navy   = colour{"#14508f", "#9fd0ff"}
	mist   = colour{"#a5c8ea", "#44729f"}
	orange = colour{"#e8710a", "#ff9d3c"}
	olive  = colour{"#55702c", "#a3c26a"}
	yellow = colour{"#ffe066", "#6b5a12"}
	gold   = colour{"#9a7400", "#ffd84d"}
	teal   = colour{"#00594f", "#7fe0cf"}
	none   = colour{"none", "none"}
)

// classes is the look of every element. Pieces on a board take their stroke
// widths from the drawing, since those depend on the size of a cell.
var classes = []struct {
	name         string
	fill, stroke colour
	more         string
}{
	{"card", paper, faint, ""},
	{"cover", paper, none, ""},
	{"title", ink, none, "font-size:14px;font-weight:600"},
	{"plain", ink, none, ""},
	{"note", pencil, none, ""},
	{"figure", ink, none, "text-anchor:end;font-weight:600"},
	{"label", pencil, none, "text-anchor:end;font-size:11px"},
	{"tick", pencil, none, "text-anchor:middle;font-size:11px"},
	{"letter", ink, paper, "text-anchor:middle;font-size:11px;font-weight:700;stroke-width:3;paint-order:stroke"},
	{"wall", stone, none, ""},
	{"floor", sand, none, ""},
	{"grid", none, faint, "stroke-linecap:butt"},
	{"axis", none, pencil, ""},
	{"route", none, mist, ""},
	{"body", none, blue, ""},
	{"tail", blue, none, ""},
	{"scales", none, paper, "opacity:.6"},
	{"head", navy, none, ""},
	{"halo", none, navy, ""},
	{"eyes", none, paper, ""},
	{"apple", orange, none, ""},
	{"berry", none, orange, ""},
	{"leaf", olive, none, ""},
	{"eaten", none, orange, "opacity:.7"},
	{"rock", pencil, none, ""},
	{"pebble", none, pencil, "stroke-linecap:square"},
	{"turn", none, navy, ""},
	{"box", none, ink, ""},
	{"fatal", ink, paper, ""},
	{"cross", none, paper, ""},
	{"differs", yellow, gold, ""},
	{"heat", none, teal, "stroke-linecap:butt;shape-rendering:crispEdges"},
	{"cool", ink, none, "text-anchor:middle;font-size:11px"},
	{"hot", paper, none, "text-anchor:middle;font-size:11px"},
	{"bar", blue, none, ""},
	{"area", mist, blue, "fill-opacity:.4;stroke-width:1.5"},
}

// styleSheet returns the rules that markup needs. Each is confined to the
// picture, because a style sheet inside an inline SVG reaches the whole page.
func styleSheet(markup string) string {
	var light, dark strings.Builder
	light.WriteString(".snakelab{font:12px system-ui,Arial,sans-serif;stroke-linecap:round;stroke-linejoin:round}")
	for _, class := range classes {
		if !strings.Contains(markup, `class="`+class.name+`"`) {
			continue
		}
		fmt.Fprintf(&light, ".snakelab .%s{%s%s}", class.name, paint(class.fill.light, class.stroke.light), class.more)
		fmt.Fprintf(&dark, ".snakelab .%s{%s}", class.name, paint(class.fill.dark, class.stroke.dark))
	}
	sheet := light.String() + "\n@media(prefers-color-scheme:dark){" + dark.String() + "}"
	if strings.Contains(markup, `class="loop"`) {
		sheet += "@media(prefers-reduced-motion:reduce),print{.snakelab .loop{display:none}}"
	}
	return sheet
}

func paint(fill, stroke string) string {
	if stroke == "none" {
		return "fill:" + fill + ";"
	}
	return "fill:" + fill + ";stroke:" + stroke + ";"
}
