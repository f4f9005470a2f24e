package literate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// The tags of a cell. The first two are nbclient's, and the last is nbval's word for variesTag.
const (
	mayFailTag = "raises-exception"
	skipTag    = "skip-execution"
	variesTag  = "output-varies"
	nbvalTag   = "nbval-ignore-output"
)

// tagOf has the words that stand for a tag after an opening fence.
var tagOf = map[string]string{"fails": mayFailTag, "varies": variesTag}

// jupyterKeys are the metadata that people give a cell in Jupyter. Other keys, such as
// title="main.go", are how documentation sites label a listing that is not to be run.
var jupyterKeys = []string{"active", "deletable", "editable", "id", "jupyter", "name", "nbgrader", "slideshow", "tags"}

func isJupyters(metadata object) bool {
	return len(metadata) == 0 || slices.ContainsFunc(jupyterKeys, func(key string) bool { return metadata[key] != nil })
}

var (
	goInAnotherDialect = regexp.MustCompile(`(?i)^[{.\s]*(code-cell}\s*)?go(lang)?([^\w.-]|$)`)
	infoWord           = regexp.MustCompile(`^\s*([^\s=]+)\s*(=?)`)
	plainKey           = regexp.MustCompile(`^[\w.-]+$`)
)

// readInfo reads what follows an opening fence: Go's name, our words, and jupytext's key=JSON. It returns nil
// for prose, which is doubtful if it is Go with words that say neither "cell" nor "prose".
// In a file that jupytext wrote, any key is a cell's metadata.
func readInfo(info string, byJupytext bool) (_ object, doubtful bool) {
	language := infoWord.FindStringSubmatch(info)
	if language == nil || !namesGo(language[1]) {
		return nil, goInAnotherDialect.MatchString(info)
	}
	title, metadata, ok := splitInfo(info[len(language[0]):])
	tags := field[[]string](metadata, "tags")
	ok = ok && (tags != nil || metadata["tags"] == nil)
	for word := range strings.FieldsSeq(strings.ToLower(title)) {
		if word == "skip" || word == ".noeval" {
			return nil, false
		}
		ok = ok && tagOf[word] != ""
		if ok && !slices.Contains(tags, tagOf[word]) {
			tags = append(tags, tagOf[word])
			metadata["tags"] = encode(tags)
		}
	}
	if !ok || !byJupytext && !isJupyters(metadata) {
		return nil, true
	}
	return metadata, false
}

// splitInfo returns the bare words, and the pairs of key=JSON.
func splitInfo(rest string) (words string, metadata object, ok bool) {
	metadata = object{}
	if strings.HasPrefix(rest, "{") { // as early versions of jupytext wrote it
		return "", metadata, json.Unmarshal([]byte(rest), &metadata) == nil
	}
	var bare []string
	for match := infoWord.FindStringSubmatch(rest); match != nil; match = infoWord.FindStringSubmatch(rest) {
		if rest = rest[len(match[0]):]; match[2] == "" {
			bare = append(bare, match[1])
			continue
		}
		var value json.RawMessage
		decoder := json.NewDecoder(strings.NewReader(rest))
		if decoder.Decode(&value) != nil {
			return strings.Join(bare, " "), nil, false
		}
		metadata[match[1]], rest = value, rest[decoder.InputOffset():]
	}
	return strings.Join(bare, " "), metadata, strings.TrimSpace(rest) == ""
}

// namesGo knows both names under which git hosts colour a fence as Go.
func namesGo(language string) bool {
	return strings.EqualFold(language, "go") || strings.EqualFold(language, "golang")
}

// authored returns c's metadata without what only records a run, and
// without the values that JupyterLab gives a cell whose properties were only looked at.
func (c *cell) authored() object {
	ofARun := []string{"collapsed", "execution", "ExecuteTime", "papermill", "scrolled", "trusted"}
	untouched := []string{"tags=[]", "editable=true", "deletable=true", `slideshow={"slide_type":""}`, `raw_mimetype=""`}
	metadata := object{}
	for key, value := range c.metadata {
		if !slices.Contains(ofARun, key) && !slices.Contains(untouched, key+"="+oneLine(value)) {
			metadata[key] = value
		}
	}
	return metadata
}

// info returns what [readInfo] reads back as c's metadata.
func (c *cell) info() string {
	words, tags, metadata := "", c.tags(), c.authored()
	for _, word := range slices.Sorted(maps.Keys(tagOf)) {
		if i := slices.Index(tags, tagOf[word]); i >= 0 {
			words, tags = words+" "+word, slices.Delete(tags, i, i+1)
		}
	}
	if metadata["tags"] = encode(tags); len(tags) == 0 {
		delete(metadata, "tags")
	}
	return "go" + c.attributes(words, metadata)
}

// attributes returns what [splitInfo] reads back as words and metadata. If a key is no plain word, that is all of c's metadata in braces.
func (c *cell) attributes(words string, metadata object) string {
	var b strings.Builder
	for _, key := range slices.Sorted(maps.Keys(metadata)) {
		if !plainKey.MatchString(key) {
			return " " + oneLine(encode(c.authored()))
		}
		b.WriteString(" " + key + "=" + oneLine(metadata[key]))
	}
	return words + b.String()
}

// oneLine returns JSON that can end neither a fence's line nor a comment.
func oneLine(value json.RawMessage) string {
	var line bytes.Buffer
	must(json.Compact(&line, value))
	return strings.ReplaceAll(strings.ReplaceAll(line.String(), "`", `\u0060`), "-->", `--\u003e`)
}

// isInactive is jupytext's rule: a cell that lists the formats in which it is active, and leaves out ipynb, is not code.
func (c *cell) isInactive() bool {
	var formats string
	if json.Unmarshal(c.metadata["active"], &formats) == nil {
		return !strings.Contains(formats, "ipynb")
	}
	return slices.ContainsFunc(c.tags(), func(tag string) bool { return strings.HasPrefix(tag, "active-") && !strings.Contains(tag, "ipynb") })
}

func (c *cell) tags() []string { return field[[]string](c.metadata, "tags") }

func (c *cell) has(tag string) bool { return slices.Contains(c.tags(), tag) }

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
	if err = cmp.Or(err, json.Unmarshal(encoded, &nb.metadata)); err != nil {
		nb.warnf("the front matter is no metadata that an .ipynb can hold: %v", err)
	}
	return byJupytext
}

// newFrontMatter returns the front matter that says what a new notebook's metadata does not.
func (nb *Notebook) newFrontMatter() (string, error) {
	metadata := tree{}
	for key := range nb.metadata {
		metadata[key] = field[any](nb.metadata, key)
	}
	// Only in a file that jupytext could have written is any key after a fence a cell's metadata.
	needsKernel := slices.ContainsFunc(nb.cells, func(c *cell) bool { return c.kind == codeCell && !isJupyters(c.authored()) })
	root := branch(branch(metadata, jupytextKey), authorsKey)
	delete(branch(metadata, jupytextKey), authorsKey)
	maps.DeleteFunc(metadata, func(key string, value any) bool {
		inner, isTree := value.(tree)
		return isTree && len(inner) == 0 || key == "language_info" || key == "widgets"
	})
	if kernel, _ := metadata["kernelspec"].(tree); needsKernel || len(metadata) > 1 || len(metadata) == 1 && kernel["name"] != "snakelab" {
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
var regionStart = regexp.MustCompile(`^<!--\s*#(region|markdown|md|raw)\b\s*(.*?)\s*-->$`)

func regionEnd(name string) string { return "<!-- #end" + name + " -->" }

func (c *cell) inRegion(name, text string) string {
	return "<!-- #" + name + c.attributes("", c.authored()) + " -->\n" + text + "\n" + regionEnd(name) + "\n"
}
