package main

import (
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"

	"snakelab/notebook"
)

var builtSite = sync.OnceValues(func() (map[string][]byte, error) { return notebook.Site(context.Background()) })

// A visit is a tab on the browser edition, which a plain file server has under a path of its own.
type visit struct {
	tab
	root   string
	served *sync.Map // the size of each file that was asked for
}

func visitSite(t testing.TB) visit {
	if os.Getenv("SNAKELAB_CI") == "" {
		t.Skip("set SNAKELAB_CI=1 to build the browser edition and try it")
	}
	v := visit{tab: openTab(t), served: new(sync.Map)}
	site, err := builtSite()
	if err != nil {
		t.Fatal(err)
	}
	folder := fstest.MapFS{}
	for name, content := range site {
		folder["any/path/"+name] = &fstest.MapFile{Data: content}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		info, err := fs.Stat(folder, strings.Trim(r.URL.Path, "/"))
		if err != nil {
			t.Errorf("the page asked for %s", r.URL)
			return
		}
		v.served.Store(info.Name(), info.Size())
		http.FileServerFS(folder).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	v.root = server.URL + "/any/path/"
	return v
}

// loaded returns the bytes of all the files that were asked for so far.
func (v visit) loaded() (total int64) {
	for _, size := range v.served.Range {
		total += size.(int64)
	}
	return total
}

func (v visit) text(selector string) string {
	v.t.Helper()
	return evaluateIn[string](v.tab, fmt.Sprintf(`(e => e.value ?? e.textContent)(document.querySelector(%q))`, selector))
}

func (v visit) wantText(selector, pattern string) {
	v.t.Helper()
	if got := v.text(selector); !regexp.MustCompile(pattern).MatchString(got) {
		v.t.Errorf("%s says %q, want %s", selector, got, pattern)
	}
}

func (v visit) click(selector string) { v.t.Helper(); v.do(chromedp.Click(chromedp.CSS(selector))) }

// fill replaces the text of a field, as pasting would.
func (v visit) fill(selector, text string) {
	v.t.Helper()
	evaluateIn[bool](v.tab, fmt.Sprintf(`(e => (e.focus(), e.select(), document.execCommand("insertText", false, %q)))(document.querySelector(%q))`, text, selector))
}

// lookAtBothWidths takes screenshots, and wants the page to fit a phone.
func (v visit) lookAtBothWidths(name string) {
	v.t.Helper()
	v.screenshot(name)
	v.do(chromedp.EmulateViewport(375, 1400))
	v.screenshot(name + "-phone")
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
