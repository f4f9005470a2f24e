package eval

import (
	"go/token"
	"slices"
	"strings"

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
	if c, _, err := gameOrGo(ipc.Cell{Code: code}); err != nil || c.Game != nil || !IsComplete(code) {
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
		for _, command := range s.commandList() {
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

// Inspect returns the declaration and doc comment of the name at a byte offset of code,
// or else of the function whose arguments the offset is among.
func (s *Session) Inspect(code string, offset int) (text string, found bool) {
	s.withScope(func(names *scope.Scope) { text, found = inspect(names, code, min(max(offset, 0), len(code))) })
	return text, found
}
