package eval

import (
	"fmt"
	"go/ast"
	"go/token"
	"regexp"
	"strconv"
	"strings"

	"snakelab/core"
	"snakelab/notebook/internal/eval/cell"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
)

var (
	// dataLine is a line of a game, perhaps copied out of a comment: numbers, and the letters of turns.
	dataLine = regexp.MustCompile(`(?m)^[#/\pZ\p{Cf}\t]*-?\d+([,\pZ\p{Cf}\t\r]+(-?\d+|\pL))*[,\pZ\p{Cf}\t\r]*$`)
	dataWord = regexp.MustCompile(`-?\d+|\pL`)
	// goSign marks text as Go with a mistake in it, even if it quotes a whole game.
	goSign = regexp.MustCompile("(?m):=|[{}]|^\\s*(package|import|func|var|const|type) |[(=]\\s*[`\"]|\\w\\.\\w+\\(")
)

// gameOrGo returns code itself, unless it is a pasted game, for which it returns Go that defines s.
func gameOrGo(code string) (string, error) {
	if !strings.ContainsAny(code, "0123456789") {
		return code, nil
	}
	parsed, syntaxErr := cell.Parse(token.NewFileSet(), "cell", code)
	if syntaxErr == nil && !onlyLiterals(parsed) || syntaxErr != nil && goSign.MatchString(code) {
		return code, nil
	}
	game, err := core.Parse(code)
	switch {
	case err == nil:
		return fmt.Sprintf("s, _ := %s.Parse(%q); s", scope.Alias(library.Core), game.Input()), nil
	case syntaxErr != nil && len(dataWords(code)) > 1:
		return "", fmt.Errorf("this looks like a game, but %w", err)
	}
	return code, nil
}

// onlyLiterals reports whether a cell holds no more than a game might: numbers, and comments.
func onlyLiterals(c *cell.Cell) bool {
	for _, stmt := range c.Body {
		expr, ok := stmt.(*ast.ExprStmt)
		if !ok {
			return false
		}
		if _, literal := expr.X.(*ast.BasicLit); !literal {
			return false
		}
	}
	return len(c.Decls)+len(c.Imports) == 0
}

func dataWords(code string) []string {
	return dataWord.FindAllString(strings.Join(dataLine.FindAllString(code, -1), " "), -1)
}

// gameNeedsMore reports whether code is the beginning of a game, going by the counts that it announces.
// It does not judge the rest, so that a game with a mistake is still taken, and refused, as a whole.
func gameNeedsMore(code string) bool {
	if !dataLine.MatchString(strings.SplitN(strings.TrimSpace(code), "\n", 2)[0]) || strings.TrimSpace(dataLine.ReplaceAllString(code, "")) != "" {
		return false
	}
	words := dataWords(code)
	if n, err := strconv.Atoi(words[0]); err != nil || n < 1 || n > 1_000_000 {
		return false
	}
	if trailingBlankLines(code) > 1 {
		return false
	}
	next := 1
	for range 2 { // the apples, then the turns: a count, and two words for each
		if next >= len(words) {
			return true
		}
		count, err := strconv.Atoi(words[next])
		if err != nil || count < 0 || count > 100_000 {
			return false
		}
		next += 1 + 2*count
	}
	return next > len(words)
}

func trailingBlankLines(code string) int {
	return strings.Count(code[len(strings.TrimRight(code, " \t\r\n")):], "\n")
}
