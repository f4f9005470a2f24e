package literate

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// newMetadata is the metadata of an .ipynb that is made from Markdown.
const newMetadata = `{
	"kernelspec": {"display_name": "Go (snakelab)", "language": "go", "name": "snakelab"},
	"language_info": {"file_extension": ".go", "mimetype": "text/x-go", "name": "go"}
}`

// firstMinorWithIDs is the version of nbformat 4 from which cells must have ids. Before it they must not.
const firstMinorWithIDs = 5

// jupyter returns the notebook as an .ipynb, laid out as Jupyter lays it out.
func (nb *Notebook) jupyter() []byte {
	if nb.format == Markdown {
		var metadata object
		must(json.Unmarshal([]byte(newMetadata), &metadata))
		_ = json.Unmarshal(nb.fields["metadata"], &metadata) // from the front matter, if there is one
		fields := object{"nbformat": encode(4), "nbformat_minor": encode(firstMinorWithIDs), "metadata": encode(metadata)}
		return encodeNotebook(fields, nb.convertedCells())
	}
	if !slices.ContainsFunc(nb.cells, func(c *cell) bool { return c.changed || c.renumbered }) {
		return []byte(nb.original)
	}
	return []byte(endLinesLike(nb.original, string(encodeNotebook(nb.fields, nb.cells))))
}

// convertedCells gives the cells of a Markdown notebook what an .ipynb needs of them.
func (nb *Notebook) convertedCells() []*cell {
	hasRun := slices.ContainsFunc(nb.cells, func(c *cell) bool { return len(c.outputs) > 0 })
	var cells []*cell
	count, sources := 0, nb.relinked(Jupyter)
	for i, c := range nb.cells {
		if c.isBlank() {
			continue
		}
		converted := cell{source: c.source, changed: c.kind == codeCell}
		for _, o := range c.outputs {
			converted.outputs = append(converted.outputs, o.portable()) // the same, whether just run or read back
		}
		converted.fields = object{"cell_type": encode(c.kind), "source": encodeLines(c.source), "metadata": encode(object{})}
		if c.kind == proseCell {
			nb.attachImages(c, sources[i], converted.fields)
		}
		if c.metadata != nil {
			converted.fields["metadata"] = encode(c.metadata)
		}
		if hasRun && c.runs() {
			count++
			converted.count = count
		}
		cells = append(cells, &converted)
	}
	return cells
}

func encodeNotebook(fields object, cells []*cell) []byte {
	encoded := make([]object, len(cells))
	for i, c := range cells {
		encoded[i] = encodeCell(c)
	}
	var minor int
	if json.Unmarshal(fields["nbformat_minor"], &minor) == nil && minor >= firstMinorWithIDs {
		addIDs(encoded, cells)
	}
	fields = maps.Clone(fields)
	fields["cells"] = encode(encoded)

	var b bytes.Buffer
	must(json.Indent(&b, encode(fields), "", " "))
	return b.Bytes()
}

// addIDs names each cell that has no id by its source,
// so that an id outlasts any change to the other cells.
func addIDs(encoded []object, cells []*cell) {
	taken := map[string]bool{}
	for _, fields := range encoded {
		taken[string(fields["id"])] = true
	}
	tried := map[string]int{}
	for i, fields := range encoded {
		for source := cells[i].source; fields["id"] == nil; tried[source]++ {
			if id := `"` + digest(fmt.Sprint(tried[source], " ", source), 4) + `"`; !taken[id] {
				fields["id"], taken[id] = []byte(id), true
			}
		}
	}
}

var noCount = json.RawMessage("null")

func encodeCell(c *cell) object {
	fields := maps.Clone(c.fields)
	if !c.changed && !c.renumbered {
		return fields
	}
	count := noCount
	if c.count > 0 {
		count = encode(c.count)
	}
	outputs := []object{}
	// Outputs that are current stay as they were stored, with their metadata.
	if c.changed || json.Unmarshal(fields["outputs"], &outputs) != nil {
		for _, o := range c.outputs {
			outputs = append(outputs, encodeOutput(o))
		}
	}
	for _, o := range outputs {
		if o["execution_count"] != nil {
			o["execution_count"] = count
		}
	}
	fields["execution_count"], fields["outputs"] = count, encode(outputs)
	return fields
}

func encodeOutput(o output) object {
	if o.kind.isStream() {
		return object{"output_type": encode("stream"), "name": encode(o.kind), "text": encodeLines(o.text)}
	}
	if o.kind == failure {
		name, message, _ := strings.Cut(o.text, ": ")
		return object{"output_type": encode("error"), "ename": encode(name), "evalue": encode(message),
			"traceback": encode(strings.Split(o.text, "\n"))}
	}
	data := object{mimeText: encodeLines(o.text)}
	for mime, content := range o.rich {
		if data[mime] = encode(content); isText(mime) {
			data[mime] = encodeLines(content)
		}
	}
	fields := object{"output_type": encode("display_data"), "data": encode(data), "metadata": encode(object{})}
	if o.kind == result {
		fields["output_type"], fields["execution_count"] = encode("execute_result"), noCount
	}
	return fields
}

func encodeLines(text string) json.RawMessage {
	return encode(slices.AppendSeq([]string{}, strings.Lines(text)))
}

// encode is json.Marshal for types that cannot fail, and it leaves < and > readable.
func encode[T int | ~string | []string | object | []object](value T) json.RawMessage {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	must(encoder.Encode(value))
	return b.Bytes()
}

// must is for errors that only a fault in this package can cause.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
