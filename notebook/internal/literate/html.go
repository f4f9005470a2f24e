package literate

import (
	"bufio"
	"bytes"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"html"
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"

	"snakelab/notebook/internal/rich"
)

// Style is the style sheet of a notebook's page.
//
//go:embed page.css
var Style string

// sealed is a policy under which a page can run nothing and fetch nothing, whatever it holds.
const sealed = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">`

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
	var page bytes.Buffer
	p := &webPage{Writer: bufio.NewWriter(&page), nb: nb, renderer: newMarkdown().Renderer()}
	p.renderer.AddOptions(renderer.WithNodeRenderers(util.Prioritized(p, 0)))
	write(p)
	must(p.Flush())
	return page.Bytes()
}

// html returns the notebook as a page that needs no other file.
func (nb *Notebook) html() []byte { return nb.LivePage(sealed, "") }

// LivePage returns the page that is exported, but with head in place of its security policy, and top before the notebook.
func (nb *Notebook) LivePage(head, top string) []byte {
	return nb.render(func(p *webPage) { p.whole(head, top) })
}

func (p *webPage) whole(head, top string) {
	nb := p.nb
	blocks := nb.blocks()
	title, language := nb.titleIn(blocks), ""
	if hasHangul(title) {
		language = ` lang="ko"` // a browser chooses its fonts by it
	}
	fmt.Fprintf(p, pageHead, language, head, html.EscapeString(title), Style, top)
	links := nb.newLinker(blocks, HTML)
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
		b.eachLink(func(link *[]byte) { *link = []byte(links.relink(string(*link))) })
		p.prose(b)
	}
	p.add("</main>\n</body>\n</html>\n")
}

func hasHangul(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Hangul, r) })
}

func (p *webPage) add(markup string) { _, _ = p.WriteString(markup) } // Flush reports any error

func (p *webPage) prose(b block) { must(p.renderer.Render(p.Writer, b.source, b.node)) }

func preformatted(class, text string) string {
	return `<pre class="` + class + `"><samp>` + html.EscapeString(visible(text)) + "</samp></pre>\n"
}

// GoHTML returns code, coloured, as a <code> element.
func GoHTML(code string) string {
	var b strings.Builder
	for _, span := range rich.Spans(visible(code)) {
		if span.Class == rich.Plain {
			b.WriteString(html.EscapeString(span.Text))
		} else {
			fmt.Fprintf(&b, `<span class="%s">%s</span>`, span.Class, html.EscapeString(span.Text))
		}
	}
	return "<code>" + b.String() + "</code>"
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
			markup = GoHTML(code)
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
	var (
		picture asset
		err     error
	)
	switch scheme, name, _ := strings.Cut(link, ":"); strings.ToLower(scheme) {
	case "data":
		return `<img alt="` + html.EscapeString(alt) + `" src="` + html.EscapeString(link) + `">`
	case "http", "https":
		return `<a href="` + html.EscapeString(link) + `">` + html.EscapeString(cmp.Or(alt, link)) + "</a>"
	case "attachment":
		if picture = p.attachments[unescapedPath(name)]; picture.mime == "" {
			err = errors.New("the cell has no such attachment")
		}
	default:
		picture, err = p.nb.readAsset(link[:strings.IndexAny(link+"?", "?#")])
	}
	if err != nil {
		p.nb.warnf("the image %s is left out: %v", link, err)
		return `<span class="missing">[missing image: ` + html.EscapeString(cmp.Or(alt, link)) + "]</span>"
	}
	return picture.imageTag(alt)
}
