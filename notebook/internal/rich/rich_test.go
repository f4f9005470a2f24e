package rich

import (
	"encoding/base64"
	"regexp"
	"strings"
	"testing"

	"snakelab/core"
	"snakelab/core/draw"
	"snakelab/core/lab"
)

var (
	image = regexp.MustCompile(`^<img alt="[^"]+" src="data:image/svg\+xml;base64,([^"]+)">`)
	// kept matches the other tags that we write, all of which an untrusted notebook keeps.
	kept = regexp.MustCompile(`</?(table|thead|tbody|tr|th|td|details|summary|p)>`)
)

func TestHTMLCarriesTheSVGPastTheSanitizer(t *testing.T) {
	s, longest := core.Sample(1), lab.Generate(lab.Laps, 100, 1)
	odd := lab.Misreadings(s)
	odd.Title, odd.Rows[2].Label = "<script>", `"><b>`
	for _, value := range []any{s, s.At(5), s.Trace(), longest.Trace(), lab.Diverge(s, s.Under(core.TurnLate)), odd, draw.Game(longest)} {
		data := Of(value)
		match := image.FindStringSubmatch(data["text/html"])
		if match == nil {
			t.Fatalf("%T has no image: %q", value, data["text/html"])
		}
		if svg, err := base64.StdEncoding.DecodeString(match[1]); err != nil || string(svg) != data["image/svg+xml"] {
			t.Errorf("%T: the image is not the SVG (error %v)", value, err)
		}
		if rest := kept.ReplaceAllString(data["text/html"][len(match[0]):], ""); strings.ContainsAny(rest, "<>") {
			t.Errorf("%T has other markup: %s", value, rest)
		}
		if size := len(data["text/html"]) + len(data["image/svg+xml"]); size > 1_000_000 {
			t.Errorf("%T takes %d bytes", value, size)
		}
	}
}

func TestTablesHoldTheRows(t *testing.T) {
	sweep := lab.Sweep(0, 600, core.Board)
	for want, value := range map[string]any{
		"<tr><td>3</td><td>turn right</td><td>(1,4)</td><td>1</td><td>down</td></tr>": core.Sample(1).Trace(),
		"<tr><td>7</td><td>7</td><td>1</td><td>(1,8)</td><td>right wall</td></tr>":    sweep,
		"<td>invalid scenario: the board size N is 0":                                 sweep,
		"The first 500 of 601 rows.":                                                  sweep,
	} {
		if !strings.Contains(Of(value)["text/html"], want) {
			t.Errorf("the HTML of a %T lacks %s", value, want)
		}
	}
}

func TestValuesWithoutAPictureAreLeftToTheirText(t *testing.T) {
	bad := core.Board(6).Apple(9, 9)
	for _, value := range []any{nil, 9, "text", core.Sample(1).Run(), bad, draw.Game(bad), draw.Picture{}, core.Frame{}, core.Trace(nil), lab.Table{}} {
		if data := Of(value); data != nil {
			t.Errorf("%T: got %v", value, data)
		}
	}
}
