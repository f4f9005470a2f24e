package eval

import (
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"strings"
	"time"

	"golang.org/x/tools/go/types/typeutil"

	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
)

// An argument is what follows a command's name, and where it was typed.
type argument struct {
	text string
	at   token.Position
}

// statementsOf checks an expression, and returns a statement that evaluates it and another that shows its values.
func (r *run) statementsOf(expr argument) (evaluate, show string, err error) {
	fset := token.NewFileSet()
	parsed, err := compile.Parse(fset, expr.at.Filename, strings.Repeat("\n", expr.at.Line-1)+strings.Repeat(" ", expr.at.Column-1)+expr.text)
	if err != nil {
		return "", "", &Error{Name: ipc.CompileError, Message: err.Error()}
	}
	var stmt *ast.ExprStmt
	if len(parsed.Body) == 1 && len(parsed.Decls)+len(parsed.Imports) == 0 {
		stmt, _ = parsed.Body[0].(*ast.ExprStmt)
	}
	if stmt == nil {
		return "", "", text.Errorf("%s is not an expression; statements can go in func() { ... }()", expr.text)
	}
	var checked *compile.Checked
	r.withScope(func(s *scope.Scope) { checked = compile.Check(fset, s, parsed) })
	if len(checked.Errors) > 0 {
		problem := scanner.Error{Pos: fset.Position(checked.Errors[0].Pos), Msg: checked.Errors[0].Msg}
		return "", "", &Error{Name: ipc.CompileError, Message: problem.Error()}
	}

	results := []types.Type{checked.Info.TypeOf(stmt.X)}
	if tuple, ok := results[0].(*types.Tuple); ok {
		results = nil
		for v := range tuple.Variables() {
			results = append(results, v.Type())
		}
	}
	evaluate = compile.At(expr.at) + expr.text + "\n"
	var names []string
	for i := range results {
		names = append(names, fmt.Sprint("_value", i))
	}
	if names == nil {
		return evaluate, "", nil
	}
	evaluate = strings.Join(names, ", ") + " :=" + evaluate
	runtime, last := scope.Alias(library.Runtime), len(names)-1
	echo := func(names []string) string {
		if len(names) == 0 {
			return ""
		}
		return fmt.Sprintf("%s.Echo(true, %s)", runtime, strings.Join(names, ", "))
	}
	call, isCall := ast.Unparen(stmt.X).(*ast.CallExpr)
	if !isCall || results[last].String() != "error" {
		return evaluate, echo(names), nil
	}
	shown := names[:last]
	if callee := typeutil.Callee(checked.Info, call); callee != nil && callee.Pkg() != nil && callee.Pkg().Path() == "fmt" {
		shown = nil // only a count of what it printed
	}
	return evaluate, fmt.Sprintf(`if %s != nil { %s.Report(true, "", %[1]s) } else { %[3]s }`, names[last], runtime, echo(shown)), nil
}

// time reads the clock in the worker, so that checking and lowering the expression do not count.
func (r *run) time(expr argument) error {
	evaluate, show, err := r.statementsOf(expr)
	if err != nil {
		return err
	}
	// The time is the first result, and is held back until the values have been shown.
	var took string
	inner := *r
	inner.io.Emit = func(output Output) {
		if output.Kind == Result && took == "" {
			took = output.Text
		} else {
			r.emit(output)
		}
	}
	err = inner.execute(ipc.Cell{Name: expr.at.Filename, Code: fmt.Sprintf("{ _began := %s.Now(); %s%s.Return(%[1]s.Since(_began).String()); %[4]s }",
		scope.Alias("time"), evaluate, scope.Alias(library.Runtime), show)})
	if d, parseErr := time.ParseDuration(took); parseErr == nil {
		r.println(r.say("took %v", threeDigits(d)))
	}
	return err
}

func threeDigits(d time.Duration) time.Duration {
	unit := time.Duration(1)
	for d/unit >= 1000 {
		unit *= 10
	}
	return d.Round(unit)
}
