// Package web builds the browser edition, a static site. Its first page is a board to play
// with, and the others are the exported notebooks with a script that makes their cells live.
//
// The game and the cells are played by two WebAssembly modules, built from the packages board and
// live. The scripts in assets only pass clicks and text to them, and put what comes back in the page.
package web

import (
	"context"
	"embed"
	"html/template"
	"io/fs"
	"strings"

	"snakelab/core"
	"snakelab/core/judge"
	"snakelab/notebook/internal/literate"
)

var (
	//go:embed assets
	assets embed.FS
	//go:embed pages.html
	pagesText string
)

// A Site is the content of each file, by its name. All lie in one folder, and link to one another by name alone.
type Site map[string][]byte

// pageNames are in the order of the links at the top. All but the first are notebooks.
var pageNames = []string{"index", "timing-rule", "what-if", "engines"}

// Build makes the site from the notebooks in a folder. It needs the Go toolchain and the project's source.
func Build(ctx context.Context, notebooks fs.FS) (Site, error) {
	s := Site{}
	if err := s.addModules(ctx); err != nil {
		return nil, err
	}
	entries, _ := assets.ReadDir("assets") // embedded files can be read
	for _, entry := range entries {
		s[entry.Name()], _ = assets.ReadFile("assets/" + entry.Name())
	}
	b := builder{s, notebooks, template.Must(template.New("").Option("missingkey=error").Parse(pagesText))}
	for _, name := range pageNames {
		for _, l := range []language{english, korean} {
			if !b.has(name, l) {
				continue
			}
			if err := b.addPage(name, l); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

// A language is an index into each phrase of words.
type language int

const (
	english language = iota
	korean
)

// stem is the name of a page's files, without their extension.
func (l language) stem(name string) string { return name + [...]string{"", ".ko"}[l] }

type builder struct {
	site      Site
	notebooks fs.FS
	templates *template.Template
}

func (b builder) has(name string, l language) bool {
	_, err := fs.Stat(b.notebooks, l.stem(name)+".md")
	return name == pageNames[0] || err == nil
}

// A page is what the templates show.
type page struct {
	File        string
	Words       map[string]string
	Links       []link
	Translation *link
	ModuleSize  int

	IsBoard     bool
	Style       template.CSS
	Misreadings []misreading

	Notebook string // the file that a download starts from
}

type link struct{ File, Label string }

type misreading struct{ Name, Link, Sentence string }

// link leads to a page in the given language, or else in English.
func (b builder) link(name string, l language) link {
	if b.has(name, l) {
		return link{l.stem(name) + ".html", words[name][l]}
	}
	return link{name + ".html", words[name][l]}
}

func (b builder) addPage(name string, l language) error {
	p := page{File: b.link(name, l).File, Words: map[string]string{}}
	for key, phrase := range words {
		p.Words[key] = phrase[l]
	}
	for _, other := range pageNames {
		p.Links = append(p.Links, b.link(other, l))
	}
	if other := korean - l; b.has(name, other) {
		p.Translation = &link{b.link(name, other).File, words["name"][other]}
	}
	if name == pageNames[0] {
		return b.addBoard(p, l)
	}
	return b.addNotebook(p, l.stem(name))
}

func (b builder) addBoard(p page, l language) error {
	p.IsBoard, p.Style, p.ModuleSize = true, template.CSS(literate.Style), len(b.site[moduleFile("board")])
	for _, rule := range core.AllMisreadings() {
		name := rule.String()
		p.Misreadings = append(p.Misreadings, misreading{name, b.link("timing-rule", l).File + "#" + name, judge.Describe(rule, l == korean)})
	}
	html, err := b.fill("board", p)
	b.site[p.File] = []byte(html)
	return err
}

func (b builder) addNotebook(p page, stem string) error {
	nb, err := literate.OpenEmbedded(b.notebooks, stem+".md", nil)
	if err != nil {
		return err
	}
	p.Notebook, p.ModuleSize = stem+".ipynb", len(b.site[moduleFile("cells")])
	if b.site[p.Notebook], err = nb.Encode(literate.Jupyter); err != nil {
		return err
	}
	head, err := b.fill("head", p)
	if err != nil {
		return err
	}
	top, err := b.fill("top", p)
	b.site[p.File] = nb.LivePage(head, top)
	return err
}

func (b builder) fill(name string, p page) (string, error) {
	var html strings.Builder
	err := b.templates.ExecuteTemplate(&html, name, p)
	return html.String(), err
}
