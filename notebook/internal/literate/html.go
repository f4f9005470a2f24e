package literate

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"

	"snakelab/notebook/internal/highlight"
)

//go:embed page.css
var pageStyle string

// pageHead has a policy under which the page can run nothing and fetch nothing, whatever it holds.
const pageHead = `<!DOCTYPE html>
<html%s>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>%s</title>
<style>
%s</style>
</head>
<body>
<main>
`

// html returns the notebook as a page that needs no other file.
func (nb *Notebook) html() ([]byte, error) {
	var b bytes.Buffer
	blocks := nb.blocks()
	title, language := nb.titleIn(blocks), ""
	if strings.ContainsFunc(title, func(r rune) bool { return unicode.Is(unicode.Hangul, r) }) {
		language = ` lang="ko"` // a browser chooses its fonts by it
	}
	fmt.Fprintf(&b, pageHead, language, html.EscapeString(title), pageStyle)

	prose := &proseRenderer{nb: nb}
	r := newMarkdown().Renderer()
	r.AddOptions(renderer.WithNodeRenderers(util.Prioritized(prose, 0)))
	for _, block := range blocks {
		if block.node == nil {
			b.WriteString(cellHTML(block.cell))
			continue
		}
		prose.cell = block.cell
		if err := r.Render(&b, block.source, block.node); err != nil {
			return nil, fmt.Errorf("%s: %w", nb.path, err)
		}
	}
	b.WriteString("</main>\n</body>\n</html>\n")
	return b.Bytes(), nil
}

func cellHTML(c *cell) string {
	if c.kind != codeCell {
		return preformatted("raw", c.source)
	}
	var page strings.Builder
	page.WriteString("<div class=\"cell\">\n" + goHTML(c.source))
	for _, o := range c.outputs {
		page.WriteString(outputHTML(o))
	}
	return page.String() + "</div>\n"
}

func outputHTML(o output) string {
	text := preformatted(string(o.kind), o.text)
	mime, content, hasImage := o.image()
	if !hasImage {
		return text
	}
	if !o.tabular() {
		text = foldedText + text + textEnd + "\n"
	}
	return "<figure>" + imageTag(mime, content, altText(o.rich[mimeSVG])) + "</figure>\n" + text
}

func preformatted(class, text string) string {
	return `<pre class="` + class + `"><samp>` + html.EscapeString(visible(text)) + "</samp></pre>\n"
}

func goHTML(code string) string {
	var b strings.Builder
	for _, span := range highlight.Spans(visible(code)) {
		if span.Class == highlight.Plain {
			b.WriteString(html.EscapeString(span.Text))
		} else {
			fmt.Fprintf(&b, `<span class="%s">%s</span>`, span.Class, html.EscapeString(span.Text))
		}
	}
	return "<pre><code>" + b.String() + "</code></pre>\n"
}

// proseRenderer replaces goldmark's rendering of the nodes that could bring in
// markup or reach for another file.
type proseRenderer struct {
	nb   *Notebook
	cell *cell // being rendered
}

func (p *proseRenderer) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	for _, kind := range []ast.NodeKind{ast.KindRawHTML, ast.KindHTMLBlock, ast.KindImage} {
		r.Register(kind, p.render)
	}
}

func (p *proseRenderer) render(w util.BufWriter, source []byte, node ast.Node, entering bool) (_ ast.WalkStatus, err error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	var page string
	if image, ok := node.(*ast.Image); !ok {
		page = escapedHTML(node, source)
	} else if page, err = p.image(image, source); err != nil {
		return ast.WalkStop, err
	}
	_, err = w.WriteString(page)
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

var imageTypes = map[string]string{
	".svg": mimeSVG, ".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif", ".webp": "image/webp",
}

// image puts a local or attached image into the page. One on the web becomes a link.
func (p *proseRenderer) image(node *ast.Image, source []byte) (string, error) {
	link, alt := string(node.Destination), terminal{source: source}.inlines(node)
	scheme, name, _ := strings.Cut(link, ":")
	switch strings.ToLower(scheme) {
	case "data":
		return `<img alt="` + html.EscapeString(alt) + `" src="` + html.EscapeString(link) + `">`, nil
	case "http", "https":
		return `<a href="` + html.EscapeString(link) + `">` + html.EscapeString(cmp.Or(alt, link)) + "</a>", nil
	case "attachment":
		if mime, content, found := p.cell.attachment(unescapedPath(name)); found {
			return imageTag(mime, content, alt), nil
		}
		return "", fmt.Errorf("image %s: the cell has no such attachment", link)
	}
	mime, isImage := imageTypes[strings.ToLower(path.Ext(link))]
	if !isImage {
		return html.EscapeString(alt), nil
	}
	content, err := p.nb.readBeside(unescapedPath(link))
	if err != nil {
		return "", fmt.Errorf("image %s: %w", link, err)
	}
	return imageTag(mime, string(content), alt), nil
}

// unescapedPath takes a link that is not validly escaped, such as 100%.png, as it stands.
func unescapedPath(link string) string {
	if name, err := url.PathUnescape(link); err == nil {
		return name
	}
	return link
}

// readBeside reads a file whose path starts from the notebook's folder, and may leave it.
func (nb *Notebook) readBeside(name string) ([]byte, error) {
	if nb.embedded {
		return fs.ReadFile(nb.folder, path.Clean(name))
	}
	return os.ReadFile(filepath.Join(filepath.Dir(nb.path), filepath.FromSlash(name)))
}
