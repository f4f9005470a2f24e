package solution

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"snakelab/internal/text"
)

var (
	// magic matches a line for IPython, such as %%time or !pip.
	magic = regexp.MustCompile(`(?m)^(%%?|!)[a-z].*`)
	// shown matches a last line whose value Jupyter shows.
	shown = regexp.MustCompile(`(?m)^([\pL_][\pL\w.]*(\(.*\))?( ?[-+] ?1)?)\s*\z`)
)

// readsOfAGame is how often a cell that reads the whole game asks for input, at the least.
// One that asks less often may go on from where an earlier cell stopped.
const readsOfAGame = 4

// fromNotebook returns the cell of a Jupyter notebook that is a whole program, or else all its cells of code joined.
func fromNotebook(document string) (source, error) {
	var notebook struct {
		Cells []struct {
			Type   string `json:"cell_type"`
			Source cellText
		}
	}
	if err := json.Unmarshal([]byte(document), &notebook); err != nil {
		return source{}, text.Errorf("it is no Jupyter notebook: %v", err)
	}
	var blocks []block
	for i, cell := range notebook.Cells {
		if code := magic.ReplaceAllString(string(cell.Source), ""); cell.Type == "code" && !holdsNotes(code) {
			blocks = append(blocks, block{code + "\n", languageOf(code), i + 1})
		}
	}
	chosen, programs := choose(blocks)
	if chosen < 0 || programs == 1 && !isWhole(blocks[chosen], blocks[:chosen]) {
		return join(blocks, text.NewMessage("judging its cells as one program"))
	}
	cell := blocks[chosen]
	alone, err := join(blocks[chosen:chosen+1], among(programs, text.NewMessage("judging cell %d", cell.place)))
	if helped := helpers(blocks, cell); len(helped) > 1 && err == nil {
		var with source
		with, err = join(helped, text.NewMessage("%s, with the cells that prepare for it and call it", alone.note))
		alone.withHelpers = &with
	}
	return alone, err
}

// isWhole reports whether a cell that reads and prints does all the reading of a game.
func isWhole(cell block, earlier []block) bool {
	continues := slices.ContainsFunc(earlier, func(b block) bool { return reads.MatchString(b.code) })
	return turns.MatchString(cell.code) && (!continues || len(reads.FindAllString(cell.code, -1)) >= readsOfAGame)
}

func join(cells []block, note text.Message) (source, error) {
	var joined block
	for _, b := range cells {
		joined.code += b.code
	}
	if !prints.MatchString(joined.code) {
		joined.code = shown.ReplaceAllString(joined.code, "print($1)\n")
		note = text.NewMessage("%s, and printing the last value", note)
	}
	if joined.language = languageOf(joined.code); !joined.isProgram() {
		return source{}, errNoProgram
	}
	return source{text: joined.code, language: joined.language, note: note}, nil
}

// holdsNotes reports whether a cell of code is used for prose, and so has never run.
func holdsNotes(cell string) bool {
	return slices.ContainsFunc(strings.Split(languageNamed("py").code(cell), "\n"), noteLine.MatchString)
}

// helpers returns a program with the cells that prepare for it and call it. An earlier one that fails is passed over, as it is in Jupyter.
func helpers(cells []block, program block) (kept []block) {
	for _, cell := range cells {
		readsInput := reads.MatchString(cell.code)
		prepares := cell.place < program.place && !readsInput && !prints.MatchString(cell.code)
		calls := cell.place == program.place+1 && !readsInput && strings.Contains(cell.code, "(")
		if prepares {
			cell.code = "try:\n pass\n " + strings.ReplaceAll(cell.code, "\n", "\n ") + "\nexcept Exception: pass\n"
		}
		if prepares || cell == program || calls {
			kept = append(kept, cell)
		}
	}
	return kept
}

// cellText is stored as a string or as a list of lines.
type cellText string

func (t *cellText) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) != nil {
		return json.Unmarshal(data, (*string)(t))
	}
	*t = cellText(strings.Join(lines, ""))
	return nil
}
