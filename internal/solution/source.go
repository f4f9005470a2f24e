package solution

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxSource = 4 << 20

// A source is the user's file, as a judge would get it if it were pasted into a form.
type source struct {
	path     string // absolute
	text     []byte
	language language
}

func readSource(path string) (source, error) {
	file, err := os.Open(path)
	if err != nil {
		return source{}, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxSource+1))
	if err != nil {
		return source{}, err
	}
	lang, err := languageOf(path)
	if err != nil {
		return source{}, err
	}
	if len(text) > maxSource {
		return source{}, fmt.Errorf("%s is larger than %d MiB, the limit for a source file", path, maxSource>>20)
	}
	if lang.name != "Python" || !pythonCoding.Match(text) {
		if text, err = toUTF8(text); err != nil {
			return source{}, fmt.Errorf("%s: %w", path, err)
		}
	}
	path, err = filepath.Abs(path)
	return source{path, text, lang}, err
}

// pythonCoding matches a file that tells Python of its own encoding, if that is not UTF-8.
var pythonCoding = regexp.MustCompile(`\A(?:.*\n)?[ \t]*#.*coding[:=][ \t]*[^uU \t]`)

// toUTF8 undoes what Windows editors do: a byte order mark, UTF-16, or CP949.
func toUTF8(text []byte) ([]byte, error) {
	unmarked := transform.Transformer(transform.Nop)
	if !utf8.Valid(text) {
		unmarked = korean.EUCKR.NewDecoder()
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unmarked), text)
	return text, err
}
