package solution

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"snakelab/core/judge"
)

var (
	// plainC takes what a judge's older GCC takes, such as a call to memset without its header.
	plainC  = dialect{"solution.c", []string{"gnu11", "gnu99", "gnu2x"}, lenient, cHeaders}
	lenient = []string{
		"-fpermissive", "-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int",
		"-Wno-error=int-conversion", "-Wno-error=incompatible-pointer-types",
	}
	cPlusPlus = dialect{"solution.cpp", []string{"gnu++17", "gnu++14", "gnu++2a", "gnu++11", "gnu++98"}, nil, cHeaders + cppHeaders}
)

type dialect struct {
	file      string
	standards []string
	flags     []string
	headers   string // those that solutions use
}

const (
	cHeaders   = "assert.h ctype.h limits.h math.h stdbool.h stdint.h stdio.h stdlib.h string.h time.h "
	cppHeaders = `algorithm array bitset cassert cctype climits cmath cstdint cstdio cstdlib cstring deque fstream functional
		iomanip iostream iterator limits list map memory numeric queue random set sstream stack string tuple unordered_map
		unordered_set utility vector`
)

var (
	precompiled = regexp.MustCompile(`#\s*include\s*["<]((?i:pch|stdafx)\.h)`)
	microsoft   = regexp.MustCompile(`\b(scanf_s|printf_s|f(re)?open_s|_tmain|__int64|(?i:conio|windows|tchar)\.h)\b`)
	voidMain    = regexp.MustCompile(`\bvoid\s+main\b`)
)

// visualStudio stands in for what a solution takes from Microsoft's compiler.
// The sizes that scanf_s wants after a buffer come last in a game's turn, where scanf ignores them.
const visualStudio = `#include <stdio.h>
#include <stdlib.h>
#define scanf_s scanf
#define printf_s printf
#define fopen_s(file, ...) (!(*(file) = fopen(__VA_ARGS__)))
#define freopen_s(file, ...) (!(*(file) = freopen(__VA_ARGS__)))
#define _tmain main
#define _TCHAR char
#define _getch() 0
#define __int64 long long
`

// windowsHeader stands in for each of Microsoft's headers. Solutions take only ways to pause from them.
const windowsHeader = "#define Sleep(milliseconds)\n#define getch() 0\n"

// intMain turns "void main() {...}" into a function that a standard main calls.
const intMain = "#define main(...) void_main(); int main() { void_main(); } void void_main()\n"

// recipes are first a judge's, and then those that make up for a Visual Studio project.
func (d dialect) recipes(tool string, src source, folder string) (recipes []recipe) {
	everything := "#include <" + strings.Join(strings.Fields(d.headers), ">\n#include <") + ">\n"
	add := func(obstacles []judge.Obstacle, extras []extra, flags ...string) {
		for _, standard := range d.standards {
			// Solutions turn off their local debugging by ONLINE_JUDGE and BOJ.
			common := slices.Concat([]string{tool, "-std=" + standard, "-DONLINE_JUDGE", "-DBOJ"}, d.flags, flags,
				[]string{"-iquote", filepath.Dir(src.path), "-idirafter", "fallback", d.file, "-lm"})
			recipes = append(recipes, recipe{
				file:      d.file,
				extras:    append([]extra{{"fallback/bits/stdc++.h", everything}}, extras...), // Apple's clang has none
				compile:   slices.Concat(common, []string{"-O2", "-w", "-o", executable(folder, "solution")}),
				inspect:   common,
				run:       []string{executable(folder, "solution")},
				obstacles: obstacles,
			})
		}
	}

	var obstacles []judge.Obstacle
	header := "pch.h"
	if found := precompiled.FindStringSubmatch(src.text); found != nil {
		header = found[1]
		obstacles = append(obstacles, judge.Obstacle{Name: judge.PrecompiledHeader, Detail: header})
	}
	add(nil, []extra{{header, "#error a judge has no " + header + "\n"}})

	extras, flags := []extra(nil), []string{"-idirafter", "."}
	code, standIn := src.language.code(src.text), visualStudio
	names := microsoft.FindAllString(code, -1)
	if d.file == "solution.cpp" && voidMain.MatchString(code) { // C allows it
		names, standIn = append(names, "void main"), standIn+intMain
	}
	for _, name := range names {
		if extras == nil {
			obstacles = append(obstacles, judge.Obstacle{Name: judge.VisualStudio, Detail: name})
			extras, flags = []extra{{"visual.h", standIn}}, append(flags, "-include", "visual.h")
		}
		if strings.HasSuffix(name, ".h") {
			extras = append(extras, extra{"fallback/" + name, windowsHeader})
		}
	}
	// The header is seldom kept. It held little, or else the includes, whose names may clash with the solution's.
	for _, content := range []string{"#include <stdio.h>\n", everything} {
		if len(obstacles) > 0 {
			add(obstacles, append([]extra{{header, content}}, extras...), flags...)
		}
	}
	return recipes
}
