package literate

import (
	"encoding/json"
	"maps"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// jupytext keeps a notebook's metadata in the front matter, under "jupyter". The other keys
// of the front matter are the author's, and an .ipynb holds them under these two.
const (
	jupytextKey = "jupytext"
	authorsKey  = "root_level_metadata"
)

// tree is YAML or JSON of any shape.
type tree = map[string]any

// branch returns t[key], which it makes if need be.
func branch(t tree, key string) tree {
	if _, ok := t[key].(tree); !ok {
		t[key] = tree{}
	}
	return t[key].(tree)
}

const maxFrontMatter = 64 << 10

var frontMatterPattern = regexp.MustCompile(`(?ms)\A---[ \t\r]*\n(\S.*?)^(?:---|\.\.\.)[ \t\r]*(?:\n|\z)`)

// readFrontMatter takes the metadata from the top of text, and reports whether jupytext wrote it.
// What is no mapping of YAML is prose between two rules.
func (nb *Notebook) readFrontMatter(text string) (byJupytext bool) {
	match := frontMatterPattern.FindStringSubmatch(text[:min(len(text), maxFrontMatter)])
	if match == nil {
		return false
	}
	var root tree
	if err := yaml.Unmarshal([]byte(match[1]), &root); err != nil || len(root) == 0 {
		if strings.HasPrefix(match[1], "jupyter:") {
			nb.warnf("the front matter is taken for prose: %v", err)
		}
		return false
	}
	nb.frontMatter = match[0]
	_, byJupytext = root["jupyter"]
	metadata := branch(root, "jupyter")
	if delete(root, "jupyter"); len(root) > 0 {
		branch(metadata, jupytextKey)[authorsKey] = root
	}
	encoded, err := json.Marshal(metadata)
	if err != nil {
		nb.warnf("the front matter is no metadata that an .ipynb can hold: %v", err)
	}
	nb.fields = object{"metadata": encoded}
	return byJupytext
}

// frontMatterFor returns the front matter that says what a new notebook's metadata does not.
func frontMatterFor(encoded json.RawMessage) (string, error) {
	var metadata tree
	if json.Unmarshal(encoded, &metadata) != nil || metadata == nil {
		return "", nil
	}
	root := branch(branch(metadata, jupytextKey), authorsKey)
	delete(branch(metadata, jupytextKey), authorsKey)
	maps.DeleteFunc(metadata, func(key string, value any) bool {
		inner, isTree := value.(tree)
		return isTree && len(inner) == 0 || key == "language_info" || key == "widgets"
	})
	if kernel, _ := metadata["kernelspec"].(tree); len(metadata) > 1 || len(metadata) == 1 && kernel["name"] != "snakelab" {
		root["jupyter"] = metadata
	}
	if len(root) == 0 {
		return "", nil
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := encoder.Encode(root)
	return "---\n" + text.String() + "---\n", err
}

// A region is a cell of prose or raw text between two of jupytext's comments. No fence inside it is a cell.
var regionStart = regexp.MustCompile(`^<!--\s*#(region|markdown|md|raw)\b.*-->$`)

func regionEnd(name string) string { return "<!-- #end" + name + " -->" }

// region adds the cell that starts with the line at start, if that opens a region which is closed.
func (r *markdownReader) region(start int) {
	line, inside := r.lineFrom(start)
	match := regionStart.FindStringSubmatch(strings.TrimSpace(line))
	if match == nil || r.unclosed[match[1]] {
		return
	}
	size := strings.Index(r.text[inside-1:], "\n"+regionEnd(match[1]))
	if size < 0 {
		r.unclosed[match[1]] = true
		return
	}
	c := &cell{kind: proseCell, source: strings.TrimSuffix(withLF(r.text[inside:inside+size]), "\n")}
	if match[1] == string(rawCell) {
		c.kind = rawCell
	}
	_, end := r.lineFrom(inside + size)
	r.add(c, start, end)
}

func inRegion(name, text string) string {
	return "<!-- #" + name + " -->\n" + text + "\n" + regionEnd(name) + "\n"
}
