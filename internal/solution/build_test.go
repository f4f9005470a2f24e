package solution

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/korean"

	"snakelab/core"
	"snakelab/core/judge"
)

func need(t *testing.T, tag string) (tool string) {
	t.Helper()
	tool, err := languageNamed(tag).findTool(t.Context())
	if err != nil {
		t.Skip(err)
	}
	return tool
}

// built returns what a file builds to, and the compiler's refusal.
func built(t *testing.T, path string) (build, string) {
	t.Helper()
	src, err := readSource(path)
	if err != nil {
		t.Fatal(err)
	}
	w := workspace{tool: need(t, src.language.tags[0])}
	t.Cleanup(w.close)
	b, err := w.build(t.Context(), src)
	if err != nil {
		t.Fatal(err)
	}
	return b, b.Refusal
}

// right returns a right solution in the language of the given extension.
func right(t *testing.T, tag string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/right." + tag)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// longest is the game of 10,000 seconds.
func longest() core.Scenario {
	s := core.Board(100)
	for second := 99; second <= 9900; second += 99 {
		s = s.Turn(second, core.Right)
	}
	return s
}

func TestEachLanguage(t *testing.T) {
	t.Parallel()
	for _, l := range languages {
		t.Run(l.name, func(t *testing.T) {
			t.Parallel()
			if l.name == "Kotlin" {
				slow(t, "kt")
			}
			name := "-뱀 풀이 (1)_test." + l.tags[0]
			text, err := korean.EUCKR.NewEncoder().String(right(t, l.tags[0]))
			if err != nil {
				t.Fatal(err)
			}
			if got := languageOf(text); got != l {
				t.Errorf("without its name it is taken for %v", got)
			}
			p, refusal := built(t, write(t, name, text))
			if refusal != "" {
				t.Fatal(refusal)
			}
			run, err := p.Run(t.Context(), longest().Input(), time.Minute)
			if err != nil || run.End != judge.Finished || strings.TrimSpace(run.Stdout) != "10000" {
				t.Errorf("%+v, %v", run, err)
			}
			if _, refusal = built(t, write(t, name, text+"\n)(\n")); !strings.Contains(refusal, name) {
				t.Errorf("a broken source gives: %s", refusal)
			}
		})
	}
}

func TestPythonRunsAsItWouldAlone(t *testing.T) {
	home := t.TempDir()
	t.Setenv("PACKAGES", home)
	t.Setenv("PYTHONUNBUFFERED", "1")
	run := func(text string) judge.Result {
		p, _ := built(t, write(t, "a.py", text))
		result, err := p.Run(t.Context(), "", time.Minute)
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	// This start-up hook stands for a package manager's.
	t.Setenv("PYTHONPATH", filepath.Dir(write(t, "sitecustomize.py", "import os, sys; sys.path.append(os.environ['PACKAGES'])")))
	if err := os.WriteFile(filepath.Join(home, "installed.py"), []byte("answer = 9"), 0o600); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"if __name__ == '__main__': print(9); exit(); print(10)":  "9",
		"import sys; print(sys.stdout.write_through)":             "False",
		"import installed; print(installed.answer)":               "9",
		"import copy, sys; print('sitecustomize' in sys.modules)": "False",
	} {
		if got := run(text); got.End != judge.Finished || strings.TrimSpace(got.Stdout) != want {
			t.Errorf("%s: %+v", text, got)
		}
	}
	if got := run("import nonesuch").Stderr; strings.Count(got, "File ") != 1 || !strings.Contains(got, `"a.py", line 1`) {
		t.Errorf("the traceback is not the solution's own:\n%s", got)
	}
}

func TestMissingToolchain(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := CheckFile(t.Context(), "testdata/right.rs", Options{}); err == nil || !strings.Contains(err.Error(), "no Rust toolchain: rustc is not on the PATH") {
		t.Errorf("got %v", err)
	}
}

func TestSourceEncodings(t *testing.T) {
	const cookie = "# -*- coding: cp949 -*-\n# \xb9\xec"
	for text, want := range map[string]string{
		"# 뱀": "# 뱀", "\xef\xbb\xbf# 뱀": "# 뱀", "# \xb9\xec": "# 뱀", "\xff\xfe#\x00 \x00\x40\xbc": "# 뱀", cookie: cookie,
	} {
		if src, err := readSource(write(t, "a.py", text)); err != nil || src.text != want {
			t.Errorf("%q is read as %q, %v", text, src.text, err)
		}
	}
}

func TestJavaNames(t *testing.T) {
	const main = "public static void main(String[] a) {}"
	for text, want := range map[string]string{
		"class Solution { " + main + " }":                                                     "Main Solution",
		"package a . b; public final class S { " + main + " }":                                "S a.b.S",
		"class P { public int x; } class Q { " + main + " }":                                  "Main Q",
		"class T { " + main + " } public class U { " + main + " }":                            "U U",
		"public class O { public static class I { " + main + " } }":                           "O O$I",
		"/* public class X { */ class Y { char c = '{'; String s = \"}\\\"\"; " + main + " }": "Main Y",
		"public class Z { Object o = Z.class; record R(int a) {} " + main + " }":              "Z Z",
		"void main() {}": "Main Main",
	} {
		if file, class := javaNames(languageNamed("java").code(text)); file+" "+class != want {
			t.Errorf("%s: got %s %s, want %s", text, file, class, want)
		}
	}
}
