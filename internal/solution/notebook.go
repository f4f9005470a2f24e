package solution

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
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

// fromNotebook joins a Jupyter notebook's cells of code, leaving out every whole program but one.
func fromNotebook(document string) (source, error) {
	var notebook struct {
		Cells []struct {
			Type   string `json:"cell_type"`
			Source cellText
		}
	}
	if err := json.Unmarshal([]byte(document), &notebook); err != nil {
		return source{}, fmt.Errorf("it is no Jupyter notebook: %w", err)
	}
	var blocks []block
	for i, cell := range notebook.Cells {
		if code := magic.ReplaceAllString(string(cell.Source), ""); cell.Type == "code" && !holdsNotes(code) {
			blocks = append(blocks, block{code + "\n", languageOf(code), i + 1})
		}
	}
	note := "judging its cells as one program"
	if chosen, programs := choose(blocks); programs > 1 || programs == 1 && len(reads.FindAllString(blocks[chosen].code, -1)) >= readsOfAGame && turns.MatchString(blocks[chosen].code) {
		kept := blocks[chosen]
		note = fmt.Sprintf("judging cell %d%s", kept.place, among(programs))
		blocks = servants(blocks, kept)
	}
	var joined block
	for _, b := range blocks {
		joined.code += b.code
	}
	if !prints.MatchString(joined.code) {
		joined.code = shown.ReplaceAllString(joined.code, "print($1)\n")
		note += ", and printing the last value"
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

// servants returns a program with the cells that serve it. One that comes after a cell that
// is left out may use that cell's names, and then it fails alone, as it would in Jupyter.
func servants(cells []block, program block) (kept []block) {
	for i, cell := range cells {
		if cell != program && !serves(cell, program) {
			continue
		}
		if len(kept) < i && cell.place < program.place {
			cell.code = "try:\n pass\n " + strings.ReplaceAll(cell.code, "\n", "\n ") + "\nexcept NameError: pass\n"
		}
		kept = append(kept, cell)
	}
	return kept
}

// serves reports whether a cell belongs to one of several programs: it prepares for it, or calls it.
func serves(cell, program block) bool {
	if cell.place < program.place {
		return !reads.MatchString(cell.code) && !prints.MatchString(cell.code)
	}
	return cell.place == program.place+1 && !reads.MatchString(cell.code) && strings.Contains(cell.code, "(")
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
