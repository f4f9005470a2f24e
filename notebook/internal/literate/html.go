package literate

import (
	"bufio"
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"snakelab/core/draw"
	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/rich"
)

// Style is the style sheet of a notebook's page.
//
//go:embed page.css
var Style string

// noScripts is a policy under which a page can run nothing and fetch nothing, whatever it holds.
const noScripts = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">`

const pageHead = `<!DOCTYPE html>
<html%s>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
%s
<title>%s</title>
<style>
%s</style>
</head>
<body>
%s<main>
`

// webPage is the HTML of a notebook, being written.
type webPage struct {
	*bufio.Writer // or the renderer would make one for each block
	nb            *Notebook
	renderer      renderer.Renderer
	attachments   map[string]asset // of the cell under way
}

// render returns what write puts on a page.
func (nb *Notebook) render(write func(*webPage)) []byte {
	page := bytes.NewBuffer(make([]byte, 0, len(nb.original)*3/2)) // growing would hold most of it twice
	p := &webPage{Writer: bufio.NewWriter(page), nb: nb, renderer: goldmark.New(goldmark.WithExtensions(extension.GFM)).Renderer()}
	p.renderer.AddOptions(renderer.WithNodeRenderers(util.Prioritized(p, 0)))
	write(p)
	must(p.Flush())
	return page.Bytes()
}

// LivePage returns the notebook as a page that needs no other file, with head in its <head> and top before the notebook.
func (nb *Notebook) LivePage(head, top string) []byte {
	return nb.render(func(p *webPage) { p.whole(head, top) })
}

func (p *webPage) whole(head, top string) {
	nb := p.nb
	blocks := nb.blocks()
	title, language := nb.titleIn(blocks), ""
	if nb.language() == text.Korean {
		language = ` lang="ko"` // a browser chooses its fonts by it
	}
	fmt.Fprintf(p, pageHead, language, head, html.EscapeString(title), Style, top)
	relink := nb.relinker(headingsIn(blocks, HTML), HTML)
	for i, b := range blocks {
		if b.node == nil {
			p.cell(b.cell)
			continue
		}
		if i == 0 || b.cell != blocks[i-1].cell {
			p.attachments = b.cell.attachments()
		}
		if b.anchor != "" {
			b.node.SetAttributeString("id", []byte(b.anchor))
		}
		b.eachLink(func(link *[]byte) { *link = []byte(relink(string(*link))) })
		p.prose(b)
	}
	p.add("</main>\n</body>\n</html>\n")
}

func (p *webPage) add(markup string) { _, _ = p.WriteString(markup) } // Flush reports any error

func (p *webPage) prose(b block) { must(p.renderer.Render(p.Writer, b.source, b.node)) }

var escapeText = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func (p *webPage) preformatted(class, text string) {
	p.add(`<pre class="` + class + `"><samp>`)
	_, _ = escapeText.WriteString(p, visible(text)) // with no copy, since it may be most of the notebook
	p.add("</samp></pre>\n")
}

// goHTML returns code, coloured, as a <code> element.
func goHTML(code string) string {
	return "<code>" + rich.Highlight(visible(code), func(class, piece string) string {
		if class == "" {
			return html.EscapeString(piece)
		}
		return `<span class="` + class + `">` + html.EscapeString(piece) + "</span>"
	}) + "</code>"
}

// RegisterFuncs replaces goldmark's rendering of the nodes that could bring in
// markup or reach for another file, and colours Go.
func (p *webPage) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	for _, kind := range []ast.NodeKind{ast.KindRawHTML, ast.KindHTMLBlock, ast.KindImage, ast.KindFencedCodeBlock} {
		r.Register(kind, p.render)
	}
}

func (p *webPage) render(w util.BufWriter, source []byte, node ast.Node, entering bool) (_ ast.WalkStatus, err error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	var markup string
	switch node := node.(type) {
	case *ast.Image:
		markup = p.image(string(node.Destination), terminal{source: source}.inlines(node))
	case *ast.FencedCodeBlock:
		code := string(node.Lines().Value(source))
		if markup = "<code>" + html.EscapeString(code) + "</code>"; namesGo(string(node.Language(source))) {
			markup = goHTML(code)
		}
		markup = "<pre>" + markup + "</pre>\n"
	default:
		markup = escapedHTML(node, source)
	}
	_, err = w.WriteString(markup)
	return ast.WalkSkipChildren, err
}

// harmlessTag matches, once escaped, the bare tags that Markdown has no spelling for.
var harmlessTag = regexp.MustCompile(`&lt;(/?(?:br|sub|sup|kbd|details|details open|summary)) ?/?&gt;`)

// escapedHTML shows HTML as the text that was typed, so that vector<int> does not vanish.
func escapedHTML(node ast.Node, source []byte) string {
	page := harmlessTag.ReplaceAllString(html.EscapeString(rawHTML(node, source)), "<$1>")
	if node.Kind() == ast.KindHTMLBlock && strings.HasPrefix(page, "&lt;") {
		page = "<p>" + page + "</p>\n"
	}
	return page
}

// image puts a local or attached image into the page. One on the web becomes a link, and a missing one its description.
func (p *webPage) image(link, alt string) string {
	switch scheme, _, _ := strings.Cut(link, ":"); strings.ToLower(scheme) {
	case "data":
		return `<img alt="` + html.EscapeString(alt) + `" src="` + html.EscapeString(link) + `">`
	case "http", "https":
		return `<a href="` + html.EscapeString(link) + `">` + html.EscapeString(cmp.Or(alt, link)) + "</a>"
	}
	if picture := p.nb.proseImage(p.attachments, link); picture.mime != "" {
		return picture.imageTag(alt)
	}
	return `<span class="missing">[missing image: ` + html.EscapeString(cmp.Or(alt, link)) + "]</span>"
}

// cell writes a cell so that a program can find its parts:
//
//	<div class="cell" data-tags="raises-exception">
//	<pre class="source"><code>…</code></pre>
//	<div class="outputs">…</div>
//	</div>
func (p *webPage) cell(c *cell) {
	if c.kind != codeCell {
		p.preformatted("raw", c.source)
		return
	}
	fmt.Fprintf(p, `<div class="cell" data-tags="%s">`+"\n"+`<pre class="source">%s</pre>`+"\n"+`<div class="outputs">`,
		html.EscapeString(strings.Join(c.tags(), " ")), goHTML(c.source))
	for _, o := range c.outputs {
		p.output(o)
	}
	p.add("</div>\n</div>\n")
}

// OutputHTML returns an output as an exported page shows it.
func OutputHTML(o ipc.Output) string {
	return output{cmp.Or(kindOf[o.Kind], display), o.Text, o.Data}.html()
}

// FailureHTML returns a cell's error as an exported page shows it.
func FailureHTML(err *ipc.Error) string { return failed(err.Name, err.Message).html() }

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
	if markup := o.ownHTML(); markup != "" {
		drawn = true
		p.add(`<div class="rich">` + contained(markup) + "</div>\n")
	} else if prose := o.prose(); prose != nil {
		drawn = true
		p.add(`<div class="rich">`)
		for _, b := range prose {
			p.prose(b)
		}
		p.add("</div>\n")
	}
	switch {
	case !drawn || o.tabular():
		p.preformatted(string(o.kind), o.text)
	case o.text != "":
		p.add(foldedText)
		p.preformatted(string(o.kind), o.text)
		p.add(textEnd + "\n")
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
	if len(markup) > maxProse { // its tree would be too large
		return framed(markup)
	}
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
	return framed(markup)
}

func framed(markup string) string {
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
