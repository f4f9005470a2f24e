package draw

import (
	_ "embed" // for the page
	"encoding/json"
	"html/template"
	"strings"
	"sync"

	"snakelab/core"
	"snakelab/internal/text"
)

//go:embed page.html
var pageText string

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Parse(pageText))
})

// A page is what page.html shows. Its script draws nothing: it pauses the
// animation of [Game] and sets its clock.
type page struct {
	Title, Setting, Result string
	InputTitle, Input      string
	Picture                template.HTML
	Size, Last             int
	Origin                 float64 // the animation's time at second 0
	Moments                []moment
	Tag                    text.Language
	Words                  map[string]string
}

// pageWords are the fixed words of page.html. Its script fills in each %v.
var pageWords = map[string]text.Phrase{
	"second": "second", "play": "Play", "previous": "Previous event", "event": "Event",
	"back": "One second back", "forward": "One second on", "next": "Next event", "speed": "Seconds of the game in a real second",
	"pause": "Pause", "at": "Second %v", "state": "Head at %v, length %v, heading %v.",
	"right": "right", "down": "down", "left": "left", "up": "up",
	"hint": "Space plays and pauses. ← and → step. P and N jump to the previous and the next event, Home and End to either end.",
}

// A moment is a second with an event in it, or the start.
type moment struct {
	core.Step
	Action string
}

// HTML returns a web page that replays the game under a slider, buttons and the
// keyboard. It needs no other file and no network. Its limits are those of [Game].
func HTML(s core.Scenario) (string, error) { return English.HTML(s) }

// HTML is [HTML] in this language.
func (l Language) HTML(s core.Scenario) (string, error) {
	g, err := l.record(s)
	if err != nil {
		return "", err
	}
	k := clock{g.last(), 1}
	p := page{
		Title:   l.say("Snake on a %v", l.say("%v × %[1]v board", s.Size())) + l.under(s.Rules()),
		Setting: l.setting(g.view.window), Result: l.result(g.end.Outcome),
		Size: s.Size(), Last: g.last(), Origin: k.time(0), Moments: g.moments(),
		Tag: text.Language(l), Words: map[string]string{},
	}
	for name, phrase := range pageWords {
		p.Words[name] = p.Tag.Translate(phrase)
	}
	if len(s.Variations()) == 0 {
		p.InputTitle, p.Input = l.say("Input"), s.Input()
	} else { // which the problem's format cannot hold
		whole, err := json.Marshal(s)
		if err != nil {
			return "", err
		}
		p.InputTitle, p.Input = l.say("The game as JSON"), string(whole)
	}
	var c canvas
	c.stage(g, k)
	p.Picture = template.HTML(c.picture(g.width(), g.height(), p.Title, "").svg)
	var out strings.Builder
	err = pageTemplate().Execute(&out, p)
	return out.String(), err
}

func (g *recording) moments() []moment {
	said := g.actions(g.trace)
	said[0] = g.say("starts")
	var moments []moment
	for _, s := range g.steps {
		if action := said[s.Second]; action != "" {
			moments = append(moments, moment{s, action})
		}
	}
	return moments
}
