package cell

import (
	"fmt"
	"go/token"
	"strings"
)

// At returns the directive that gives the text after it a position. It begins with a newline.
func At(p token.Position) string {
	return fmt.Sprintf("\n//line %s:%d:%d\n", strings.ReplaceAll(p.Filename, "\n", " "), p.Line, p.Column)
}
