package solution

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"snakelab/core/judge"
)

// Many solutions are kept as they ran at home, reading a file that a judge does not have. Its
// path may be absolute, or computed, so no file is made there. A copy of the source has the
// path in each opening call replaced, and runs in a folder of its own beside the game:
//
//	sys.stdin = open(HERE + "/3190.txt")   ->   sys.stdin = open("input.txt")
const (
	inputFile  = "input.txt"
	outputFile = "output.txt"
)

// An opening says how a language opens a file.
type opening struct {
	call      *regexp.Regexp // ends where the path begins
	wholePath bool           // every argument is a part of the path
	keepsPath bool           // the old path must stay in use, or its variables would not compile
}

var (
	noFile      = regexp.MustCompile(`^(\d*|__file__|FileDescriptor\.\w+|.\/dev\/std\w+.)$`)
	writingCall = regexp.MustCompile(`(?i)ofstream|output|write|create`)
	writingMode = regexp.MustCompile(`^\s*,\s*(mode\s*=\s*)?["'][wa]`)
	missingFile = regexp.MustCompile(`ENOENT|FileNotFound|NoSuchFile|No such file`)
	outputName  = regexp.MustCompile(`(?i)(\bout|output)[^/\\]*$`)
)

// redirect returns src with its files replaced, and an obstacle for the first that it reads and the first that it writes.
func redirect(src source) (redirected source, obstacles []judge.Obstacle) {
	open, code := src.language.opening, src.language.code(src.text)
	var text strings.Builder
	done := 0
	for _, call := range open.call.FindAllStringIndex(code, -1) {
		from, to := call[1], argumentEnd(code, call[1], open.wholePath)
		path := strings.TrimSpace(src.text[from:to])
		if from < done || noFile.MatchString(path) {
			continue
		}
		name, obstacle := inputFile, judge.Obstacle{Name: judge.InputFile, Detail: unquoted(path)}
		if writingCall.MatchString(code[call[0]:from]) || writingMode.MatchString(src.text[to:]) || outputName.MatchString(path) {
			name, obstacle.Name = outputFile, judge.OutputFile
		}
		if !slices.ContainsFunc(obstacles, func(o judge.Obstacle) bool { return o.Name == obstacle.Name }) {
			obstacles = append(obstacles, obstacle)
		}
		text.WriteString(src.text[done:from])
		if open.keepsPath {
			fmt.Fprintf(&text, "[]string{%s, %q}[1]", src.text[from:to], name)
		} else { // later lines keep their numbers
			fmt.Fprintf(&text, "%q%s", name, strings.Repeat("\n", strings.Count(src.text[from:to], "\n")))
		}
		done = to
	}
	src.text = text.String() + src.text[done:]
	return src, obstacles
}

// argumentEnd finds the end of the argument that begins at from, or of all the arguments.
func argumentEnd(code string, from int, all bool) int {
	depth := 0
	for i := from; i < len(code); i++ {
		switch code[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		if depth < 0 || depth == 0 && code[i] == ',' && !all {
			return i
		}
	}
	return from
}

func unquoted(path string) string {
	if inner := strings.Trim(path, "\"'`"); len(inner) == len(path)-2 && !strings.ContainsAny(inner, "\"'`") {
		return inner
	}
	return strings.Join(strings.Fields(path), " ")
}

// supplyFiles returns the program with its files supplied, if their lack is why it fails on input; else nil.
// Runs decide that, and not the source, where a call may be turned off on a judge.
func (b build) supplyFiles(ctx context.Context, src source, rebuild builder, input string, limit time.Duration) (*judge.Program, error) {
	src, obstacles := redirect(src)
	if len(obstacles) == 0 {
		return nil, nil
	}
	mended, err := rebuild(ctx, src)
	if mended.Run == nil {
		return nil, err
	}
	asKept, err1 := b.Run(ctx, input, limit)
	supplied, written, err2 := mended.beside(ctx, input, input, limit)
	helps := asKept.End != supplied.End || asKept.Stdout != cmp.Or(supplied.Stdout, written) || missingFile.MatchString(asKept.Stderr)
	if err := cmp.Or(err1, err2); err != nil || !helps {
		return nil, err
	}
	unsupplied, writtenThen, err := mended.beside(ctx, input, "", limit)
	supplied.CPU, unsupplied.CPU = 0, 0
	read, wrote := supplied != unsupplied || written != writtenThen, supplied.Stdout == "" && written != ""
	mended.Obstacles = slices.DeleteFunc(obstacles, func(o judge.Obstacle) bool {
		return o.Name == judge.InputFile && !read || o.Name == judge.OutputFile && !wrote
	})
	if err != nil || len(mended.Obstacles) == 0 {
		return nil, err
	}
	mended.Run = func(ctx context.Context, input string, limit time.Duration) (judge.Result, error) {
		result, written, err := mended.beside(ctx, input, input, limit)
		result.Stdout = cmp.Or(result.Stdout, written) // what it wrote counts as printed
		return result, err
	}
	return &mended.Program, nil
}
