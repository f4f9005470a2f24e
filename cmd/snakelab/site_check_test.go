package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"snakelab/core"
)

func (v visit) openCheck(file string) {
	v.t.Helper()
	v.do(chromedp.Navigate(v.root+file), chromedp.WaitVisible(chromedp.CSS("#desk:not([inert])")))
}

func (v visit) startCheck(source string) {
	v.t.Helper()
	v.pasteOver(".cm-editor", source) // the middle of .cm-content is out of sight if a line is long
	if held := evaluateIn[string](v.tab, `JSON.parse(sessionStorage["snakelab solution " + new URL(".", location.href).pathname]).text`); held != source {
		v.t.Fatalf("after the paste the editor holds\n%s", held)
	}
	v.click("#check")
}

// check pastes a solution, and returns the page's verdict on it.
func (v visit) check(source string) string {
	v.t.Helper()
	v.startCheck(source)
	v.do(chromedp.WaitVisible(chromedp.CSS("#check:enabled"))) // a check may outlast the patience of await
	return evaluateIn[string](v.tab, `(e => e.hidden ? document.getElementById("status").textContent : e.dataset.verdict)(document.getElementById("result-of-check"))`)
}

// A variant is one of the project's solutions, with each old text replaced by the new one after it.
type variant struct {
	name, file string
	edits      []string
	verdict    string
	line       int // that is marked
}

const (
	rightPython = "../../internal/solution/testdata/right.py"
	rightNode   = "../../internal/solution/testdata/right.js"
	rightGo     = "../../internal/solution/testdata/right.go"
	wrongPython = "../../docs/examples/wrong.py"

	pythonStart = "n = int(input())"
	nodeRead    = `const lines = require("fs").readFileSync("./dev/stdin").toString().trim().split("\n");`
	nodeEnd     = "console.log(second);"
)

func (c variant) source(t testing.TB) string {
	t.Helper()
	content, err := os.ReadFile(c.file)
	if err != nil {
		t.Fatal(err)
	}
	source := string(content)
	for i := 0; i < len(c.edits); i += 2 {
		if !strings.Contains(source, c.edits[i]) {
			t.Fatalf("%s lacks %q", c.file, c.edits[i])
		}
		source = strings.Replace(source, c.edits[i], c.edits[i+1], 1)
	}
	return source
}

// wantTheCommandsReport compares the verdict, the diagnosis and the headline.
func (v visit) wantTheCommandsReport(t *testing.T, c variant) {
	v.t = t
	need(t, map[string]string{".py": "python3", ".js": "node", ".go": "go"}[filepath.Ext(c.file)])
	file := filepath.Join(t.TempDir(), "solution"+filepath.Ext(c.file))
	putFile(t, file, []byte(c.source(t)))
	var printed strings.Builder
	run([]string{"check", "--json", file}, strings.NewReader(""), &printed, os.Stderr)
	var want struct {
		Verdict, Message string
		Diagnosis        []string
	}
	if err := json.Unmarshal([]byte(printed.String()), &want); err != nil || want.Verdict != c.verdict {
		t.Fatalf("the command printed %s, want the verdict %s", printed.String(), c.verdict)
	}

	verdict, report := v.check(c.source(t)), v.text("#report")
	_, address, _ := strings.Cut(evaluateIn[string](v.tab, `document.getElementById("on-board").href`), "#")
	link, _ := url.ParseQuery(address)
	if verdict == "timeout" {
		want.Message, _, _ = strings.Cut(want.Message, " in ") // the page's limit is longer
	}
	if verdict != want.Verdict || link.Get("rule") != strings.Join(want.Diagnosis, ",") || !strings.Contains(report, want.Message) {
		t.Errorf("the page says %s, %q:\n%s\nand the command %s", verdict, link.Get("rule"), report, printed.String())
	}
	if marked := v.markedLine(); marked != c.line {
		t.Errorf("line %d is marked, want %d:\n%s", marked, c.line, report)
	}
}

func (v visit) markedLine() int {
	return evaluateIn[int](v.tab, `[...document.querySelectorAll(".cm-line")].findIndex(e => e.matches(".error-line")) + 1`)
}

// compareWithTheCommand checks a few solutions in each tab, whose life is limited.
func compareWithTheCommand(t *testing.T, variants []variant) {
	for few := range slices.Chunk(variants, 4) {
		t.Run("tab", func(t *testing.T) {
			v := visitSite(t)
			v.openCheck("check.html")
			for _, c := range few {
				t.Run(filepath.Ext(c.file)[1:]+" "+c.name, func(t *testing.T) { v.wantTheCommandsReport(t, c) })
			}
		})
	}
}

func TestSiteCheckAgreesWithTheCommand(t *testing.T) {
	t.Parallel()
	compareWithTheCommand(t, []variant{
		{"a misreading", wrongPython, nil, "wrong", 0},
		{"a syntax error", rightPython, []string{"while second < int(x):", "while second < int(x)"}, "does not compile", 7},
		{"a syntax error", rightNode, []string{"body.push(head);", "body.push(head;"}, "does not compile", 12},
		{"an unused variable", rightGo, []string{"var letter string", "var letter, unused string"}, "does not compile", 13},
	})
}

func TestSiteCheckAgreesWithTheCommandAtLength(t *testing.T) {
	if os.Getenv("SNAKELAB_RELEASE") == "" {
		t.Skip("it takes many minutes, so it needs SNAKELAB_RELEASE=1")
	}
	python := func(start string) []string { return []string{pythonStart, start + "\n" + pythonStart} }
	node := func(before, after string) []string { return []string{nodeRead, before, nodeEnd, nodeEnd + after} }
	const reader = `const reader = require("readline").createInterface({input: process.stdin}), lines = [];`
	compareWithTheCommand(t, []variant{
		{"right", rightPython, nil, "pass", 0},
		{"the manual's", "../../docs/examples/right.py", nil, "pass", 0},
		{"open(0)", rightPython, python("input = open(0).readline"), "pass", 0},
		{"/dev/stdin", rightPython, python("input = open('/dev/stdin').readline"), "pass", 0},
		{"fileinput", rightPython, python("import fileinput\ninput = fileinput.input().readline"), "pass", 0},
		{"bytes", rightPython, python("import io, os\nraw = io.BytesIO(os.read(0, os.fstat(0).st_size))\ninput = lambda: raw.readline().decode()"), "pass", 0},
		{"fresh globals", rightPython, python("import builtins\nassert 'n' not in globals() and not hasattr(builtins, 'seen')\nbuiltins.seen = True"), "pass", 0},
		{"a deep call on a thread", rightPython, python("import sys, threading\nsys.setrecursionlimit(10**6)\ndeep = lambda n: n and deep(n - 1)\nthreading.Thread(target=deep, args=[11000]).start()"), "pass", 0},
		{"a file if there is one", rightPython, python("import os, sys\nif os.path.exists('in'): sys.stdin = open('in')"), "pass", 0},
		{"a computed path", rightPython, python("import os, sys\nsys.stdin = open(os.path.join(os.path.dirname(__file__), '예제 (1).txt'), 'rt')"), "crash", 3},
		{"an output file", rightPython, python("import sys\nsys.stdout = open('answer.txt', 'w')"), "wrong", 0},
		{"debug output", rightPython, python("print('start')"), "wrong", 0},
		{"an exit status", rightPython, []string{"exit()", "exit(1)"}, "crash", 0},
		{"a crash", rightPython, []string{"apples.remove(head)", "apples.remove(second)"}, "crash", 15},
		{"one short", rightPython, []string{"print(second)", "print(second - 1)"}, "wrong", 0},
		{"a flood", rightPython, python("while True: print('x' * 99)"), "wrong", 0},
		{"too much memory", rightPython, python("heap = []\nwhile True: heap.append(bytearray(b'x' * 99999))"), "crash", 0},
		{"an endless loop", rightPython, python("while True: pass"), "timeout", 0},

		{"right", rightNode, nil, "pass", 0},
		{"descriptor 0", rightNode, []string{`("./dev/stdin").toString()`, `(0, "utf8")`}, "pass", 0},
		{"by the platform", rightNode, []string{`"./dev/stdin"`, `process.platform === "linux" ? "/dev/stdin" : "in.txt"`}, "pass", 0},
		{"readline's events", rightNode, node(reader+`reader.on("line", (line) => lines.push(line)).on("close", () => {`, " process.exit(); });"), "pass", 0},
		{"readline's loop", rightNode, node(reader+`(async () => { for await (const line of reader) lines.push(line);`, " })();"), "pass", 0},
		{"a stream", rightNode, node(`let all = ""; process.stdin.on("data", (d) => all += d).on("end", () => { const lines = all.trim().split("\n");`, " });"), "pass", 0},
		{"a module", rightNode, node(`import fs, { readFileSync as read } from "node:fs"; const lines = read(0, "utf8").trim().split("\n");`, ""), "pass", 0},
		{"fresh globals", rightNode, node(nodeRead+` if (typeof seen !== "undefined") throw seen; seen = 1;`, ""), "pass", 0},
		{"beside the script", rightNode, []string{`"./dev/stdin"`, `__dirname + "/input.txt"`}, "crash", 2},
		{"Windows line ends", rightNode, []string{`split("\n")`, `split("\r\n")`, "Math.max(r, c) > n", "!(Math.max(r, c) <= n)"}, "wrong", 0},
		{"apples stay", rightNode, []string{"apples.delete", "apples.has"}, "wrong", 0},
		{"a crash", rightNode, []string{"body.shift()", "body.shuffle()"}, "crash", 13},
		{"too much memory", rightNode, node(nodeRead+" for (const heap = []; ; ) heap.push([heap.length, 0]);", ""), "crash", 0},
		{"an endless loop", rightNode, node(nodeRead+" for (;;);", ""), "timeout", 0},

		{"right", rightGo, nil, "pass", 0},
		{"fresh globals", rightGo, []string{"func main() {", "var runs int\n\nfunc main() {\nruns++", "Println(t)", "Println(t * runs)"}, "pass", 0},
		{"the tail is free", rightGo, []string{"t-at <= length", "t-at < length"}, "wrong", 0},
		{"an input file", rightGo, []string{"in := bufio.NewReader(os.Stdin)", "path := \"in.txt\"\nfile, _ := os.Open(path)\nin := bufio.NewReader(file)"}, "wrong", 0},
		{"a missing import", rightGo, []string{"\t\"os\"\n", ""}, "does not compile", 10},
		{"a crash", rightGo, []string{"map[int]string{}", "map[int]string(nil)"}, "crash", 23},
	})
}

// wantNoVerdict checks that the page does not judge a solution, and says why.
func (v visit) wantNoVerdict(c variant, why string) {
	v.t.Helper()
	if got := v.check(c.source(v.t)); got != "none" {
		v.t.Errorf("%s: the verdict is %s:\n%s", c.name, got, v.text("#report"))
	}
	v.wantText("#report", "(?s)no verdict.*"+why+".*snakelab check solution")
}

func TestSiteCheckGivesNoVerdictAtItsOwnLimits(t *testing.T) {
	t.Parallel()
	v := visitSite(t)
	v.openCheck("check.html")
	const recurse = "const deep = (n) => n && deep(n - 1) + 1; deep(second > 5000 ? 1e6 : 0); "
	v.wantNoVerdict(variant{name: "deep recursion", file: rightNode, edits: []string{nodeEnd, recurse + nodeEnd}}, "filled the stack")
	v.lookAtBothWidths("check-no-verdict")
	v.wantNoVerdict(variant{name: "a module", file: rightNode, edits: []string{nodeEnd, `require("util");` + nodeEnd}}, "util")
	v.wantNoVerdict(variant{name: "a function", file: rightNode, edits: []string{nodeEnd, `process.memoryUsage();` + nodeEnd}}, "memoryUsage")
	v.wantNoVerdict(variant{name: "a global", file: rightNode, edits: []string{nodeEnd, `Buffer.alloc(9);` + nodeEnd}}, "alloc")
	v.wantNoVerdict(variant{name: "a package", file: rightGo, edits: []string{`"os"`, `"os"; _ "unsafe"`}}, "unsafe")
	v.wantNoVerdict(variant{name: "a refusal", file: rightGo, edits: []string{`"os"`, `"os"; "runtime"`, "var letter", "runtime.Caller(0)\nvar letter"}}, "runtime.Caller")

	wrongToo := variant{file: rightNode, edits: []string{nodeEnd, recurse + nodeEnd, "apples.delete", "apples.has"}}
	if got := v.check(wrongToo.source(t)); got != "wrong" || strings.Contains(v.text("#report"), "stack") {
		t.Errorf("a wrong solution with deep recursion gets %s:\n%s", got, v.text("#report"))
	}
}

func TestSiteCheckGivesNoVerdictAtLength(t *testing.T) {
	if os.Getenv("SNAKELAB_RELEASE") == "" {
		t.Skip("it waits out time limits, so it needs SNAKELAB_RELEASE=1")
	}
	v := visitSite(t)
	v.openCheck("check.html")
	inGo := func(name, code string) variant {
		return variant{name: name, file: rightGo, edits: []string{"var letter string", "var letter string\n" + code}}
	}
	v.wantNoVerdict(inGo("an endless loop", "for letter == \"\" {\n}"), "did not finish")
	v.wantText("#report h3", "^timeout")
	v.wantNoVerdict(inGo("a slow start", "for i := 0; i < 1e9; i++ {\nr += i\n}"), "did not finish")
	v.wantNoVerdict(inGo("deep recursion", "var deep func(int)\ndeep = func(n int) {\nif n > 0 {\ndeep(n - 1)\n}\n}\ndeep(50000)"), "filled the stack")
	inPython := func(name, code string) variant {
		return variant{name: name, file: rightPython, edits: []string{pythonStart, code + "\n" + pythonStart}}
	}
	v.wantNoVerdict(inPython("a module", "import resource"), "resource")
	v.wantNoVerdict(inPython("recursion through C", "import sys\nsys.setrecursionlimit(10**6)\ndeep = lambda n: n and sum(map(deep, [n - 1]))\ndeep(9000)"), "filled the stack")
}

func TestSiteCheckFromPasteToBoard(t *testing.T) {
	t.Parallel()
	v := visitSite(t)
	v.openCheck("check.ko.html")
	v.wantNoEnglish()
	v.check("#include <stdio.h>\nint main() {}")
	v.wantText("#status", "명령으로")

	v.startCheck(`for (require("fs"); ; );`)
	v.await(`document.getElementById("status").textContent !== "" && !document.getElementById("stop").disabled`)
	v.click("#stop")
	v.await(`!document.getElementById("check").disabled`)
	v.wantText("#status", "^중지")

	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a solution reached another site") }))
	defer elsewhere.Close()
	v.check(fmt.Sprintf(`fetch(%q, {mode: "no-cors"}).catch(() => {}); console.log("<img src=x>");`, elsewhere.URL))
	v.wantText("#report", "<img src=x>")

	if got := v.check(variant{file: rightNode, edits: []string{"apples.delete", "apples.has"}}.source(t)); got != "wrong" {
		t.Fatalf("the verdict is %s", got)
	}
	v.wantText("#report", "apples-stay")
	v.wantNoEnglish()
	v.lookAtBothWidths("check-ko")
	if _, loaded := v.served.Load("pyodide.asm.wasm"); loaded || evaluateIn[string](v.tab, "location.search + location.hash") != "" {
		t.Error("Python was loaded unasked, or the address has grown")
	}

	board, report := evaluateIn[string](v.tab, `document.getElementById("on-board").href`), v.text("#report")
	v.click(".cm-content")
	v.do(chromedp.KeyEvent(" "))
	v.do(chromedp.WaitVisible(chromedp.CSS("#changed")))
	v.openBoard(strings.TrimPrefix(board, v.root))
	s, err := core.Parse(v.text("#input"))
	if err != nil || !strings.Contains(report, strings.TrimSpace(v.text("#input"))) {
		t.Fatalf("the board has\n%s\nand the report\n%s", v.text("#input"), report)
	}
	v.wantText("#printed", fmt.Sprintf("^%d$", s.Under(core.ApplesStay).Run().Seconds))
	v.wantText("figure + figure figcaption", "^apples-stay")
}

func TestSiteCheckAllowsForASlowDevice(t *testing.T) {
	if os.Getenv("SNAKELAB_RELEASE") == "" {
		t.Skip("it waits out a time limit, so it needs SNAKELAB_RELEASE=1")
	}
	v := visitSite(t)
	v.openCheck("check.html")
	if _, err := chromedp.Call(v.ctx, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 6}); err != nil {
		t.Fatal(err)
	}
	const dawdle = `if (String(lines) === "6,3,2 5,3 4,5 3,3,3 D,15 L,17 D") for (const end = Date.now() + 6000; Date.now() < end; ) second = 9;`
	began := time.Now()
	if got := v.check(variant{file: rightNode, edits: []string{nodeEnd, dawdle + nodeEnd}}.source(t)); got != "pass" || time.Since(began) < 6*time.Second {
		t.Errorf("a solution that takes 6 seconds on sample 1 got %s, after %v", got, time.Since(began))
	}
}

// BenchmarkSiteCheck times the check of a right solution, once its language has loaded.
func BenchmarkSiteCheck(b *testing.B) {
	for name, file := range map[string]string{"python": "../../docs/examples/right.py", "javascript": rightNode, "go": rightGo} {
		b.Run(name, func(b *testing.B) {
			v, source := visitSite(b), variant{file: file}.source(b)
			v.openCheck("check.html")
			v.check(source)
			for b.Loop() {
				if got := v.check(source); got != "pass" {
					b.Fatal(got)
				}
			}
			b.ReportMetric(float64(v.loaded())/1e6, "MB-loaded")
		})
	}
}
