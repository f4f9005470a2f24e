package literate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"snakelab/core/draw"
	"snakelab/notebook/internal/eval"
)

// cell writes a cell so that a program can find its parts:
//
//	<div class="cell" data-tags="raises-exception">
//	<pre class="source"><code>…</code></pre>
//	<div class="outputs">…</div>
//	</div>
func (p *webPage) cell(c *cell) {
	if c.kind != codeCell {
		p.add(preformatted("raw", c.source))
		return
	}
	fmt.Fprintf(p, `<div class="cell" data-tags="%s">`+"\n"+`<pre class="source">%s</pre>`+"\n"+`<div class="outputs">`,
		html.EscapeString(strings.Join(c.tags(), " ")), GoHTML(c.source))
	for _, o := range c.outputs {
		p.output(o)
	}
	p.add("</div>\n</div>\n")
}

// OutputHTML returns an output as an exported page shows it.
func OutputHTML(o eval.Output) string {
	return output{cmp.Or(kindOf[o.Kind], display), o.Text, o.Data}.html()
}

// FailureHTML returns a cell's error as an exported page shows it.
func FailureHTML(err *eval.Error) string { return failed(err.Name, err.Message).html() }

func (o output) html() string {
	return string(new(Notebook).render(func(p *webPage) { p.output(o) }))
}

func (p *webPage) output(o output) {
	picture, drawn := o.image()
	if picture.mime == mimeSVG {
		p.add("<figure>" + draw.Embed(picture.content) + "</figure>\n")
	} else if drawn {
		p.add("<figure>" + picture.imageTag(picture.altText()) + "</figure>\n")
	}
	if markup, prose := o.ownHTML(), o.rich[mimeMarkdown]; markup != "" {
		drawn = true
		p.add(`<div class="rich">` + contained(markup) + "</div>\n")
	} else if prose != "" && len(prose) <= maxSource {
		drawn = true
		p.add(`<div class="rich">`)
		for _, b := range blocksOf(prose) {
			p.prose(b)
		}
		p.add("</div>\n")
	}
	switch text := preformatted(string(o.kind), o.text); {
	case !drawn || o.tabular():
		p.add(text)
	case o.text != "":
		p.add(foldedText + text + textEnd + "\n")
	}
}

// What cannot run, fetch, or restyle anything outside itself.
var (
	plainTags = strings.Fields(`a abbr b blockquote br caption center code col colgroup dd del details div dl dt em figcaption figure font
		h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark meter ol p pre progress q s samp section small span strong sub summary sup
		table tbody td tfoot th thead tr tt u ul var`)
	plainAttributes = strings.Fields("align alt border class color colspan dir height lang max min open rowspan scope start style title value width")
	plainAddress    = regexp.MustCompile(`^(href=(https?://|#)|src=data:image/)`)
)

// contained returns an output's HTML with its tags balanced. What is more than
// plain markup, such as a style sheet or an inline SVG, gets a frame of its own.
func contained(markup string) string {
	nodes, err := html.ParseFragment(strings.NewReader(markup), &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div})
	var b strings.Builder
	for _, node := range nodes {
		err = cmp.Or(err, html.Render(&b, node))
	}
	if err == nil && !slices.ContainsFunc(nodes, needsFrame) {
		return b.String()
	}
	if len(nodes) == 1 && nodes[0].DataAtom == atom.Iframe { // a whole page, as the kernel sends it
		if i := slices.IndexFunc(nodes[0].Attr, func(a html.Attribute) bool { return a.Key == "srcdoc" }); i >= 0 {
			markup = nodes[0].Attr[i].Val
		}
	}
	return `<iframe sandbox title="output" srcdoc="` + html.EscapeString(markup) + `"></iframe>`
}

func needsFrame(node *html.Node) bool {
	for child := range node.ChildNodes() {
		if needsFrame(child) {
			return true
		}
	}
	return node.Type == html.ElementNode && (!slices.Contains(plainTags, node.Data) || slices.ContainsFunc(node.Attr, func(a html.Attribute) bool {
		return !slices.Contains(plainAttributes, a.Key) && !plainAddress.MatchString(a.Key+"="+a.Val[:min(len(a.Val), 16)])
	}))
}
