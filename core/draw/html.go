package draw

import (
	_ "embed" // for the page
	"fmt"
	"html/template"
	"strings"
	"sync"

	"snakelab/core"
)

//go:embed page.html
var pageText string

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Parse(pageText))
})

// A page is what page.html shows. Its script draws nothing: it pauses the
// animation of [Game] and sets its clock.
type page struct {
	Title, Extent, Input string
	Picture              template.HTML
	Last, Answer         int
	Origin               float64 // the animation's time at second 0
	Moments              []moment
}

// A moment is a second with an event in it, or the start.
type moment struct {
	Second  int    `json:"second"`
	Deed    string `json:"deed"`
	Row     int    `json:"row"`
	Col     int    `json:"col"`
	Heading string `json:"heading"`
	Length  int    `json:"length"`
}

// HTML returns a web page that replays the game under a slider, buttons and the
// keyboard. It needs no other file and no network. Its limits are those of [Game].
func HTML(s core.Scenario) (string, error) {
	g, err := record(s)
	if err != nil {
		return "", err
	}
	k := clock{g.last(), 1}
	title := fmt.Sprintf("Snake on a %d × %[1]d board%s", s.Size(), under(s.Rules()))
	var c canvas
	c.stage(g, k)
	var out strings.Builder
	err = pageTemplate().Execute(&out, page{
		Title: title, Extent: g.view.extent(), Input: s.Input(),
		Picture: template.HTML(c.picture(g.width(), g.height(), title, "").svg),
		Last:    g.last(), Answer: g.end.Outcome.Seconds, Origin: k.time(0), Moments: g.moments(),
	})
	return out.String(), err
}

func (g *recording) moments() []moment {
	said := deeds(g.trace)
	said[0] = "starts"
	var moments []moment
	for _, s := range g.steps {
		if deed := said[s.Second]; deed != "" {
			moments = append(moments, moment{s.Second, deed, s.Head.Row, s.Head.Col, s.Heading.String(), s.Length})
		}
	}
	return moments
}
