// Package web builds the browser edition, a static site: a board to play with, a judge, and
// the exported notebooks with a script that makes their cells live.
//
// The game and the cells are played by WebAssembly modules, built from the commands board and
// cells. The scripts in assets pass clicks and text to them, and put what comes back in the page.
package web

import (
	"context"
	"embed"
	"html/template"
	"io/fs"
	"os"
	"strings"

	"snakelab/internal/text"
)

//go:embed assets *.html package.json package-lock.json .npmrc pyodide-license.txt
var source embed.FS

// A Site is the content of each file, by its name. All lie in one folder, and link to one another by name alone.
type Site map[string][]byte

// A section is a link at the top of every page.
type section struct {
	name  string
	label text.Phrase
	add   func(builder, page) error
}

var sections = []section{
	{"index", "Board", builder.addBoard},
	{"check", "Check my solution", builder.addCheck},
	{"timing-rule", "The timing rule", builder.addNotebook},
	{"what-if", "What if?", builder.addNotebook},
	{"engines", "The engines", builder.addNotebook},
}

// commonWords are the phrases of every page, by the keys that the templates and scripts use.
var commonWords = map[string]text.Phrase{
	"loading":     "Loading: %v of %v MB",
	"notLoaded":   "Could not load: %v",
	"licenses":    "Licences",
	"completions": "Completions",
}

// Build makes the site from the notebooks in a folder. It needs npm, the Go toolchain and the project's source.
func Build(ctx context.Context, notebooks fs.FS) (Site, error) {
	scratch, err := os.MkdirTemp("", "snakelab-site-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	s := Site{}
	for _, add := range []func(context.Context, string) error{s.addScripts, s.addModules, s.addLicenses} {
		if err := add(ctx, scratch); err != nil {
			return nil, err
		}
	}
	b := builder{s, notebooks, template.Must(template.New("").Option("missingkey=error").ParseFS(source, "*.html"))}
	for _, section := range sections {
		for _, lang := range []text.Language{text.English, text.Korean} {
			if !b.has(section.name, lang) {
				continue
			}
			if err := section.add(b, b.newPage(section.name, lang)); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

type builder struct {
	site      Site
	notebooks fs.FS
	templates *template.Template
}

// has reports whether a section has a page in a language. Only a notebook with no Korean edition lacks one.
func (b builder) has(name string, lang text.Language) bool {
	editions, _ := fs.Glob(b.notebooks, name+".*md") // the pattern is well formed
	return lang == text.English || len(editions) != 1
}

// file names a section's page in the given language, or else in English.
func (b builder) file(name string, lang text.Language) string {
	if lang == text.Korean && b.has(name, lang) {
		return name + ".ko.html"
	}
	return name + ".html"
}

// A page is what the templates "head" and "nav" show.
type page struct {
	File        string
	Language    text.Language
	Words       map[string]string
	Links       []link
	Translation *link

	Script        string
	ModuleSize    int  // in bytes, for the count of what has loaded
	RunsSolutions bool // whether the security policy lets workers run the reader's JavaScript
}

type link struct{ File, Label string }

func (b builder) newPage(name string, lang text.Language) page {
	p := page{File: b.file(name, lang), Language: lang, Words: map[string]string{}}
	p.addWords(commonWords)
	for _, section := range sections {
		p.Links = append(p.Links, link{b.file(section.name, lang), lang.Translate(section.label)})
	}
	if lang == text.Korean {
		p.Translation = &link{b.file(name, text.English), "English"}
	} else if b.has(name, text.Korean) {
		p.Translation = &link{b.file(name, text.Korean), "한국어"}
	}
	return p
}

func (p page) addWords(words map[string]text.Phrase) {
	for key, phrase := range words {
		p.Words[key] = p.Language.Translate(phrase)
	}
}

func (b builder) fill(name string, data any) (string, error) {
	var html strings.Builder
	err := b.templates.ExecuteTemplate(&html, name, data)
	return html.String(), err
}
