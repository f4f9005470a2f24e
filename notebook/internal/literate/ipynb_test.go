package literate

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestRunKeepsAllButStaleOutputs(t *testing.T) {
	before := withLF(read(t, "testdata/foreign.ipynb"))
	after := strings.NewReplacer(`"41"`, `"42"`, `"execution_count": 7`, `"execution_count": 1`, `"execution_count": 8`, `"execution_count": 2`).Replace(before)

	path := create(t, "a.ipynb", before)
	wantAll(t, check(t, path), "\n-41\n+42\n", "[cell 4]")
	wantEqual(t, refresh(t, path), after)

	crlf := strings.NewReplacer("\n", "\r\n")
	wantEqual(t, refresh(t, create(t, "a.ipynb", crlf.Replace(before))), crlf.Replace(after))
}

func TestCountsAndLayoutAreNotStale(t *testing.T) {
	const text = `{"nbformat":4,"nbformat_minor":5,"metadata":{},"cells":[{"cell_type":"code","id":"a","metadata":{},"execution_count":9,
		"source":"fmt.Println(1)\nfmt.Println(2)","outputs":[
		{"output_type":"stream","name":"stdout","text":"1\n"},{"output_type":"stream","name":"stdout","text":["2\n"]}]}]}`
	wantEqual(t, check(t, create(t, "a.ipynb", text)), "")
}

func TestIDsOnlyFromVersion45(t *testing.T) {
	const text = `{"nbformat":4,"nbformat_minor":4,"metadata":{},"cells":[{"cell_type":"code","metadata":{},"source":"1"}]}`
	wantNone(t, refresh(t, create(t, "a.ipynb", text)), `"id"`)
	wantAll(t, refresh(t, create(t, "a.ipynb", strings.Replace(text, `minor":4`, `minor":5`, 1))), `"id"`)
}

func TestExportedIpynb(t *testing.T) {
	ids := func(text string) []string {
		data, err := open(t, create(t, "a.md", text)).Encode(Jupyter)
		noError(t, err)
		var file struct{ Cells []struct{ ID string } }
		noError(t, json.Unmarshal(data, &file))
		var ids []string
		for _, c := range file.Cells {
			if !regexp.MustCompile(`^[a-zA-Z0-9-_]{1,64}$`).MatchString(c.ID) || slices.Contains(ids, c.ID) {
				t.Errorf("the id %q is malformed or repeated", c.ID)
			}
			ids = append(ids, c.ID)
		}
		return ids
	}
	first, second := ids(cells("1", "1", "2")), ids("# New\n"+cells("0", "1", "1", "2"))
	if len(first) != 3 || !slices.Equal(first, second[2:]) {
		t.Errorf("new cells changed the ids from %v to %v", first, second)
	}

	path := create(t, "a.md", cells(`fmt.Print("a\r\x1b[1m<b>")`, "Sample(1).At(1)", "Sample(1).Trace()", ""))
	refresh(t, path)
	converted := filepath.Join(filepath.Dir(path), "a.ipynb")
	noError(t, open(t, path).Export(converted, Jupyter))
	text := read(t, converted)
	wantAll(t, text, `"name": "snakelab"`, `"nbformat_minor": 5`, mimeSVG, `<img alt=`, "<pre>second", `"execution_count": 3`, `"execution_count": null`)
	wantEqual(t, refresh(t, converted), text)

	write(t, converted, strings.Replace(text, "<svg ", "<svg  ", 1))
	wantAll(t, check(t, converted), "-"+mimeSVG, "+"+mimeSVG)
}

func TestDamagedIpynbIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "line 1: unexpected end",
		"{\n\"cells\": [,":               "line 2: invalid character ','",
		"[]":                             "not a Jupyter notebook",
		"null":                           "not a Jupyter notebook",
		`{"nbformat":3,"worksheets":[]}`: "not a Jupyter notebook of nbformat 4",
		`{"nbformat":4,"cells":[null]}`:  "cell 1: it has no cell_type",
		`{"nbformat":4,"cells":[{"cell_type":"code","source":5}]}`:    "cell 1: it has no source that nbformat allows",
		`{"nbformat":4,"cells":[{"cell_type":"code","outputs":[5]}]}`: "cell 1: it has no outputs that nbformat allows",
	} {
		_, err := Library{}.Open(create(t, "a.ipynb", text), nil)
		wantError(t, err, want)
	}
	failing := create(t, "a.ipynb", `{"nbformat":4,"cells":[{"cell_type":"markdown"},{"cell_type":"code","source":"nope"}]}`)
	wantError(t, open(t, failing).run(t.Context(), false), "a.ipynb: cell 2: ", "cell 2:1:1: undefined")
	python := create(t, "a.ipynb", `{"nbformat":4,"cells":[],"metadata":{"kernelspec":{"language":"python"}}}`)
	wantError(t, open(t, python).run(t.Context(), false), `"python", not Go`)
}
