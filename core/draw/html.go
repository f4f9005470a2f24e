package draw

import (
	_ "embed" // for the page
	"encoding/json"
	"html/template"
	"maps"
	"slices"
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
	g, err := record(s)
	if err != nil {
		return "", err
	}
	a, title := l.animation(g, 1), l.say("Snake on a %v", l.boardSize(s.Size()))+l.under(s.Rules())
	a.stage()
	p := page{
		Title: title, Setting: l.setting(g.view), Result: l.result(g.end.Outcome), Picture: template.HTML(a.picture(title, "").svg),
		Size: s.Size(), Last: g.last, Origin: a.time(0), Tag: text.Language(l), Words: map[string]string{},
	}
	for name, phrase := range pageWords {
		p.Words[name] = p.Tag.Translate(phrase)
	}
	if len(s.Variations()) == 0 {
		p.InputTitle, p.Input = l.say("Input"), s.Input()
	} else { // which the problem's format cannot hold
		whole, _ := json.Marshal(s) // only an invalid game fails
		p.InputTitle, p.Input = l.say("The game as JSON"), string(whole)
	}
	said := l.actions(g.trace)
	said[0] = l.say("starts")
	for _, second := range slices.Sorted(maps.Keys(said)) {
		p.Moments = append(p.Moments, moment{g.steps[second], said[second]})
	}
	var out strings.Builder
	err = pageTemplate().Execute(&out, p)
	return out.String(), err
}
