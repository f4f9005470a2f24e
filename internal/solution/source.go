package solution

import (
	"path/filepath"
	"regexp"
	"strings"

	"snakelab/internal/files"
	"snakelab/internal/text"
)

const maxSource = 4 << 20

// A source is the user's program, as a judge would get it if it were pasted into a form.
type source struct {
	path     string // absolute
	text     string
	language *language
	note     text.Message // what was chosen, where the file's name does not say it all

	withHelpers *source // a notebook's cell with the cells that prepare for it and call it
}

// errNoProgram is for a file that may hold code, such as a README, and does not.
var errNoProgram = text.Errorf("found no program in it")

// realExtension tells ".rb" from what follows the dot in "3190. 뱀" or "boj.3190".
var realExtension = regexp.MustCompile(`^\.[a-z][a-z0-9+#]*$`)

func readSource(path string) (src source, err error) {
	extension := strings.ToLower(filepath.Ext(path))
	limit := maxSource
	if extension == ".ipynb" {
		limit *= 16 // its outputs may be pictures
	}
	data, err := files.Read(path, limit)
	if err != nil {
		return source{}, err
	}
	content := files.Text(data)
	switch named := languageNamed(strings.TrimPrefix(extension, ".")); {
	case named == languageNamed("c") && languageOf(content) == languageNamed("cpp"):
		src = source{text: content, language: languageOf(content), note: text.NewMessage("read as C++, so submit it as that")}
	case named == languageNamed("py") && pythonCoding.Match(data):
		src = source{text: string(data), language: named}
	case named != nil:
		src = source{text: content, language: named}
	case extension == ".ipynb":
		src, err = fromNotebook(content)
	case extension == ".md", extension == ".markdown", extension == ".txt", !realExtension.MatchString(extension):
		src, err = fromProse(content)
	default:
		err = text.Errorf("it ends in none of %s", extensions())
	}
	if err != nil {
		return source{}, text.Errorf("cannot tell the language of %s: %v; run anything else as: snakelab check -- COMMAND", path, err)
	}
	src.path, err = filepath.Abs(path)
	return src, err
}

// pythonCoding matches a file that tells Python of its own encoding, if that is not UTF-8.
var pythonCoding = regexp.MustCompile(`\A(?:.*\n)?[ \t]*#.*coding[:=][ \t]*[^uU \t]`)
