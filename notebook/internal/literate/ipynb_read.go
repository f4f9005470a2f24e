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

// multiline is nbformat's text: a string, or a list of lines.
type multiline string

func (m *multiline) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) == nil {
		*m = multiline(strings.Join(lines, ""))
		return nil
	}
	return json.Unmarshal(data, (*string)(m))
}

func parseJupyter(data []byte) (object, []*cell, error) {
	var (
		fields object
		file   struct {
			Version int               `json:"nbformat"`
			Cells   []json.RawMessage `json:"cells"`
		}
	)
	if err := decode(data, &fields, &file); err != nil {
		var syntax *json.SyntaxError
		if errors.As(err, &syntax) {
			return nil, nil, fmt.Errorf("line %d: %w", lineAt(string(data), int(syntax.Offset)), err)
		}
		return nil, nil, err
	}
	if file.Version != 4 || file.Cells == nil {
		return nil, nil, errors.New("this is not a Jupyter notebook of nbformat 4")
	}
	if len(file.Cells) > maxCells {
		return nil, nil, errTooManyCells
	}
	delete(fields, "cells") // each cell has its own copy
	cells := make([]*cell, len(file.Cells))
	for i, data := range file.Cells {
		var err error
		if cells[i], err = parseCell(data); err != nil {
			return nil, nil, fmt.Errorf("cell %d: %w", i+1, err)
		}
	}
	return fields, cells, nil
}

// decode reads one JSON object twice: whole, and as the struct of its known fields.
func decode[T any](data []byte, whole *object, known *T) error {
	err := json.Unmarshal(data, whole)
	if err == nil {
		err = json.Unmarshal(data, known)
	}
	var wrong *json.UnmarshalTypeError
	if errors.As(err, &wrong) {
		return fmt.Errorf("nbformat allows no %s as %s", wrong.Value, cmp.Or(wrong.Field, "a notebook or a cell"))
	}
	return err
}

func parseCell(data []byte) (*cell, error) {
	var known struct {
		Kind     cellKind  `json:"cell_type"`
		Source   multiline `json:"source"`
		Count    int       `json:"execution_count"`
		Outputs  []output  `json:"outputs"`
		Metadata object    `json:"metadata"`
	}
	c := new(cell)
	if err := decode(data, &c.fields, &known); err != nil {
		return nil, err
	}
	if known.Kind == "" {
		return nil, errors.New("it has no cell_type")
	}
	c.kind, c.source, c.count = known.Kind, withLF(string(known.Source)), known.Count
	c.metadata = known.Metadata
	c.outputs = coalesced(known.Outputs)
	return c, nil
}

func (o *output) UnmarshalJSON(data []byte) error {
	var s struct { // the fields of all four of nbformat's types of output
		Type    string               `json:"output_type"`
		Stream  string               `json:"name"`
		Text    multiline            `json:"text"`
		Data    map[string]rendering `json:"data"`
		Name    string               `json:"ename"`
		Message string               `json:"evalue"`
	}
	err := json.Unmarshal(data, &s)
	switch {
	case s.Type == "stream" && s.Stream == string(stderr):
		*o = output{kind: stderr, text: string(s.Text)}
	case s.Type == "stream":
		*o = output{kind: stdout, text: string(s.Text)}
	case s.Type == "error":
		*o = failed(s.Name, s.Message)
	case s.Type == "execute_result":
		*o = bundle(result, s.Data)
	default:
		*o = bundle(display, s.Data)
	}
	return err
}

// A rendering is text, or for application/json and its kin any JSON.
type rendering string

func (r *rendering) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*multiline)(r)) != nil {
		*r = rendering(data)
	}
	return nil
}

// bundle makes an output of its renderings by MIME type.
func bundle[T ~string](kind outputKind, data map[string]T) output {
	o := output{kind, string(data[mimeText]), map[string]string{}}
	for mime, content := range data {
		if mime != mimeText {
			o.rich[mime] = string(content)
		}
	}
	return o
}

func failed(name, message string) output {
	return output{kind: failure, text: name + ": " + message}
}

// requireGo refuses a notebook that says its cells are in another language.
func (nb *Notebook) requireGo() error {
	var metadata struct {
		Kernel struct {
			Language string `json:"language"`
		} `json:"kernelspec"`
		Info struct {
			Name string `json:"name"`
		} `json:"language_info"`
	}
	_ = json.Unmarshal(nb.fields["metadata"], &metadata) // metadata of another shape names no language
	if language := cmp.Or(metadata.Kernel.Language, metadata.Info.Name, "go"); !namesGo(language) {
		return fmt.Errorf("%s: its cells are in %q, not Go", nb.path, language)
	}
	return nil
}

// attachments returns the pictures that are stored in the cell, by name.
func (c *cell) attachments() map[string]asset {
	var stored map[string]map[string]rendering
	_ = json.Unmarshal(c.fields["attachments"], &stored) // most cells have none
	pictures := map[string]asset{}
	for name, data := range stored {
		if picture, found := bundle(display, data).image(); found {
			pictures[name] = picture
		}
	}
	return pictures
}
