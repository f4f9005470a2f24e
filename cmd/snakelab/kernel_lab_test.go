package main

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

// TestJupyterLabKeepsUpWithACell looks at what is left on the page once each cell has ended.
func TestJupyterLabKeepsUpWithACell(t *testing.T) {
	b := openTab(t)
	server := startJupyterLab(t)
	putFile(t, filepath.Join(server.root, "new.ipynb"), []byte(`{"nbformat": 4, "nbformat_minor": 5, "cells": [],
		"metadata": {"kernelspec": {"name": "snakelab", "display_name": "snakelab"}}}`))
	b.do(chromedp.Navigate("http://" + server.address + "/lab?token=" + server.token))
	b.await(`document.querySelector(".jp-LauncherCard") !== null`)
	b.openNotebook("new.ipynb")
	cell := func(i int) string { return fmt.Sprintf("%s.content.widgets[%d]", frontNotebook, i) }
	hasEnded := func(i int) { b.await(fmt.Sprintf(`%s.model.executionCount === %d`, cell(i), i+1)) }

	b.runCell(`s := Generate(Laps, 30, 1); v := Live(s.At(0)); for t := 1; t <= 2694; t++ { v.Update(s.At(t)) }; s.At(2694)`)
	hasEnded(0)
	b.await(fmt.Sprintf(`(p => p.length === 2 && p[0].src === p[1].src)(%s)`, shownPictures))

	const slow = `func(int) Scenario { time.Sleep(50*time.Millisecond); return Board(2) }`
	for i, before := range []string{"", `fmt.Println("kept"); `} {
		shown := cell(i+1) + ".outputArea.node.innerText"
		b.runCell(before + `_ = Sweep(1, 9999, ` + slow + `)`)
		b.await(shown + `.includes("of 9999")`)
		b.await(fmt.Sprintf("%s !== %q", shown, evaluateIn[string](b, shown)))
		b.do(chromedp.Evaluate[chromedp.Void](`void jupyterapp.commands.execute("notebook:interrupt-kernel")`))
		hasEnded(i + 1)
		b.await(fmt.Sprintf(`%s.includes("interrupted") && !%[1]s.includes("of 9999") && %[1]s.includes("kept") === %t`, shown, before != ""))
	}
	b.screenshot("run")
}
