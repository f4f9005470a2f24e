package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	"snakelab/internal/process"
)

// A firefox is a tab of a headless Firefox, driven over WebDriver BiDi.
type firefox struct {
	t       *testing.T
	socket  *websocket.Conn
	context string
	sent    int
}

type object = map[string]any

func openFirefox(t *testing.T) *firefox {
	// Whatever Firefox would fetch for itself goes to a proxy that has nothing.
	nothing := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(nothing.Close)
	proxy, _ := url.Parse(nothing.URL)
	profile, prefs := t.TempDir(), `user_pref("network.proxy.type", 1); user_pref("network.proxy.failover_direct", false); user_pref("network.proxy.allow_bypass", false);`
	for _, scheme := range []string{"http", "ssl"} {
		prefs += fmt.Sprintf(`user_pref("network.proxy.%s", %q); user_pref("network.proxy.%[1]s_port", %[3]s);`, scheme, proxy.Hostname(), proxy.Port())
	}
	putFile(t, filepath.Join(profile, "user.js"), []byte(prefs))

	const origin = "http://localhost"
	cmd := exec.Command(need(t, "firefox-esr"), "--headless", "--profile", profile, "--remote-debugging-port", "0", "--remote-allow-origins", origin)
	cmd.Env = append(os.Environ(), "HOME="+profile)
	said, err := cmd.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	browser, err := process.Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	watch := time.AfterFunc(4*patience, browser.Kill)
	t.Cleanup(func() { watch.Stop(); browser.Kill(); _ = browser.Wait() })
	address, found, lines := "", false, bufio.NewScanner(said)
	for !found && lines.Scan() {
		address, found = strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on ")
	}
	go func() {
		for lines.Scan() { // or a full pipe would stall it
		}
	}()
	f := &firefox{t: t}
	if f.socket, err = websocket.Dial(address+"/session", "", origin); err != nil {
		t.Fatal(err)
	}
	f.call("session.new", object{"capabilities": object{}})
	f.context = f.call("browsingContext.create", object{"type": "tab"}).Context
	return f
}

// A bidiResult has the fields that these tests read, of any command's result.
type bidiResult struct {
	Context string
	Result  struct{ Value any }
}

func (f *firefox) call(method string, params object) bidiResult {
	f.t.Helper()
	f.sent++
	var reply struct {
		Message string
		Result  bidiResult
	}
	err := websocket.JSON.Send(f.socket, object{"id": f.sent, "method": method, "params": params})
	if err == nil {
		err = websocket.JSON.Receive(f.socket, &reply)
	}
	if err != nil || reply.Message != "" {
		f.t.Fatalf("%s: %s %v", method, reply.Message, err)
	}
	return reply.Result
}

func (f *firefox) open(address string) {
	f.t.Helper()
	f.call("browsingContext.navigate", object{"context": f.context, "url": address, "wait": "complete"})
}

// evaluate returns nil if the script throws.
func (f *firefox) evaluate(script string) any {
	f.t.Helper()
	return f.call("script.evaluate", object{"expression": script, "target": object{"context": f.context}, "awaitPromise": true}).Result.Value
}

// awaitText waits until an element is there, and has a piece of text.
func (f *firefox) awaitText(selector, piece string) {
	f.t.Helper()
	quoted, _ := json.Marshal(selector)
	for start := time.Now(); ; time.Sleep(100 * time.Millisecond) {
		text, there := f.evaluate(fmt.Sprintf(`document.querySelector(%s).textContent`, quoted)).(string)
		if there && strings.Contains(text, piece) {
			return
		}
		if time.Since(start) > patience {
			f.t.Fatalf("%s says %q, want %q", selector, text, piece)
		}
	}
}

// WebDriver's names for keys that have no character.
const (
	tabKey     = "\ue004"
	enterKey   = "\ue007"
	shiftKey   = "\ue008"
	controlKey = "\ue009"
	escapeKey  = "\ue00c"
)

// press types keys into an element, while it holds down the given modifier, if any.
func (f *firefox) press(selector, held, keys string) {
	f.t.Helper()
	f.evaluate(fmt.Sprintf(`document.querySelector(%q).focus()`, selector))
	var actions []object
	for _, key := range held + keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)})
		if string(key) != held {
			actions = append(actions, object{"type": "keyUp", "value": string(key)})
		}
	}
	f.call("input.performActions", object{"context": f.context, "actions": []object{{"type": "key", "id": "keyboard", "actions": actions}}})
	f.call("input.releaseActions", object{"context": f.context})
}

func (f *firefox) typeOver(selector, text string) {
	f.t.Helper()
	f.press(selector, controlKey, "a")
	f.press(selector, "", text)
}

func TestSiteInFirefox(t *testing.T) {
	if os.Getenv("SNAKELAB_RELEASE") == "" {
		t.Skip("set SNAKELAB_RELEASE=1 to try the site in Firefox")
	}
	site, f := hostSite(t), openFirefox(t)
	f.open(site.root)
	f.awaitText("#answer", "9")
	f.typeOver("#input", "2 0 1 1 D")
	f.awaitText("#answer", "3")

	f.typeOver("#printed", "2")
	f.awaitText("figure + figure figcaption", ": 2")

	f.open(site.root + "check.html")
	for _, c := range []struct{ language, source, report string }{
		{"python", "print(len(open(0).read()) + nothing)", "NameError"},
		{"javascript", "null.length", "at solution.js:1"},
		{"go", "package main; func main() { unused := 1 }", "declared and not used"},
	} {
		f.awaitText("#desk:not([inert]) #check:enabled", "Check")
		f.press(fmt.Sprintf("[value=%s]", c.language), "", " ")
		f.typeOver(".cm-content", c.source)
		f.press(".cm-content", shiftKey, enterKey)
		f.awaitText("#report", c.report)
		f.awaitText(".error-line", c.source)
	}

	first, second := cellAt(1), cellAt(2)
	f.open(site.root + "timing-rule.html")
	f.typeOver(first.editor(), "g := Sample(2)")
	f.typeOver(second.editor(), "g.Run().Seconds * 2")
	f.press(second.editor(), shiftKey, enterKey)
	f.awaitText(second.outputs(), "42")

	f.typeOver(second.editor(), "g.Run().Sec")
	f.awaitText(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)", "Seconds")
	f.press(second.editor(), "", tabKey+" + nothing"+escapeKey+tabKey+enterKey)
	f.awaitText(".error-line", "g.Run().Seconds + nothing")

	f.typeOver(second.editor(), `println("looping"); for {}`)
	f.press(second.editor(), shiftKey, enterKey)
	f.awaitText(second.outputs(), "looping")
	f.press("#stop", "", enterKey)
	f.awaitText("#status", "Stopped")

	f.open(site.root + "timing-rule.html")
	f.awaitText(second.note(), "skipped")
	f.evaluate(fillStorage)
	f.typeOver(second.editor(), "g.Size() * 100 // longer than what the full storage holds")
	f.press(second.editor(), shiftKey, enterKey)
	f.awaitText(second.outputs(), "1000")
	f.awaitText("#not-kept:not([hidden])", "Download them")
}
