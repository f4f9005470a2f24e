package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"snakelab/notebook"
)

// Each link of the built-in notebooks is clicked, and must bring its notebook to the front and its heading into sight.
func TestLinksLeadSomewhereInJupyterLab(t *testing.T) {
	const links = `[...` + frontNotebook + `.node.querySelectorAll(".jp-MarkdownCell .jp-RenderedMarkdown a:not(.jp-InternalAnchorLink)")]
		.filter(a => a.host === location.host)`
	b := openTab(t)
	server := startJupyterLab(t)
	for _, name := range notebook.Builtins() {
		book, err := notebook.Open(name, nil)
		if err != nil {
			t.Fatal(err)
		}
		data, err := book.Encode("ipynb")
		if err != nil {
			t.Fatal(err)
		}
		putFile(t, filepath.Join(server.root, name+".ipynb"), data)
	}
	b.do(chromedp.Navigate("http://" + server.address + "/lab?token=" + server.token))
	b.await(`document.querySelector(".jp-LauncherCard") !== null`)

	total := 0
	for _, name := range notebook.Builtins() {
		b.openNotebook(name + ".ipynb")
		b.await(frontNotebook + `.content.widgets.every(c => c.model.type !== "markdown" || c.node.querySelector(".jp-RenderedMarkdown")?.textContent)`)
		targets := evaluateIn[[]string](b, links+`.map(a => decodeURIComponent(
			(a.getAttribute("href").startsWith("#") ? "" : a.pathname.split("/").pop()) + a.hash))`)
		total += len(targets)
		answers := evaluateIn[[]bool](b, `[...`+frontNotebook+`.node.querySelectorAll(".jp-MarkdownCell details pre")].map(p => p.checkVisibility())`)
		if slices.Contains(answers, true) || name == "timing-rule" && len(answers) == 0 {
			t.Errorf("%s: the answers should be there and folded away; in sight: %v", name, answers)
		}
		for i, target := range targets {
			file, heading, _ := strings.Cut(target, "#")
			b.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf(`%s[%d].scrollIntoView(), %[1]s[%[2]d].click()`, links, i)))
			if file != "" {
				b.await(fmt.Sprintf(`%s?.context?.path === %q && %[1]s.content.widgets?.length > 0`, frontNotebook, file))
			}
			if heading != "" {
				b.await(fmt.Sprintf(`[...%s.node.querySelectorAll("[data-jupyter-id], [id]")].filter(h => (h.dataset.jupyterId ?? h.id) === %q)
					.some(h => h.getBoundingClientRect().top > 0 && h.getBoundingClientRect().top < innerHeight)`, frontNotebook, heading))
			}
			if file != "" {
				b.openNotebook(name + ".ipynb")
			}
		}
	}
	if total == 0 {
		t.Error("no notebook has a link")
	}
}
