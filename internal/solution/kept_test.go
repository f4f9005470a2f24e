package solution

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"snakelab/core"
	"snakelab/core/judge"
)

// edited returns the right solution in a language, with each old text replaced by the new one after it.
func edited(t *testing.T, tag string, edits ...string) string {
	t.Helper()
	text := right(t, tag)
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(text, edits[i]) {
			t.Fatalf("right.%s lacks %q", tag, edits[i])
		}
		text = strings.Replace(text, edits[i], edits[i+1], 1)
	}
	return text
}

// slow skips the cases that start a compiler for little more than the others show.
func slow(t *testing.T, tag string) {
	if os.Getenv("SNAKELAB_RELEASE") == "" && tag != "py" && tag != "c" && tag != "js" {
		t.Skip("set SNAKELAB_RELEASE=1 to run this")
	}
}

func TestFilesAsTheyAreKept(t *testing.T) {
	t.Parallel()
	const (
		pyStart = "n = int(input())"
		cStart  = "int n, count,"
		jsRead  = `readFileSync("./dev/stdin")`
		jvmRead = "Scanner in = new Scanner(System.in);"
	)
	for _, c := range []struct {
		name, tag string
		edits     []string
		want      string // the verdict and the obstacles; the logic is right in all
	}{
		{"a computed path", "py", []string{pyStart, "import os, sys\nsys.stdin = open(os.path.join(\n  os.path.dirname(__file__), '예제 (1).txt'), 'rt')\n" + pyStart},
			"crash [{input-file os.path.join( os.path.dirname(__file__), '예제 (1).txt')}]"},
		{"a file that is only opened", "py", []string{pyStart, `f = open("C:\\boj\\in")` + "\n" + pyStart}, `crash [{input-file C:\\boj\\in}]`},
		{"a file if there is one", "py", []string{pyStart, "import os, sys\nif os.path.exists('in'): sys.stdin = open('in')\n" + pyStart}, "pass []"},
		{"both ends in files", "c", []string{"#ifndef", "#ifdef", `"input.txt", "r", stdin);`, `"../in.txt", "r", stdin); freopen("ans.txt", "w", stdout);`, "n, count,", "n = 0, count = 0,", "count--; scanf(\" %c", "count-- > 0; scanf(\" %c"},
			"wrong [{input-file ../in.txt} {output-file ans.txt}]"},
		{"memset without its header", "c", []string{cStart, "memset(turn, 0, 9); " + cStart}, "pass []"},
		{"Visual Studio", "c", []string{"#include <stdio.h>", "#include \"stdafx.h\"\n#include <conio.h>", `scanf(" %c", &turn[r])`, `scanf_s(" %c", &turn[r], 1)`},
			"does not compile [{precompiled-header stdafx.h} {visual-studio conio.h}]"},
		{"a header that is off on a judge", "c", []string{"#include <stdio.h>", "#ifdef _MSC_VER\n#include \"pch.h\"\n#endif\n#include <stdio.h>"}, "pass []"},
		{"a header with the includes, and a stream", "cpp", []string{"#include <iostream>", `#include "pch.h"`, cStart, `ifstream cin("input"); ` + cStart},
			"does not compile [{precompiled-header pch.h} {input-file input}]"},
		{"void main", "cpp", []string{"int main(", "void main(", "return 0;", "return;"}, "does not compile [{visual-studio void main}]"},
		{"a pause", "c", []string{"#include <stdio.h>", "#include <stdio.h>\n#include <Windows.h>", cStart, "__int64 ms = 9; Sleep(ms); " + cStart},
			"does not compile [{visual-studio Windows.h}]"},
		{"beside the script", "js", []string{jsRead, `readFileSync(__dirname + "/input.txt", "utf8")`}, `crash [{input-file __dirname + "/input.txt"}]`},
		{"by the platform", "js", []string{jsRead, `readFileSync(process.platform === "linux" ? "/dev/stdin" : "in.txt")`}, "pass []"},
		{"a deep call", "js", []string{"console.log(second)", "const deep = (n) => n ? deep(n - 1) + 0 : second; console.log(deep(30000))"}, "pass []"},
		{"a stream", "java", []string{jvmRead, `System.setIn(new java.io.FileInputStream("src/res/input.txt")); ` + jvmRead, "args) {", "args) throws Exception {"},
			"crash [{input-file src/res/input.txt}]"},
		{"a stream at home only", "java", []string{jvmRead, `if (System.getProperty("BOJ") == null) System.setIn(new java.io.FileInputStream("in")); ` + jvmRead, "args) {", "args) throws Exception {"},
			"pass []"},
		{"a package", "java", []string{"import java", "package boj; import java"}, "crash [{main-class boj.Main}]"},
		{"another class", "java", []string{"class Main", "class BOJ_3190_뱀"}, "does not compile [{main-class BOJ_3190_뱀}]"},
		{"names that C++17 took", "cpp", []string{"int main(", "int size, data;\nint main(", cStart, "size = data = 0; " + cStart, "pair head", "pair<int, int> head"}, "pass []"},
		{"a name that Rust 2018 took", "rs", []string{"fn main() {", "fn main() { let async = 0;"}, "pass []"},
		{"Windows line ends", "py", []string{pyStart, "lines = open(0, newline='').read().split('\\r\\n')\ninput = lambda: lines.pop(0)\n" + pyStart}, "crash [{windows-line-ends }]"},
		{"a variable", "go", []string{"in := bufio.NewReader(os.Stdin)", "path := \"in.txt\"\nfile, _ := os.Open(path)\nin := bufio.NewReader(file)"}, "wrong [{input-file path}]"},
		{"a whole file", "rs", []string{"std::io::read_to_string(std::io::stdin())", `std::fs::read_to_string("in.txt")`}, "crash [{input-file in.txt}]"},
	} {
		t.Run(c.tag+"/"+c.name, func(t *testing.T) {
			t.Parallel()
			slow(t, c.tag)
			need(t, c.tag)
			report, err := CheckFile(t.Context(), write(t, "a."+c.tag, edited(t, c.tag, c.edits...)), Options{Options: judge.Options{Games: 4}})
			if got := fmt.Sprint(report.Verdict, " ", report.Obstacles); err != nil || got != c.want || report.Logic != judge.Pass {
				t.Errorf("got %s, %v; want %s and right logic\n%v", got, err, c.want, report)
			}
		})
	}
}

// The call is rewritten wherever it stands, so only runs can show that it is not what fails.
func TestAnUnusedFileIsNotBlamed(t *testing.T) {
	t.Parallel()
	for tag, edits := range map[string][]string{
		"c":  {`printf("%d", t)`, `printf("%d", t + 1)`},
		"js": {`"./dev/stdin"`, `process.platform === "linux" ? "/dev/stdin" : "in.txt"`, "console.log(second)", "console.log(nothing)"},
	} {
		t.Run(tag, func(t *testing.T) {
			t.Parallel()
			path := write(t, "a."+tag, edited(t, tag, edits...))
			b, _ := built(t, path)
			src, _ := readSource(path)
			w := workspace{tool: need(t, tag)}
			defer w.close()
			if other, err := b.supplyFiles(t.Context(), src, w.build, core.Sample(1).Input(), time.Minute); other != nil || err != nil {
				t.Errorf("got %v, %v", other, err)
			}
		})
	}
}

func TestCodeInDocuments(t *testing.T) {
	python, cpp := right(t, "py"), right(t, "cpp")
	const korean = "\"\"\"\n뱀 문제 풀이\n\"\"\"\n사과, 뱀 = 0, 1 # 처음 상태\n"
	const other = "a, b = input().split()\nprint(a + b)\n"
	fence := func(tag, code string) string { return "```" + tag + "\n" + code + "```\n" }
	reading, playing, _ := strings.Cut(python, "body, dr")
	playing = "body, dr" + playing
	for _, c := range []struct{ name, text, language, want, note string }{
		{"3190. 뱀", python, "Python", python, "read as Python"},
		{"snake.txt", cpp, "C++", cpp, "read as C++"},
		{"snake.c", cpp, "C++", cpp, "read as C++"},
		{"README.md", "# 뱀\n" + fence("", "6\n3\n") + fence("java", cpp) + fence("cpp", "swap(dr, dc);\n"), "C++", "\n\n\n\n\n\n" + cpp, "from line 7"},
		{"tries.md", fence("py", "print(input() == 'L')\n") + fence("Python", python) + fence("py", other), "Python", "\n\n\n\n" + python, "one of 3 programs"},
		{"steps.md", fence("py", reading) + "Then:\n" + fence("py", playing), "Python", "\n" + reading + "\n\n\n" + playing, "as one program"},
		{"folded.md", "<details>\n" + fence("py", python) + "</details>\n", "Python", "\n\n" + python, "from line 3"},
		{"blog.md", "{% highlight c++ linenos %}\n" + cpp + "{% endhighlight %}\n", "C++", "\n" + cpp, "from line 2"},
		{"titled.txt", "3190번 뱀\nhttps://example.com/3190\n" + python + "A deque makes it easy.\n6\n3\n", "Python", "\n\n" + python, "from line 3"},
		{"again", other + "왜 틀렸는지 (아직) 모르겠다.\n" + python + "[후기]\n", "Python", "\n\n\n" + python, "from line 4, one of 2"},
		{"names.txt", korean + python, "Python", korean + python, "read as Python"},
		{"scratch.ipynb", notebookOf(t, "벽에 닿으면 끝난다", reading, "n", python, "unset"), "Python", python + "\n", "cell 5"},
		{"value.ipynb", notebookOf(t, "t = int(input())", "t + 1"), "Python", "t = int(input())\nprint(t + 1)\n", "printing the last value"},
		{"steps.ipynb", notebookOf(t, "%%time\n"+reading, playing), "Python", "\n" + reading + "\n" + playing + "\n", "as one program"},
		{"week.ipynb", notebookOf(t, "import sys", other, python, other), "Python", python + "\n", "cell 4, one of 3"},
	} {
		src, err := readSource(write(t, c.name, c.text))
		if err != nil || src.language.name != c.language || src.text != c.want || !strings.Contains(src.note.String(), c.note) {
			t.Errorf("%s: %v; noted %q, and read\n%s", c.name, err, src.note, src.text)
		}
	}
	for name, text := range map[string]string{"a.md": "# Snake\nPrint the second for this input.\n", "a.swift": python, "a.ipynb": "[", "input.txt": "6\n3\n"} {
		if _, err := readSource(write(t, name, text)); err == nil || !strings.Contains(err.Error(), "check -- COMMAND") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestRemarksGiveTheFaultyLine(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		tag                string
		edits              []string
		warning, sanitizer string
	}{
		{"c", []string{"int main(void) {", "int wall(int r) { if (r < 1) return 1; }\nint main(void) {", "board[102][102]", "board[6][6]"},
			"a.c:7:40: warning: ", "a.c:19:"},
		{"cpp", []string{"if (!apples.erase(head)) body.pop_front();", "body.pop_front(); body.pop_front();"}, "", "a.cpp:17: Assertion '!this->empty()' failed"},
	} {
		t.Run(c.tag, func(t *testing.T) {
			t.Parallel()
			slow(t, c.tag)
			p, _ := built(t, write(t, "a."+c.tag, edited(t, c.tag, c.edits...)))
			warnings, sanitizer, err := p.Remarks(t.Context(), core.Sample(1).Input())
			if err != nil || !strings.HasPrefix(warnings, c.warning) || c.warning == "" && warnings != "" {
				t.Errorf("warnings: %q, %v", warnings, err)
			}
			empty := write(t, "empty."+c.tag, "int main(void) { return 0; }")
			if exec.Command(need(t, c.tag), "-fsanitize=address,undefined", "-o", executable(t.TempDir(), "empty"), empty).Run() != nil {
				t.Skip("the compiler has no sanitizers")
			}
			if !strings.HasPrefix(sanitizer, c.sanitizer) {
				t.Errorf("sanitizer: %q", sanitizer)
			}
		})
	}
}

func notebookOf(t *testing.T, cells ...string) string {
	t.Helper()
	list := []map[string]any{{"cell_type": "markdown", "source": "print(input())"}}
	for _, cell := range cells {
		list = append(list, map[string]any{"cell_type": "code", "source": strings.SplitAfter(cell, "\n")})
	}
	text, err := json.Marshal(map[string]any{"cells": list})
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
