package judge

import (
	"fmt"
	"html"
	"strings"

	"snakelab/core/draw"
	"snakelab/internal/text"
)

// HTML returns the whole report with its pictures, as a part of a page such as a notebook.
func (r Report) HTML() string {
	return fmt.Sprintf("<div lang=%q>\n<h3>%s</h3>\n%s\n</div>", r.language, r.say(verdicts[r.Verdict]), strings.Join(r.story(true), "\n"))
}

// Page returns [Report.HTML] as a web page that needs no other file, with a replay of the failing game.
func (r Report) Page() string {
	replay := ""
	if t := r.shown(); t != nil {
		page, _ := draw.Language(r.language).HTML(t.game.Scenario) // a game within the problem's limits can be drawn
		replay = fmt.Sprintf(`<h3>%s</h3><iframe title="%[1]s" srcdoc="%s"></iframe>`, r.say("The right game on the failing input"), html.EscapeString(page))
	}
	return WebPage(r.language, "snakelab check: "+r.say(verdicts[r.Verdict]), r.HTML()+"\n"+replay)
}

// WebPage puts HTML on a page in the style of [Report.Page].
func WebPage(language text.Language, title, body string) string {
	return fmt.Sprintf(pageFormat, language, html.EscapeString(title), body)
}

const pageFormat = `<!doctype html>
<html lang="%s">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<link rel="icon" href="data:,">
<style>
:root { color-scheme: light dark; }
body { margin: 0 auto; padding: 8px 20px; max-width: 60em; font: 16px/1.5 system-ui, sans-serif; word-break: keep-all; overflow-wrap: anywhere; }
h3 { font-size: 1.4em; }
pre { max-height: 24em; padding: 8px 12px; overflow: auto; border-radius: 6px; background: #8882; }
.rows td { padding: 4px 16px 4px 0; border-top: 1px solid #8884; vertical-align: top; }
img { max-width: 100%%; }
iframe { width: 100%%; height: 44em; border: 1px solid #8884; border-radius: 6px; }
</style>
</head>
<body>
%s
</body>
</html>
`
