package notebook

import (
	"cmp"
	"encoding/json"
	"flag"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"snakelab/core"
	"snakelab/notebook/internal/eval"
)

const refreshHint = "refresh with: go generate ./notebook/internal/literate"

var update = flag.Bool("update", false, "store the built-in notebooks' outputs, and write their .ipynb files")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(name string) *Book { return must(Open(name, nil)) }

func TestMain(m *testing.M) {
	eval.ServeIfWorker()
	os.Exit(m.Run())
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// refresh stores a notebook's outputs. A cell whose output varies keeps the one that "snakelab notebook run" stored.
func refresh(t *testing.T, name string) {
	book, backups := open(name+".md"), must(filepath.Glob(name+".md.bak*"))
	must(book.Check(t.Context()))
	must(book.Save())
	for _, backup := range must(filepath.Glob(name + ".md.bak*")) {
		if !slices.Contains(backups, backup) {
			must(0, os.Remove(backup)) // git has it
		}
	}
	must(open(name + ".md").Save()) // removes the pictures that only the backup linked to
	must(0, os.WriteFile(name+".ipynb", must(book.Encode("ipynb")), 0o666))
}

// Each .ipynb is the export of its Markdown, so running one of them is enough.
func TestEveryNotebookIsCurrent(t *testing.T) {
	for _, name := range append(Builtins(), "what-if.ipynb") {
		t.Run(name, func(t *testing.T) {
			if *update && filepath.Ext(name) != ".ipynb" {
				refresh(t, name)
				return
			}
			if diff, err := open(name).Check(t.Context()); err != nil || diff != "" {
				t.Errorf("error: %v\n%s\n%s", err, diff, refreshHint)
			}
		})
	}
}

func TestEachIpynbIsItsMarkdown(t *testing.T) {
	files, err := filepath.Glob("*.ipynb")
	if err != nil || len(files) != len(Builtins()) {
		t.Fatalf("%v are not one for each of %v (error: %v)", files, Builtins(), err)
	}
	for _, name := range Builtins() {
		exported, err := open(name).Encode("ipynb")
		if err != nil {
			t.Fatal(err)
		}
		if string(exported) != read(t, name+".ipynb") {
			t.Errorf("%s.ipynb is not the export of the Markdown; %s", name, refreshHint)
		}
	}
}

// The names that each form gives a heading, written apart from the converter's.
var (
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notOnHosts = regexp.MustCompile(`[^\pL\pN _-]`)
	hangul     = regexp.MustCompile(`\p{Hangul}`)
	proseLink  = regexp.MustCompile(`(?:^|[^!])\[[^\]\n]*\]\(([^):]*)\)`)
	fenced     = regexp.MustCompile("(?ms)^```.*?^```$")
)

func submatches(pattern *regexp.Regexp, text string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func linksAndAnchors(t *testing.T, name, format string) (links, anchors []string) {
	data, err := open(name).Encode(Format(format))
	if err != nil {
		t.Fatal(err)
	}
	prose := string(data)
	switch format {
	case "html":
		return submatches(regexp.MustCompile(`<a href="([^":]*)"`), prose), submatches(regexp.MustCompile(` id="([^"]*)"`), prose)
	case "ipynb":
		var file struct {
			Cells []struct {
				Kind   string `json:"cell_type"`
				Source []string
			}
		}
		if err := json.Unmarshal(data, &file); err != nil {
			t.Fatal(err)
		}
		prose = ""
		for _, c := range file.Cells {
			if c.Kind == "markdown" {
				prose += strings.Join(c.Source, "") + "\n"
			}
		}
	}
	prose = fenced.ReplaceAllString(prose, "")
	anchors = submatches(regexp.MustCompile(`<div id="(.*)">`), prose)
	for _, title := range submatches(heading, prose) {
		if title = strings.ReplaceAll(title, "`", ""); format == "md" {
			title = strings.ToLower(notOnHosts.ReplaceAllString(title, ""))
		}
		if format == "md" || !hangul.MatchString(title) { // JupyterLab would look for the escaped name
			anchors = append(anchors, strings.ReplaceAll(title, " ", "-"))
		}
	}
	return submatches(proseLink, prose), anchors
}

func TestLinksResolveInEachForm(t *testing.T) {
	for _, format := range []string{"md", "ipynb", "html"} {
		links, anchors := map[string][]string{}, map[string][]string{}
		for _, name := range Builtins() {
			links[name+"."+format], anchors[name+"."+format] = linksAndAnchors(t, name, format)
		}
		if len(links["timing-rule.ko."+format]) < len(core.AllMisreadings()) {
			t.Errorf("too few links in %v", links)
		}
		for from := range links {
			for _, link := range links[from] {
				target, _ := url.PathUnescape(link)
				file, anchor, _ := strings.Cut(target, "#")
				if format == "md" && strings.Contains(file, ".pictures/") {
					continue // an output's HTML, which TestEveryNotebookIsCurrent looks for
				}
				if names, found := anchors[cmp.Or(file, from)]; !found || anchor != "" && !slices.Contains(names, anchor) {
					t.Errorf("%s: %s leads nowhere", from, target)
				}
			}
		}
	}
}

func TestMarkdownComesBackFromJupyter(t *testing.T) {
	for _, name := range []string{"timing-rule", "timing-rule.ko", "what-if"} {
		if back, err := open(name + ".ipynb").Encode("md"); err != nil || string(back) != read(t, name+".md") {
			t.Errorf("%s.ipynb does not give its Markdown back (error: %v)", name, err)
		}
	}
}
