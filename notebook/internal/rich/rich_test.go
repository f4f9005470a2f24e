package rich

import (
	"encoding/base64"
	"html"
	"image"
	"image/color"
	"image/png"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"snakelab/core"
	"snakelab/core/draw"
	"snakelab/core/lab"
	"snakelab/internal/text"
)

var (
	imageTag = regexp.MustCompile(`^<img alt="[^"]+" src="data:image/svg\+xml;base64,([^"]+)"[^<>]*>`)
	// kept matches the other tags that we write, all of which an untrusted notebook keeps.
	kept = regexp.MustCompile(`</?(table|thead|tbody|tr|th|td|details|summary|p)( class="[a-z0-9_ ]+")?>`)
)

func TestHTMLCarriesTheSVGPastTheSanitizer(t *testing.T) {
	s, longest := core.Sample(1), lab.Generate(lab.Laps, 100, 1)
	odd := lab.Misreadings(s)
	odd.Title, odd.Rows[2].Label = "<script>", `"><b>`
	tally, heat := lab.Tally(1, 9, func(int) string { return "</td><i>" }), lab.Heat(s, func(row, col int) int { return row - col })
	for _, value := range []any{s, s.At(5), s.Trace(), longest.Trace(), odd, tally, heat, draw.Game(longest)} {
		data := Of(text.English, value)
		match := imageTag.FindStringSubmatch(data["text/html"])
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
		"<th>key</th><th>value</th></tr>\n</thead><tbody>\n<tr><td>&lt;b&gt;\\x1b</td><td>-1</td>": lab.Tabulate(map[string]int{"<b>\x1b": -1}),
		"The first 120 of 130 columns.":                                               lab.Tabulate([][130]int{{}}),
		"<td>official</td><td>-</td><td>1</td><td>-</td><td>endless</td>":             lab.Misreadings(core.Board(3).Wrap()),
		"<td>a</td><td>4</td><td>100.0%</td><td>2</td>":                               lab.Tally(2, 5, func(int) string { return "a" }),
		"<tr><td>3</td><td>turn right</td><td>(1,4)</td><td>1</td><td>down</td></tr>": core.Sample(1).Trace(),
		"<tr><td>7</td><td>7</td><td>1</td><td>(1,8)</td><td>right wall</td></tr>":    sweep,
		"<td>invalid scenario: the board size N is 0":                                 sweep,
		"The first 500 of 601 rows.":                                                  sweep,
	} {
		if !strings.Contains(Of(text.English, value)["text/html"], want) {
			t.Errorf("the HTML of a %T lacks %s", value, want)
		}
	}
}

func TestValuesWithoutAPictureAreLeftToTheirText(t *testing.T) {
	bad := core.Board(6).Apple(9, 9)
	for _, value := range []any{nil, 9, "text", core.Sample(1).Run(), bad, draw.Game(bad), draw.Picture{}, core.Frame{}, core.Trace(nil), lab.Table{},
		"<!doctype html><b>", counter{}, (*logo)(nil), (*image.Gray)(nil), image.Black, image.Rect(0, 0, 2, 2), &image.Gray{}} {
		if data := Of(text.English, value); data != nil {
			t.Errorf("%T: got %v", value, data)
		}
	}
}

type (
	logo    struct{}
	article struct{}
	counter struct{}
)

func (logo) SVG() string         { return `<svg><title>"a" &lt; b</title></svg>` }
func (article) HTML() string     { return "<b>뱀</b>" }
func (article) Markdown() string { return "**뱀**" }
func (counter) HTML() int        { return 1 }

// declared stands for a value of a cell's own type.
type declared struct{ value any }

func (d declared) Method(name, signature string) Method { return methodOf(d.value, name, signature) }

func TestAValueSaysHowItIsShown(t *testing.T) {
	dot := image.NewGray(image.Rect(5, 5, 8, 7))
	dot.SetGray(7, 6, color.Gray{Y: 200})
	for _, as := range []func(any) any{func(v any) any { return v }, func(v any) any { return declared{v} }} {
		if got := Of(text.English, as(article{})); !maps.Equal(got, map[string]string{mimeHTML: "<b>뱀</b>", mimeMarkdown: "**뱀**"}) {
			t.Errorf("an article is %q", got)
		}
		if got := Of(text.English, as(logo{})); got[mimeSVG] != (logo{}).SVG() || !strings.HasPrefix(got[mimeHTML], `<img alt="&#34;a&#34; &lt; b"`) {
			t.Errorf("a logo is %q", got)
		}
		shown, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(Of(text.English, as(dot))[mimePNG])))
		if err != nil || shown.Bounds().Size() != image.Pt(3, 2) || color.GrayModel.Convert(shown.At(2, 1)) != dot.At(7, 6) {
			t.Errorf("the image is %v (error %v)", shown, err)
		}
	}
}

func TestAWholePageGetsAFrame(t *testing.T) {
	page, err := draw.Korean.HTML(core.Sample(1))
	if err != nil {
		t.Fatal(err)
	}
	data := Of(text.English, page)
	match := regexp.MustCompile(`^<iframe [^>]*sandbox="allow-scripts"[^>]* srcdoc='([^']*)'><img `).FindStringSubmatch(data[mimeHTML])
	if match == nil || html.UnescapeString(match[1]) != page || !strings.Contains(data[mimeSVG], "<animate") {
		t.Errorf("the page is shown as %.200q", data)
	}
}

type (
	onlyHTML string
	onlySVG  string
)

func (h onlyHTML) HTML() string { return string(h) }
func (s onlySVG) SVG() string   { return string(s) }

func TestWhatOnlyABrowserShowsHasWords(t *testing.T) {
	page, _ := draw.HTML(core.Sample(1))
	for want, value := range map[string]any{
		"Scores\nname  s\n뱀    9\n1 < 2 & more\n a\n  b": onlyHTML(`<style>p{}</style><h1>Scores</h1><table><tr><th>name</th> <th>s
			<tr><td><b>뱀</b><td>9</table>1 < 2 &amp;
			<i>more</i><script>x()</script><pre> a` + "\n  b</pre>"),
		"\\x1b[2J":                  onlyHTML("&#27;[2J"),
		"[picture] A ring":          onlySVG("<svg><title>A ring</title></svg>"),
		"[picture of 3 x 2 pixels]": image.NewGray(image.Rect(0, 0, 3, 2)),
		"[a web page that replays the game: write it to an .html file, or use :replay]": page,
	} {
		if got := Text(text.English, value); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheGamesValuesComeInKorean(t *testing.T) {
	s := core.Sample(1)
	for _, value := range []any{s, s.Run(), []core.Outcome{s.Run()}, s.At(3), []core.Frame{s.At(3)}, s.Trace(), s.Apple(9, 9).Err(), lab.Diverge(s, s.Turn(4, core.Left)), draw.Route(s), lab.Heat(s, func(row, col int) int { return row * col })} {
		if got := Text(text.Korean, value) + "\n" + wordsIn(strings.Join(slices.Collect(maps.Values(Of(text.Korean, value))), "")); regexp.MustCompile(`[a-z]{3}`).MatchString(got) {
			t.Errorf("%T has English:\n%s", value, got)
		}
	}
}
