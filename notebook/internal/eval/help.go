package eval

import (
	"strings"

	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/library"
)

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
	for _, c := range r.commandList() {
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
	for _, c := range r.commandList() {
		commands = append(commands, []string{c.usage(), r.say(c.Summary)})
	}
	return r.say("A cell is Go: imports, declarations and statements, or a whole package main.") + "\n" +
		r.say("A bare expression shows its value. Standard packages are imported on first use.") + "\n\n" +
		indented(strings.Join(code, "\n")) + "\n\n" +
		r.say("Commands:") + "\n" + indented(text.Table(commands))
}

func (c Command) usage() string { return strings.TrimSpace(c.Name + " " + c.Args) }

func indented(lines string) string { return "  " + strings.ReplaceAll(lines, "\n", "\n  ") }
