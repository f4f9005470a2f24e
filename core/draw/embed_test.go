package draw

import (
	"encoding/base64"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"snakelab/core"
	"snakelab/core/lab"
	"snakelab/internal/text"
)

func TestEmbedMakesAnImageOfEachBoard(t *testing.T) {
	strip := Filmstrip(core.Sample(1).Under(core.TurnLate), 3, 4, 99).SVG()
	page := Embed(strip)
	images := regexp.MustCompile(`src="[^,]+,([^"]+)"`).FindAllStringSubmatch(page, -1)
	if len(images) != 3 || !strings.Contains(page, ">Played under turn-late<") {
		t.Fatalf("%d images in %.200s", len(images), page)
	}
	for i, want := range []string{"Second 3 Length 1", "Second 4 Length 1", "Second 10 Hits the bottom wall"} {
		svg, err := base64.StdEncoding.DecodeString(images[i][1])
		if got := words(t, Picture{svg: string(svg)}); err != nil || !strings.HasPrefix(got, want) || strings.Count(string(svg), "<clipPath") != 1 {
			t.Errorf("image %d says %q, want %q and one clip (error %v)", i, got, want, err)
		}
	}
	if got := strings.Count(Embed("<svg>"+strip+"</svg>"), "<img"); got != 1 {
		t.Errorf("somebody's own picture is cut into %d", got)
	}
}

func TestEmbedKeepsTheStyleOfAStoredPicture(t *testing.T) {
	stored := svgStart + ` width="9" height="9"><style>.snakelab .card{fill:#fff}.snakelab .old{fill:red}</style>
<rect class="card"/><g data-part="5 5" aria-label="One"><path class="old"/></g><!--part--></svg>`
	svg, _ := base64.StdEncoding.DecodeString(regexp.MustCompile(`base64,([^"]+)`).FindStringSubmatch(Embed(stored))[1])
	for _, e := range elements(t, Picture{svg: string(svg)})[1:] {
		if err := e.check(string(svg)); err != nil || e.name == "rect" && e.attr["width"] != "32" {
			t.Errorf("got %v in\n%s", err, svg)
		}
	}
}

func TestKoreanPicturesHaveNoEnglish(t *testing.T) {
	const korean = text.Korean
	english := regexp.MustCompile(`[a-z]{2,}|%!`)
	markup := regexp.MustCompile(`(?s)<style>.*?</style>|<script>.*?</script>|<pre>.*?</pre>|<[^>]*>|Home과 End`)
	for _, s := range []core.Scenario{
		core.Sample(3), varied, core.Board(3).Wrap(), lab.Generate(lab.Laps, 200, 1), core.Board(2).Turn(1, core.Left),
		core.Board(4).Turn(1, core.Right).Under(core.StopAtLastTurn), core.Board(3).StartAt(2, 2, core.West).Under(core.OneShort),
	} {
		page, err := Korean.HTML(s)
		if err != nil {
			t.Fatal(err)
		}
		text := markup.ReplaceAllString(page, " ")
		for _, p := range []Picture{
			Korean.Start(s), Korean.Game(s), Korean.Filmstrip(s), Korean.Timeline(s), Korean.Divergence(lab.Diverge(s.Under(core.Official), s)),
			Game(s).In(korean), Trace(s.Trace()).In(korean), Filmstrip(s, -1).In(korean), Start(s.Resize(0)).In(korean),
			Sweep(lab.Sweep(0, 3, s.Resize)).In(korean), Sweep(lab.Sweep(1, 40, s.Resize)).In(korean),
			Heat(lab.Heat(s, func(row, _ int) int { return row })).In(korean), Tally(lab.Tally(1, 40, strconv.Itoa)).In(korean),
		} {
			text += words(t, p) + p.Summary() + "\n" + p.String() + "\n"
		}
		if found := english.FindAllString(strings.ReplaceAll(text, s.Rules().String(), ""), -1); found != nil {
			t.Errorf("English words %q for\n%v", found, s)
		}
	}
}
