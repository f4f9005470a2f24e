package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const checkout = "../.."

func pages(t *testing.T) []string {
	t.Helper()
	readmes, _ := filepath.Glob(checkout + "/README*.md")
	docs, _ := filepath.Glob(checkout + "/docs/*.md")
	if len(readmes) == 0 || len(docs) == 0 {
		t.Fatal("the READMEs and docs/ were not found")
	}
	return append(readmes, docs...)
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// An exchange is what a reader types, and what the page says comes back.
type exchange struct{ typed, printed string }

// exchanges reads the fenced blocks of one kind. A line that begins with the prompt is
// typed, and so are the lines after it that begin with ". ".
func exchanges(page, kind, prompt string) (list []exchange) {
	for _, block := range regexp.MustCompile("(?ms)^```"+kind+"\n(.*?)^```$").FindAllStringSubmatch(page, -1) {
		for line := range strings.Lines(block[1]) {
			if typed, ok := strings.CutPrefix(line, prompt); ok || list == nil {
				list = append(list, exchange{typed: typed})
			} else if last := &list[len(list)-1]; strings.HasPrefix(line, ". ") && last.printed == "" {
				last.typed += line[2:]
			} else {
				last.printed += line
			}
		}
	}
	return list
}

// check runs cmd and compares all that it prints. A line "..." stands for any lines.
func (e exchange) check(t *testing.T, cmd *exec.Cmd, dir string) {
	t.Helper()
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "LC_ALL=C.UTF-8", "LANGUAGE=")
	got, _ := cmd.CombinedOutput() // pages show failures too
	pattern := regexp.MustCompile(`(?m)^\\\.\\\.\\\.\n`).ReplaceAllLiteralString(regexp.QuoteMeta(e.printed), `(?:.*\n)*`)
	if !regexp.MustCompile(`\A` + pattern + `\z`).Match(got) {
		t.Errorf("typed:\n%s\nprinted:\n%s\nthe page says:\n%s", e.typed, got, e.printed)
	}
}

// TestDocs runs each page's console blocks command by command, and its repl blocks as
// one session, in a folder that holds docs/examples, both directly and under that path.
func TestDocs(t *testing.T) {
	for _, path := range pages(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			page, dir := readFile(t, path), t.TempDir()
			for _, target := range []string{dir, filepath.Join(dir, "docs", "examples")} {
				if err := os.CopyFS(target, os.DirFS(checkout+"/docs/examples")); err != nil {
					t.Fatal(err)
				}
			}
			for _, e := range exchanges(page, "console", "$ ") {
				if strings.Contains(e.typed, ".py") {
					need(t, "python3")
				}
				e.check(t, exec.Command(need(t, "sh"), "-c", e.typed), dir)
			}
			var session exchange
			for _, e := range exchanges(page, "repl", "> ") {
				session.typed, session.printed = session.typed+e.typed, session.printed+e.printed
			}
			if session.typed != "" {
				repl := exec.Command("snakelab")
				repl.Stdin = strings.NewReader(session.typed)
				session.check(t, repl, dir)
			}
		})
	}
}

func TestDocsLinkToFilesThatExist(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]+)[^):]*\)`)
	code := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	for _, path := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(readFile(t, path), ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), match[1])); err != nil {
				t.Errorf("%s links to %s, which does not exist", path, match[1])
			}
		}
	}
}
