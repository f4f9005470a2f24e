package text

import (
	"go/constant"
	"maps"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// TestEveryPhraseHasKorean reads the whole program, with the browser's modules.
func TestEveryPhraseHasKorean(t *testing.T) {
	all := map[Phrase]string{}
	for _, part := range korean {
		for p, translation := range part {
			if _, twice := all[p]; twice {
				t.Errorf("%q is translated twice", p)
			}
			all[p] = translation
			if !maps.Equal(verbs(string(p)), verbs(translation)) {
				t.Errorf("%q and %q take different arguments", p, translation)
			}
		}
	}
	unused := maps.Clone(all)
	for _, pkg := range append(load(t, "snakelab/..."), load(t, "snakelab/notebook/internal/web/...", "GOOS=js", "GOARCH=wasm")...) {
		for expr, value := range pkg.TypesInfo.Types {
			at := pkg.Fset.Position(expr.Pos())
			if value.Value == nil || value.Value.Kind() != constant.String || strings.Contains(at.Filename, "korean_") {
				continue
			}
			p := Phrase(constant.StringVal(value.Value))
			delete(unused, p)
			if _, ok := all[p]; !ok && value.Type.String() == "snakelab/internal/text.Phrase" && word.MatchString(verb.ReplaceAllString(string(p), "")) {
				t.Errorf("%s: no Korean for %q", at, p)
			}
		}
	}
	for p := range unused {
		t.Errorf("nothing says %q", p)
	}
}

func load(t *testing.T, pattern string, env ...string) []*packages.Package {
	t.Helper()
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax, Env: append(os.Environ(), env...)}, pattern)
	if err != nil || len(pkgs) == 0 || packages.PrintErrors(pkgs) > 0 {
		t.Fatalf("loading %s: %v", pattern, err)
	}
	return pkgs
}

var (
	verb = regexp.MustCompile(`%[-+# 0-9.]*(?:\[(\d+)\])?([a-zA-Z%])`)
	word = regexp.MustCompile(`[a-zA-Z]`)
)

// verbs returns which arguments a format uses.
func verbs(format string) map[int]bool {
	used, next := map[int]bool{}, 1
	for _, match := range verb.FindAllStringSubmatch(format, -1) {
		if match[2] == "%" {
			continue
		}
		if index, err := strconv.Atoi(match[1]); err == nil {
			next = index
		}
		used[next] = true
		next++
	}
	return used
}
