package literate

import (
	"bytes"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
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
// title="main.go", are how documentation sites dress a listing that is not to be run.
var jupyterKeys = []string{"deletable", "editable", "id", "jupyter", "name", "slideshow", "tags"}

// fenceKind is what the words after an opening fence make of its block.
type fenceKind int

const (
	proseFence fenceKind = iota
	cellFence
	doubtfulFence // Go, with words that say neither "cell" nor "prose"
)

var (
	goInAnotherDialect = regexp.MustCompile(`(?i)^[{.\s]*(code-cell}\s*)?go(lang)?([^\w.-]|$)`)
	infoWord           = regexp.MustCompile(`^\s*([^\s=]+)\s*(=?)`)
)

// readInfo reads what follows an opening fence: Go's name, our words, and jupytext's key=JSON.
// In a file that jupytext wrote, any key is a cell's metadata.
func readInfo(info string, byJupytext bool) (fenceKind, object) {
	language := infoWord.FindStringSubmatch(info)
	if language == nil || !namesGo(language[1]) {
		if goInAnotherDialect.MatchString(info) {
			return doubtfulFence, nil
		}
		return proseFence, nil
	}
	words, metadata, ok := splitInfo(info[len(language[0]):])
	if slices.Contains(words, "skip") || slices.Contains(words, ".noeval") {
		return proseFence, nil
	}
	known := byJupytext || len(metadata) == 0 || slices.ContainsFunc(jupyterKeys, func(key string) bool { return metadata[key] != nil })
	var tags []string
	if !ok || !known || metadata["tags"] != nil && json.Unmarshal(metadata["tags"], &tags) != nil {
		return doubtfulFence, nil
	}
	for _, word := range words {
		if tagOf[word] == "" {
			return doubtfulFence, nil
		}
		if !slices.Contains(tags, tagOf[word]) {
			tags = append(tags, tagOf[word])
		}
		metadata["tags"] = encode(tags)
	}
	return cellFence, metadata
}

func splitInfo(rest string) (words []string, metadata object, ok bool) {
	metadata = object{}
	if strings.HasPrefix(rest, "{") { // as early versions of jupytext wrote it
		return nil, metadata, json.Unmarshal([]byte(rest), &metadata) == nil
	}
	for match := infoWord.FindStringSubmatch(rest); match != nil; match = infoWord.FindStringSubmatch(rest) {
		if rest = rest[len(match[0]):]; match[2] == "" {
			words = append(words, strings.ToLower(match[1]))
			continue
		}
		var value json.RawMessage
		decoder := json.NewDecoder(strings.NewReader(rest))
		if decoder.Decode(&value) != nil {
			return words, nil, false
		}
		metadata[match[1]], rest = value, rest[decoder.InputOffset():]
	}
	return words, metadata, strings.TrimSpace(rest) == ""
}

// namesGo knows both names under which git hosts colour a fence as Go.
func namesGo(language string) bool {
	return strings.EqualFold(language, "go") || strings.EqualFold(language, "golang")
}

// info returns what [readInfo] reads back as c's tags and other lasting metadata.
func (c *cell) info() string {
	info, tags := "go", c.tags()
	for _, word := range slices.Sorted(maps.Keys(tagOf)) {
		if i := slices.Index(tags, tagOf[word]); i >= 0 {
			info, tags = info+" "+word, slices.Delete(tags, i, i+1)
		}
	}
	for _, key := range jupyterKeys {
		value := c.metadata[key]
		if key == "tags" {
			value = encode(tags)
		}
		var line bytes.Buffer
		if json.Compact(&line, value) == nil && !slices.Contains(untouched, line.String()) {
			info += " " + key + "=" + strings.ReplaceAll(line.String(), "`", `\u0060`)
		}
	}
	return info
}

// untouched has the values that JupyterLab gives a cell whose properties were only looked at.
var untouched = []string{"null", "[]", "true", `{"slide_type":""}`}

func (c *cell) tags() (tags []string) {
	_ = json.Unmarshal(c.metadata["tags"], &tags) // most cells have none
	return tags
}

// mayFail reports whether an error is an output like any other.
func (c *cell) mayFail() bool { return slices.Contains(c.tags(), mayFailTag) }

func (c *cell) skipped() bool { return slices.Contains(c.tags(), skipTag) }

// varies reports whether two right runs may give different outputs.
func (c *cell) varies() bool {
	return slices.Contains(c.tags(), variesTag) || slices.Contains(c.tags(), nbvalTag)
}
