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
// It edits the fields that the file has, and one that no run has changed keeps its bytes.
func (nb *Notebook) jupyter() []byte {
	var (
		whole   object
		encoded []object // the fields of each cell
	)
	cells, edited := nb.cells, nb.format == Markdown
	if nb.format == Markdown {
		whole, encoded, cells = nb.asJupyter()
	} else if nb.hasRun {
		text, _ := decoded(nb.original) // it was read
		whole, encoded = splitJupyter([]byte(text))
	}
	count := 0
	for i, fields := range encoded {
		number, numbered := json.RawMessage("null"), nb.hasRun && cells[i].runs()
		if numbered {
			count++
			number = encode(count)
		}
		if cells[i].changed || numbered && field[int](fields, "execution_count") != count {
			fields["execution_count"], fields["outputs"], edited = number, cells[i].encodeOutputs(fields["outputs"], number), true
		}
	}
	if !edited {
		return []byte(nb.original)
	}
	if field[int](whole, "nbformat_minor") >= firstMinorWithIDs {
		addIDs(encoded, cells)
	}
	whole["cells"] = encode(encoded)
	var b bytes.Buffer
	must(json.Indent(&b, encode(whole), "", " "))
	if nb.format == Markdown {
		return b.Bytes()
	}
	return []byte(endLinesLike(nb.original, b.String()))
}

// asJupyter returns what [splitJupyter] would for a .md, and the cells that those fields are of.
func (nb *Notebook) asJupyter() (whole object, encoded []object, cells []*cell) {
	encoded = []object{} // never null
	for i, source := range nb.relinked(Jupyter) {
		c := *nb.cells[i]
		if c.isBlank() {
			continue
		}
		fields := object{"cell_type": encode(c.kind), "source": encodeLines(source), "metadata": encode(c.metadata)}
		if c.kind == proseCell {
			nb.attachImages(&c, source, fields)
		}
		c.outputs, c.changed = nil, c.kind == codeCell
		for _, o := range nb.cells[i].outputs {
			c.outputs = append(c.outputs, o.portable()) // the same, whether just run or read back
		}
		cells, encoded = append(cells, &c), append(encoded, fields)
	}
	var metadata object
	must(json.Unmarshal([]byte(newMetadata), &metadata))
	maps.Copy(metadata, nb.metadata)
	return object{"nbformat": encode(4), "nbformat_minor": encode(firstMinorWithIDs), "metadata": encode(metadata)}, encoded, cells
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

// encodeOutputs leaves outputs that are current as they were stored, with their metadata, but for their count.
func (c *cell) encodeOutputs(stored, count json.RawMessage) json.RawMessage {
	outputs := []object{}
	if c.changed || json.Unmarshal(stored, &outputs) != nil {
		for _, o := range c.outputs {
			outputs = append(outputs, encodeOutput(o))
		}
	}
	for _, o := range outputs {
		if bytes.Contains(o["output_type"], []byte("execute_result")) {
			o["execution_count"] = count
		}
	}
	return encode(outputs)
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
	kind := map[outputKind]string{display: "display_data", result: "execute_result"}[o.kind]
	return object{"output_type": encode(kind), "data": encode(data), "metadata": encode(object{})}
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
