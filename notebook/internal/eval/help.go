package eval

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"snakelab/notebook/internal/eval/library"
)

// examples run in order as cells, in a test.
var examples = [][2]string{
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
	case "packages":
		r.println("Each is imported on first use. Of two with one name, the later needs an import.\n\n" + wrap(library.Paths()))
		return nil
	default:
		for _, c := range r.commandList() {
			if c.Name == ":"+strings.TrimPrefix(topic, ":") {
				r.println(strings.TrimSpace(c.Name+" "+c.Args) + "  " + c.Summary)
				return nil
			}
		}
		return r.doc(topic)
	}
	var text strings.Builder
	text.WriteString("A cell is Go: imports, declarations and statements, or a whole package main.\n" +
		"A bare expression shows its value. Standard packages are imported on first use.\n\n")
	for _, example := range examples {
		if example[1] == "" {
			fmt.Fprintf(&text, "  %s\n", example[0])
		} else {
			fmt.Fprintf(&text, "  %-38s // %s\n", example[0], example[1])
		}
	}
	text.WriteString("\nCommands:\n")
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, c := range r.commandList() {
		fmt.Fprintf(table, "  %s %s\t%s\n", c.Name, c.Args, c.Summary)
	}
	err := table.Flush()
	r.emit(Output{Kind: Stdout, Text: text.String()})
	return err
}

func wrap(words []string) string {
	const width = 78
	lines := []string{" "}
	for _, word := range words {
		if len(lines[len(lines)-1])+len(word) >= width {
			lines = append(lines, " ")
		}
		lines[len(lines)-1] += " " + word
	}
	return strings.Join(lines, "\n")
}
