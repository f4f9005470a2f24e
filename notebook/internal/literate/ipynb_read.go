package literate

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// object is a JSON object whose values stay as they were written,
// so that unknown fields and numbers of any size survive.
type object map[string]json.RawMessage

// field returns o[key], or the zero value if that is missing or of another type.
func field[T any](o object, key string) (value T) {
	_ = json.Unmarshal(o[key], &value)
	return value
}

// multiline is nbformat's text: a string, or a list of lines.
type multiline string

func (m *multiline) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, (*string)(m))
	}
	var lines []string
	err := json.Unmarshal(data, &lines)
	*m = multiline(strings.Join(lines, ""))
	return err
}

func (nb *Notebook) parseJupyter(data []byte) error {
	var file struct {
		Version int        `json:"nbformat"`
		Cells   []struct{} // counted before they take any memory
	}
	err := json.Unmarshal(data, &file)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", 1+strings.Count(string(data[:syntax.Offset]), "\n"), err)
	}
	switch {
	case err != nil || file.Version != 4 || file.Cells == nil:
		return errors.New("this is not a Jupyter notebook of nbformat 4")
	case len(file.Cells) > maxCells:
		return errTooManyCells
	}
	whole, cells := splitJupyter(data)
	nb.metadata = field[object](whole, "metadata")
	for i, fields := range cells {
		if nb.outputCount += len(field[[]struct{}](fields, "outputs")); nb.outputCount > maxLines {
			return errTooManyOutputs
		}
		c := &cell{attached: field[map[string]object](fields, "attachments")}
		for key, value := range map[string]any{"cell_type": &c.kind, "source": (*multiline)(&c.source), "outputs": &c.outputs, "metadata": &c.metadata} {
			if (fields[key] != nil || key == "cell_type") && json.Unmarshal(fields[key], value) != nil {
				return fmt.Errorf("cell %d: it has no %s that nbformat allows", i+1, key)
			}
		}
		c.source, c.outputs = withLF(c.source), coalesced(c.outputs)
		nb.cells = append(nb.cells, c)
		cells[i] = nil // or a large notebook would be in memory once more
	}
	return nil
}

// splitJupyter returns the fields of a well-formed .ipynb, and apart from them those of its cells.
func splitJupyter(data []byte) (whole object, cells []object) {
	must(json.Unmarshal(data, &whole))
	cells = field[[]object](whole, "cells")
	delete(whole, "cells")
	return whole, cells
}

func (o *output) UnmarshalJSON(data []byte) error {
	var s struct { // the fields of all four of nbformat's types of output
		Type          string `json:"output_type"`
		Name          string
		Text          multiline
		Data          object
		Ename, Evalue string
	}
	err := json.Unmarshal(data, &s)
	switch {
	case s.Type == "stream" && s.Name == string(stderr):
		*o = output{kind: stderr, text: string(s.Text)}
	case s.Type == "stream":
		*o = output{kind: stdout, text: string(s.Text)}
	case s.Type == "error":
		*o = failed(s.Ename, s.Evalue)
	case s.Type == "execute_result":
		*o = bundle(result, s.Data)
	default:
		*o = bundle(display, s.Data)
	}
	return err
}

// bundle makes an output of its renderings by MIME type. Of one that is no text, such as application/json, it keeps only the type.
func bundle(kind outputKind, data object) output {
	rich := map[string]string{}
	for mime := range data {
		rich[mime] = string(field[multiline](data, mime))
	}
	text := rich[mimeText]
	delete(rich, mimeText)
	return output{kind, text, rich}
}

func failed(name, message string) output {
	return output{kind: failure, text: name + ": " + message}
}

// requireGo refuses a notebook that says its cells are in another language.
func (nb *Notebook) requireGo() error {
	kernel, info := field[object](nb.metadata, "kernelspec"), field[object](nb.metadata, "language_info")
	if language := cmp.Or(field[string](kernel, "language"), field[string](info, "name"), "go"); !namesGo(language) {
		return fmt.Errorf("%s: its cells are in %q, not Go", nb.path, language)
	}
	return nil
}

// attachments returns the pictures that are stored in the cell, by name.
func (c *cell) attachments() map[string]asset {
	pictures := map[string]asset{}
	for name, data := range c.attached {
		if picture, found := bundle(display, data).image(); found {
			pictures[name] = picture
		}
	}
	return pictures
}
