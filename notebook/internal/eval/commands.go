package eval

import (
	"go/token"
	"slices"
	"strings"
	"unicode"

	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/library"
)

type command struct {
	Command
	run func(*run, string) error
}

// commands returns the session's own, and then the front's, which it cannot run.
func (s *Session) commands() []command {
	all := []command{
		{Command{":help", "[packages]", "show this, or the packages that cells can import"}, (*run).help},
		{Command{":doc", "NAME", "show the declaration and comment of a name or a package"}, (*run).doc},
		{Command{":type", "EXPR", "show the type of an expression, without running it"}, (*run).typeOf},
		{Command{":vars", "", "list what you have declared"}, (*run).vars},
		{Command{":load", "FILE", "run a Go file, saved session or notebook, or read a game"}, (*run).load},
		{Command{":save", "FILE", "write the cells so far"}, (*run).save},
		{Command{":stdin", "[EXPR]", "give later cells a scenario or a string as input, or stop"}, (*run).setStdin},
		{Command{":run", "[EXPR]", "run the last package main afresh, with that input"}, (*run).runProgram},
		{Command{":check", "[FILE]", "judge a file, or the last package main"}, (*run).judge},
		{Command{":time", "EXPR", "evaluate an expression, and say how long it took"}, (*run).time},
		{Command{":go", "[EXPR]", "compile and run an expression, or the last package main"}, (*run).goCompiled},
		{Command{":bench", "[NAME...]", "time engines and your func(Scenario) int; try --help"}, (*run).bench},
		{Command{":profile", "NAME", "show where a function or an engine spends its time"}, (*run).profile},
		{Command{":lang", "en|ko", "set the language of reports, pictures and messages"}, (*run).setLanguage},
		{Command{":restore", "", "run the earlier cells again, to get lost variables back"}, (*run).restore},
		{Command{":reset", "", "forget everything"}, (*run).reset},
	}
	for _, c := range s.options.Commands {
		all = append(all, command{Command: c})
	}
	return all
}

func isCommand(code string) bool { return strings.HasPrefix(strings.TrimSpace(code), ":") }

// leadingCommands runs the commands that open code. It returns the rest, with its lines where they were.
func (r *run) leadingCommands(name, code string) (string, error) {
	lines := strings.Split(code, "\n")
	for i, line := range lines {
		if isCommand(line) {
			if err := r.command(token.Position{Filename: name, Line: i + 1}, line); err != nil {
				return "", err
			}
			lines[i] = ""
		} else if strings.TrimSpace(line) != "" {
			break
		}
	}
	return strings.Join(lines, "\n"), nil
}

func (r *run) command(at token.Position, line string) error {
	name := strings.Fields(line)[0]
	line = strings.TrimRightFunc(line, unicode.IsSpace)
	_, rest, _ := strings.Cut(line, name)
	rest = strings.TrimSpace(rest)
	at.Column = len(line) - len(rest) + 1
	r.at = at
	all := r.commands()
	i := slices.IndexFunc(all, func(c command) bool { return c.Name == name && c.run != nil })
	if i < 0 {
		return text.Errorf("there is no command %s here; :help lists them", name)
	}
	c := all[i]
	if optional := strings.HasPrefix(c.Args, "["); !optional && (rest == "") != (c.Args == "") {
		return text.Errorf("usage: %s", c.usage())
	}
	defer r.showProgress("")
	err := c.run(r, rest)
	if err != nil && r.ctx.Err() != nil && !stopped(err) { // a build or a measurement fails in many ways then
		return r.interrupted()
	}
	if err == nil && slices.Contains([]string{":stdin", ":run", ":time", ":lang"}, name) { // later cells depend on these
		r.history = append(r.history, ipc.Cell{Name: at.Filename, Code: strings.TrimSpace(line)})
	}
	return err
}

func (r *run) typeOf(expr string) error {
	t, err := r.checkedType(expr)
	if err == nil {
		r.println(compile.TypeString(t))
	}
	return err
}

func (r *run) setLanguage(tag string) error {
	language, err := text.ParseLanguage(tag)
	if err == nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.language = language
	}
	return err
}

func (r *run) setStdin(expr string) error {
	if expr == "" {
		r.stdin = nil
		return nil
	}
	input, err := r.inputOf(expr)
	if err == nil {
		r.stdin = &input
	}
	return err
}

var errNoProgram = text.Errorf("there is no program yet: paste or :load one that begins with package main")

func (r *run) runProgram(expr string) error {
	if r.program == nil {
		return errNoProgram
	}
	if expr != "" {
		defer func(before *string) { r.stdin = before }(r.stdin)
		if err := r.setStdin(expr); err != nil {
			return err
		}
	}
	return r.execute(*r.program)
}

// examples run in order as cells, in a test.
var examples = []struct {
	code   string
	remark text.Phrase
}{
	{"s := Sample(1)", "or Board(6), Random(7), a paste"},
	{"s.Run()", "when and how it ends"},
	{"s.At(5)", "the board after second 5"},
	{"s.Trace()", "each turn and apple"},
	{"s.Apple(2, 4).Turn(5, Left).Run()", "what if? A change returns a copy"},
	{"s.WithoutTurn(3).Run()", "also WithoutApple, MoveTurn, Resize"},
	{"s.Under(TurnEarly | TailIsFree).Run()", "the game as it is misread"},
	{"Misreadings(s)", "what every misreading answers"},
	{"Changes(s)", "single changes that live longest"},
	{"Diverge(s, s.Under(TurnEarly))", "where two games first differ"},
	{"Sweep(1, 5, func(t int) Scenario { return Board(6).Turn(t, Right) })", ""},
	{"Shrink(s, func(s Scenario) bool { return s.Run().Length > 1 })", ""},
	{"Find(func(s Scenario) bool { return s.Run().Seconds == 12 })", ""},
	{"s.Rock(2, 4).Wrap().Run()", "another game; also StartAt"},
	{"Tabulate(s.Trace())", "also Heat, Tally, Every, Route"},
	{"Check(func(s Scenario) int { return s.Size() })", ""},
	{"for t := range 3 { Show(s.At(t)) }", "display from the middle of a cell"},
	{":doc Scenario", ""},
}

func (r *run) help(topic string) error {
	switch topic {
	case "":
		r.println(r.overview())
		return nil
	case "packages":
		list := text.Wrap(strings.Join(library.Paths(), " "), text.Page-4)
		r.println(r.say("Each is imported on first use. Of two with one name, the later needs an import.") + "\n\n" + indented(list))
		return nil
	}
	for _, c := range r.commands() {
		if c.Name == ":"+strings.TrimPrefix(topic, ":") {
			r.println(c.usage() + "  " + r.say(c.Summary))
			return nil
		}
	}
	return r.doc(topic)
}

func (r *run) overview() string {
	var code []string
	for _, example := range examples {
		if example.remark == "" {
			code = append(code, example.code)
		} else {
			code = append(code, text.Pad(example.code, 38)+" // "+r.say(example.remark))
		}
	}
	var commands [][]string
	for _, c := range r.commands() {
		commands = append(commands, []string{c.usage(), r.say(c.Summary)})
	}
	return r.say("A cell is Go: imports, declarations and statements, or a whole package main.") + "\n" +
		r.say("A bare expression shows its value. Standard packages are imported on first use.") + "\n\n" +
		indented(strings.Join(code, "\n")) + "\n\n" +
		r.say("Commands:") + "\n" + indented(text.Table(commands))
}

func (c Command) usage() string { return strings.TrimSpace(c.Name + " " + c.Args) }

func indented(lines string) string { return "  " + strings.ReplaceAll(lines, "\n", "\n  ") }
