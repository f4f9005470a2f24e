package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"snakelab/notebook"
)

var builtSite = sync.OnceValues(func() (map[string][]byte, error) { return notebook.Site(context.Background()) })

// A host is a plain file server that has the browser edition under a path of its own.
type host struct {
	root     string
	served   *sync.Map // the size of each file that was asked for
	replaced *sync.Map // the content of each file that is served in place of the site's
}

func hostSite(t testing.TB) host {
	if os.Getenv("SNAKELAB_CI") == "" {
		t.Skip("set SNAKELAB_CI=1 to build the browser edition and try it")
	}
	site, err := builtSite()
	if err != nil {
		t.Fatal(err)
	}
	h := host{served: new(sync.Map), replaced: new(sync.Map)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/any/path/"), "index.html")
		content, ok := site[name]
		if !ok {
			t.Errorf("the page asked for %s", r.URL)
			http.NotFound(w, r)
			return
		}
		if other, ok := h.replaced.Load(name); ok {
			content = other.([]byte)
		}
		h.served.Store(name, int64(len(content)))
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	}))
	t.Cleanup(server.Close)
	h.root = server.URL + "/any/path/"
	return h
}

// A visit is a tab of Chromium on the browser edition.
type visit struct {
	tab
	host
}

func visitSite(t testing.TB) visit { return visit{host: hostSite(t), tab: openTab(t)} }

// loaded returns the bytes of all the files that were asked for so far.
func (v visit) loaded() (total int64) {
	for _, size := range v.served.Range {
		total += size.(int64)
	}
	return total
}

func (v visit) text(selector string) string {
	v.t.Helper()
	return evaluateIn[string](v.tab, fmt.Sprintf(`(e => e.matches("input, textarea, select") ? e.value : e.textContent)(document.querySelector(%q))`, selector))
}

func (v visit) wantText(selector, pattern string) {
	v.t.Helper()
	if got := v.text(selector); !regexp.MustCompile(pattern).MatchString(got) {
		v.t.Errorf("%s says %q, want %s", selector, got, pattern)
	}
}

func (v visit) click(selector string) { v.t.Helper(); v.do(chromedp.Click(chromedp.CSS(selector))) }

// lookAtBothWidths wants the page to fit a phone. With go test -artifacts it takes screenshots, light and dark.
func (v visit) lookAtBothWidths(name string) {
	v.t.Helper()
	look := func(name string) {
		if flag.Lookup("test.artifacts").Value.String() != "true" {
			return
		}
		for _, theme := range []string{"dark", "light"} {
			media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}}
			if _, err := chromedp.Call(v.ctx, emulation.SetEmulatedMedia, media); err != nil {
				v.t.Fatal(err)
			}
			v.screenshot(name + "-" + theme)
		}
	}
	look(name)
	v.do(chromedp.EmulateViewport(375, 1400))
	look(name + "-phone")
	if width := evaluateIn[int](v.tab, `document.documentElement.scrollWidth`); width > 375 {
		v.t.Errorf("%s is %d pixels wide on a phone", name, width)
	}
	v.do(chromedp.EmulateViewport(1280, 1000))
}

func TestSiteLinksResolve(t *testing.T) {
	v := visitSite(t)
	site, _ := builtSite()
	for name := range site {
		if path.Ext(name) != ".html" {
			continue
		}
		v.do(chromedp.Navigate(v.root + name))
		for _, link := range evaluateIn[[]string](v.tab, `[...document.links].filter(a => a.origin === origin).map(a => decodeURI(a.href))`) {
			file, anchor, _ := strings.Cut(strings.TrimPrefix(link, v.root), "#")
			if site[file] == nil || anchor != "" && !strings.HasPrefix(anchor, "game=") && !strings.Contains(string(site[file]), `id="`+anchor+`"`) {
				t.Errorf("%s links to %s", name, link)
			}
		}
	}
}

func TestSiteShipsItsLicences(t *testing.T) {
	hostSite(t)
	site, _ := builtSite()
	var lock struct{ Packages map[string]struct{ Dev bool } }
	pinned := readFile(t, "../../notebook/internal/web/package-lock.json")
	if err := json.Unmarshal([]byte(pinned), &lock); err != nil || strings.Contains(pinned, `"resolved"`) {
		t.Errorf("the lock file names a registry, or is broken: %v", err)
	}
	names := []string{"Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "traefik/yaegi", "yuin/goldmark"}
	for folder, pkg := range lock.Packages {
		if !pkg.Dev && folder != "" {
			names = append(names, strings.TrimPrefix(folder, "node_modules/")+" ====")
		}
	}
	for _, name := range names {
		if !bytes.Contains(site["licenses.txt"], []byte(name)) {
			t.Errorf("licenses.txt lacks %s", name)
		}
	}
}
