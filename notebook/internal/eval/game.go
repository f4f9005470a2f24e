package eval

import (
	"fmt"
	"go/ast"
	"go/token"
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
// a cell that carries the game and defines s, and what to say of the lines that it skipped.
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
		c.Code = fmt.Sprintf("s := %s.Pasted().(%s.Scenario); s", scope.Alias(library.Runtime), scope.Alias(library.Core))
		c.Game = new(game.Parts())
		return c, reader.Notices(), nil
	case syntaxErr != nil && core.GlanceAt(c.Code).Words > 1:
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

// gameNeedsMore reports whether code is the beginning of a game, which two blank lines would end.
func gameNeedsMore(code string) bool {
	return trailingBlankLines(code) < 2 && core.GlanceAt(code).Unfinished
}

func trailingBlankLines(code string) int {
	return strings.Count(code[len(strings.TrimRight(code, " \t\r\n")):], "\n")
}
