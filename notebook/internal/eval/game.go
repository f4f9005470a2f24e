package eval

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"io"
	"regexp"
	"strings"

	"snakelab/core"
	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
)

// goSign marks text as Go with a mistake in it, even if it quotes a whole game.
var goSign = regexp.MustCompile("(?m):=|[{}]|^\\s*(package|import|func|var|const|type) |[(=]\\s*[`\"]|\\w\\.\\w+\\(")

// gameOrGo returns c itself, unless it is a pasted game. For that it returns
// a cell that defines s as the game, and what to say of the lines that it skipped.
func gameOrGo(c ipc.Cell) (_ ipc.Cell, skipped []string, err error) {
	if !strings.ContainsAny(c.Code, "0123456789") {
		return c, nil, nil
	}
	parsed, syntaxErr := compile.Parse(token.NewFileSet(), "cell", c.Code)
	if syntaxErr == nil && !couldBeGame(parsed) || syntaxErr != nil && goSign.MatchString(c.Code) {
		return c, nil, nil
	}
	reader := core.NewReader(strings.NewReader(c.Code))
	game, err := reader.Game()
	switch {
	case err == nil:
		c.Code = fmt.Sprintf("s, _ := %s.Parse(%q); s", scope.Alias(library.Core), game.Input())
		return c, reader.Notices(), nil
	case syntaxErr != nil && hasGameWords(c.Code):
		return c, nil, fmt.Errorf("this looks like a game, but %w", err)
	}
	return c, nil, nil
}

// couldBeGame reports whether a cell holds no more than numbers and comments.
func couldBeGame(c *compile.Cell) bool {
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

// gameLine matches a line of numbers and letters, perhaps behind # or //.
// Brackets and quotes, which the reader allows, may well be code.
var gameLine = regexp.MustCompile(strings.NewReplacer("_", `\t\r\pZ\p{Cf}`, "0", `-?\p{Nd}+[LDRldr]?`).
	Replace(`(?m)^[#/_]*0([,_]+(?:0|[A-Za-z]))*[,_]*$`))

// IsGameData reports whether each line of code is blank, or one that a game could have.
func IsGameData(code string) bool {
	return strings.TrimSpace(gameLine.ReplaceAllString(code, "")) == ""
}

// hasGameWords reports whether code has more than one word on such lines, which may be written with slashes between them.
func hasGameWords(code string) bool {
	lines := gameLine.FindAllStringSubmatch(strings.ReplaceAll(code, " / ", "\n"), 2)
	return len(lines) > 1 || len(lines) == 1 && lines[0][1] != ""
}

// gameNeedsMore reports whether code is the beginning of a game, which two blank lines would end.
func gameNeedsMore(code string) bool {
	if trailingBlankLines(code) >= 2 || !IsGameData(code) {
		return false
	}
	_, err := core.Parse(code)
	return errors.Is(err, io.ErrUnexpectedEOF)
}

func trailingBlankLines(code string) int {
	return strings.Count(code[len(strings.TrimRight(code, " \t\r\n")):], "\n")
}
