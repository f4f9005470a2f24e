package eval

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"

	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/scope"
)

// IsComplete reports whether the lines so far could be all of a cell. A game is
// complete with its last turn or after two blank lines, and a lone number could begin one.
func IsComplete(code string) bool { return !gameNeedsMore(code) && IsCompleteGo(code) }

// IsCompleteGo is IsComplete for a front that gets each game whole. A program is
// complete when it has a main and lacks nothing that a later declaration could supply,
// or else after two blank lines.
func IsCompleteGo(code string) bool {
	code = withoutCommands(code)
	if !compile.IsComplete(code) {
		return false
	}
	return !compile.IsProgram(code) || trailingBlankLines(code) > 1 || !lacksDeclarations(code)
}

// IsInvalid reports whether code has a syntax error that no further line could put right.
func IsInvalid(code string) bool {
	code = withoutCommands(code)
	if c, _, err := gameOrGo(ipc.Cell{Code: code}); err != nil || c.Code != code || !IsComplete(code) {
		return false
	}
	_, err := compile.Parse(token.NewFileSet(), "cell", code)
	return err != nil
}

func withoutCommands(code string) string {
	for isCommand(code) {
		_, code, _ = strings.Cut(strings.TrimSpace(code), "\n")
	}
	return code
}

// Complete returns what could stand at a byte offset of code.
func (s *Session) Complete(code string, offset int) (completion Completion) {
	offset = min(max(offset, 0), len(code))
	start := strings.LastIndexByte(code[:offset], '\n') + 1
	if !isCommand(code[start:offset]) {
		s.withScope(func(names *scope.Scope) { completion = completeGo(names, code, offset) })
		return completion
	}
	line := strings.TrimLeft(code[start:offset], " \t")
	name, argument, hasArgument := strings.Cut(line, " ")
	switch {
	case !hasArgument:
		completion = Completion{Start: offset - len(name), End: offset}
		for _, command := range s.commands() {
			if strings.HasPrefix(command.Name, name) {
				completion.Matches = append(completion.Matches, Match{Text: command.Name, Kind: "command", Detail: s.Language().Say(command.Summary)})
			}
		}
		return completion
	case slices.Contains([]string{":load", ":save"}, name):
		completion = completePath(s.options.Dir, argument)
	default:
		completion = s.Complete(argument, len(argument))
	}
	completion.Start += offset - len(argument)
	completion.End += offset - len(argument)
	return completion
}

// checked fails if code does not parse, or if go/types gives up on it.
func checked(s *scope.Scope, name, code string) (_ *compile.Checked, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("the type checker gave up: %v", value)
		}
	}()
	fset := token.NewFileSet()
	c, err := compile.Parse(fset, name, code)
	if err != nil {
		return nil, err
	}
	return compile.Check(fset, s, c), nil
}

// A probe is unfinished code, made whole and checked, in which one identifier is of interest.
type probe struct {
	*compile.Checked
	ident    *ast.Ident
	selector *ast.SelectorExpr // if ident follows a dot
	literal  *ast.CompositeLit // if ident is an element of one
}

// newProbe checks code that ends with an identifier. It tries the whole cell, in which local
// names are known, with a few endings; and failing that, the last operand alone.
func newProbe(s *scope.Scope, code string) *probe {
	if !compile.EndsWithName(code) {
		return nil
	}
	_, closers := compile.Unclosed(code)
	attempts := []string{code + closers}
	for i := range len(closers) + 1 { // the identifier may be in the header of an if, a for or a switch
		attempts = append(attempts, code+closers[:i]+" {}"+closers[i:], code+closers[:i]+"; {}"+closers[i:])
	}
	attempts = append(attempts, code+":"+closers)
	for _, attempt := range attempts {
		if p := tryProbe(s, attempt, code); p != nil {
			return p
		}
	}
	operand := code[operandStart(code):]
	return tryProbe(s, operand, operand)
}

func tryProbe(s *scope.Scope, whole, prefix string) *probe {
	r, err := checked(s, "cell", whole)
	if err != nil {
		return nil
	}
	p := &probe{Checked: r}
	line, column := 1+strings.Count(prefix, "\n"), len(prefix)-strings.LastIndexByte(prefix, '\n')
	isTarget := func(e ast.Node) bool {
		end := r.Fset.Position(e.End())
		_, ok := e.(*ast.Ident)
		return ok && end.Line == line && end.Column == column
	}
	roots := []ast.Node{&ast.BlockStmt{List: r.Cell.Body}}
	for _, decl := range r.Cell.Decls {
		roots = append(roots, decl.Node)
	}
	for _, root := range roots {
		for n := range ast.Preorder(root) {
			if selector, ok := n.(*ast.SelectorExpr); ok && isTarget(selector.Sel) {
				p.selector = selector
			} else if literal, ok := n.(*ast.CompositeLit); ok && len(literal.Elts) > 0 && isTarget(literal.Elts[len(literal.Elts)-1]) {
				p.literal = literal
			} else if ident, ok := n.(*ast.Ident); ok && isTarget(n) {
				p.ident = ident
				return p
			}
		}
	}
	return nil
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func wordStart(code string) int { return len(strings.TrimRightFunc(code, isWordRune)) }

// operandStart returns where the chain of names, calls and indexes that ends code begins.
func operandStart(code string) int {
	for {
		code = code[:wordStart(code)]
		switch {
		case strings.HasSuffix(code, "."):
			code = code[:len(code)-1]
		case strings.HasSuffix(code, ")") || strings.HasSuffix(code, "]"):
			open, _ := compile.Unclosed(code[:len(code)-1])
			code = code[:append(open, 0)[0]]
		default:
			return len(code)
		}
	}
}

// lacksDeclarations reports whether a program has no main yet, or uses a name or a method that it may still declare.
func lacksDeclarations(program string) bool {
	r, err := checked(scope.New(), "cell", program)
	if err != nil || len(r.Cell.Body) > 0 {
		return false
	}
	return r.Pkg.Scope().Lookup("main") == nil || slices.ContainsFunc(r.Errors, func(e types.Error) bool {
		return strings.Contains(e.Msg, "undefined") || strings.Contains(e.Msg, "missing method")
	})
}
