package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A jupyterLab is a server on loopback that has never seen a notebook, and so trusts none.
type jupyterLab struct{ root, address, token string }

func startJupyterLab(t *testing.T) jupyterLab {
	program, home := need(t, "jupyter-lab"), t.TempDir()
	if out, err := exec.Command("snakelab", "kernel", "install", "--prefix", home).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for name, settings := range map[string]string{
		"notebook-extension/tracker":      `{"windowingMode": "none"}`, // render the cells out of sight too
		"apputils-extension/notification": `{"fetchNews": "false", "checkForUpdates": false}`,
	} {
		putFile(t, filepath.Join(home, "settings", "@jupyterlab", name+".jupyterlab-settings"), []byte(settings))
	}

	server := jupyterLab{root: t.TempDir(), token: rand.Text()}
	ctx, stop := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, program, "--no-browser", "-y", "--allow-root", "--ip=127.0.0.1", "--port=0",
		"--expose-app-in-browser", "--LabApp.extension_manager=readonly", "--ServerApp.root_dir="+server.root)
	cmd.Env = append(os.Environ(), "JUPYTER_TOKEN="+server.token, "JUPYTER_PATH="+filepath.Join(home, "share", "jupyter"))
	for name, dir := range map[string]string{
		"JUPYTER_CONFIG_DIR": "config", "JUPYTER_DATA_DIR": "data", "JUPYTER_RUNTIME_DIR": "runtime",
		"JUPYTERLAB_SETTINGS_DIR": "settings", "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
	} {
		cmd.Env = append(cmd.Env, name+"="+filepath.Join(home, dir))
	}
	cmd.Stderr = t.Output()
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // so that it stops its kernels
	cmd.WaitDelay = 30 * time.Second
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		stop()
		_ = cmd.Wait() // it reports the interrupt
	})
	server.address = awaitServer(t, filepath.Join(home, "runtime", "jpserver-*.json"))
	return server
}

// awaitServer returns the address that a server writes to its file, once it answers there.
func awaitServer(t *testing.T, pattern string) string {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		var info struct{ Port int }
		files, _ := filepath.Glob(pattern)
		if len(files) == 0 {
			continue
		}
		if text, err := os.ReadFile(files[0]); err != nil || json.Unmarshal(text, &info) != nil {
			continue // half written
		}
		address := fmt.Sprintf("127.0.0.1:%d", info.Port)
		if conn, err := net.Dial("tcp", address); err == nil {
			conn.Close()
			return address
		}
	}
	t.Fatal("JupyterLab did not start")
	return ""
}

func putFile(t testing.TB, name string, content []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, content, 0o644); err != nil {
		t.Fatal(err)
	}
}

// Scripts for the notebook that is in front.
const (
	frontNotebook = `[...jupyterapp.shell.widgets("main")].find(w => w.isVisible)`
	shownPictures = frontNotebook + `.content.widgets
		.flatMap(cell => cell.outputArea?.widgets.filter((_, i) => "image/svg+xml" in cell.model.outputs.get(i).data) ?? [])
		.map(output => output.node.querySelector("img")).filter(i => i?.naturalWidth > 0 && i.width > 0)`
)

func TestJupyterLabShowsPictures(t *testing.T) {
	b := openTab(t)
	server := startJupyterLab(t)
	b.do(chromedp.Navigate("http://" + server.address + "/lab?token=" + server.token))
	b.await(`document.querySelector(".jp-LauncherCard") !== null`)

	t.Run("stored", func(t *testing.T) { tab{t, b.ctx}.seeStoredPictures(server) })
	t.Run("fresh", func(t *testing.T) { tab{t, b.ctx}.seeFreshPictures(server) })
}

func (b tab) seeStoredPictures(server jupyterLab) {
	t := b.t
	files, _ := filepath.Glob("../../notebook/*.ipynb")
	total := 0
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		name, pictures := filepath.Base(file), strings.Count(string(content), `"image/svg+xml":`)
		putFile(t, filepath.Join(server.root, name), content)
		b.openNotebook(name)
		b.await(fmt.Sprintf("%s.length === %d", shownPictures, pictures))
		if evaluateIn[bool](b, `[...`+frontNotebook+`.model.cells].some(c => c.trusted && c.outputs?.length)`) {
			t.Errorf("%s is trusted, so it proves nothing", name)
		}
		b.do(chromedp.Evaluate[chromedp.Void](shownPictures + `[0]?.scrollIntoView({block: "center"})`))
		b.screenshot(name)
		total += pictures
	}
	if total == 0 {
		t.Fatal("no committed notebook has a picture")
	}
}

func (b tab) seeFreshPictures(server jupyterLab) {
	t := b.t
	putFile(t, filepath.Join(server.root, "new.ipynb"), []byte(`{"nbformat": 4, "nbformat_minor": 5, "cells": [],
		"metadata": {"kernelspec": {"name": "snakelab", "display_name": "snakelab"}}}`))
	b.openNotebook("new.ipynb")
	for i, cell := range []string{"draw.Game(Sample(1))", "draw.Game(Sample(1))", "Show(draw.Game(Sample(2)))", "draw.Game(Generate(Laps, 100, 1))"} {
		b.runCell(cell)
		b.await(fmt.Sprintf("%s.length === %d", shownPictures, i+1))
		if !b.moves(shownPictures + ".at(-1)") {
			t.Fatalf("the snake of fresh cell %d, %s, does not move", i+1, cell)
		}
	}
	b.screenshot("run")

	const frame = frontNotebook + `.node.querySelector("iframe")`
	b.runCell("draw.HTML(Sample(2))")
	b.await(frame + " !== null")
	b.do(chromedp.Evaluate[chromedp.Void](frame + `.scrollIntoView({block: "center"})`))
	if !b.moves(frame, chromedp.Evaluate[chromedp.Void](frame+".contentWindow.focus()"), chromedp.KeyEvent(kb.ArrowRight)) {
		t.Fatal("the replay page in a cell does not obey its keys")
	}
	b.screenshot("page")
}

func (b tab) runCell(code string) {
	b.t.Helper()
	b.do(chromedp.Evaluate[chromedp.Void](`void `+frontNotebook+`.content.activeCell.editor.focus()`),
		chromedp.KeyEvent(code), chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(kb.ModifierShift)))
}

// openNotebook brings a notebook to the front and waits for its kernel.
func (b tab) openNotebook(name string) {
	b.t.Helper()
	b.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf(`void jupyterapp.commands.execute("docmanager:open", {path: %q})`, name)))
	b.await(fmt.Sprintf(`%s?.context?.path === %q && %[1]s.sessionContext.session?.kernel?.status === "idle"`, frontNotebook, name))
}
