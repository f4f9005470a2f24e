package solution

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"snakelab/core/judge"
	"snakelab/internal/text"
)

type language struct {
	name    string
	tags    []string       // its extensions and its names on a fence, the usual extension first
	sign    *regexp.Regexp // found in its programs, and in those of no language further down the table
	prose   *regexp.Regexp // its comments and literals
	opening opening
	tools   []string // the first that works is used
	probe   []string // arguments with which a working tool succeeds
	native  bool
	limit   time.Duration // of one run, on Baekjoon
	memory  int           // in MiB, likewise
	recipes func(tool string, src source, folder string) []recipe
}

var (
	re = regexp.MustCompile

	slashProse = re(`//.*|/\*(?s:.*?)\*/|"""(?s:\\.|.)*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	hashProse  = re(`#.*|"""(?s:\\.|.)*?"""|'''(?s:\\.|.)*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)

	cOpening   = opening{call: re(`\bf(re)?open(\s*\(|_s\s*\([^,]*,)|\b[io]?fstream(\s+\w+)?\s*[({]|\.open\s*\(`)}
	jvmOpening = opening{call: re(`\b(File((In|Out)putStream|Reader|Writer)?|Paths\.get|Path(\.of)?)\s*\(`), wholePath: true}
)

var languages = []*language{
	{
		name: "Go", tags: []string{"go", "golang"}, sign: re(`(?m)^\s*func main\(\)`),
		prose: slashProse, opening: opening{call: re(`\b(os|ioutil)\.(Open|OpenFile|ReadFile|Create)\(`), keepsPath: true},
		tools: []string{"go"}, probe: []string{"version"}, native: true, limit: 3 * time.Second, memory: 640, recipes: golang,
	}, {
		name: "Rust", tags: []string{"rs", "rust"}, sign: re(`\bfn main\s*\(`),
		prose: slashProse, opening: opening{call: re(`\b(File::(open|create)|fs::read(_to_string)?)\(`)},
		tools: []string{"rustc"}, probe: []string{"--version"}, native: true, limit: time.Second, memory: 144, recipes: rust,
	}, {
		name: "Kotlin", tags: []string{"kt", "kotlin"}, sign: re(`\bfun main\s*\(`),
		prose: slashProse, opening: jvmOpening,
		tools: []string{"kotlinc"}, probe: []string{"-help"}, limit: 3 * time.Second, memory: 272, recipes: kotlin,
	}, {
		name: "Java", tags: []string{"java"}, sign: re(`\bvoid\s+main\s*\(\s*(final\s+)?String`),
		prose: slashProse, opening: jvmOpening,
		tools: []string{"javac"}, probe: []string{"-version"}, limit: 3 * time.Second, memory: 272, recipes: java,
	}, {
		name: "C++", tags: []string{"cpp", "cc", "cxx", "c++"}, sign: re(`(?m)^\s*(#\s*include\s*<(\w+|bits/.*)>|using namespace\b)|\bstd::\w`),
		prose: slashProse, opening: cOpening,
		tools: []string{"g++", "clang++", "c++"}, probe: []string{"--version"}, native: true, limit: time.Second, memory: 128, recipes: cPlusPlus.recipes,
	}, {
		name: "C", tags: []string{"c"}, sign: re(`(?m)^\s*#\s*include\s*[<"]`),
		prose: slashProse, opening: cOpening,
		tools: []string{"gcc", "clang", "cc"}, probe: []string{"--version"}, native: true, limit: time.Second, memory: 128, recipes: plainC.recipes,
	}, {
		name: "JavaScript", tags: []string{"js", "cjs", "mjs", "javascript", "node"}, sign: re(`\b(require\s*\(|console\.log\b|process\.stdin)`),
		prose: slashProse, opening: opening{call: re(`\b((read|write)File(Sync)?|createReadStream|openSync)\s*\(`)},
		tools: []string{"node", "nodejs"}, probe: []string{"-p", "process.execPath"}, limit: 5 * time.Second, memory: 256, recipes: javaScript,
	}, {
		name: "Python", tags: []string{"py", "python", "python3"}, sign: re(`(?m)\b(input\(\)|sys\.stdin|in range\()|^from [\w.]+ import |^def \w+\(.*:\s*$`),
		prose: hashProse, opening: opening{call: re(`\b(open|Path|fileinput\.input)\s*\(`)},
		// The probe fails in Python 2.
		tools: []string{"python3", "python", "py", "pypy3"}, probe: []string{"-c", "import sys; print(sys.executable, end='')"},
		limit: 5 * time.Second, memory: 384, recipes: python, // PyPy's memory, which is the larger
	},
}

// program is what the judge is told of any program in the language.
func (l *language) program() judge.Program {
	return judge.Program{Native: l.native, Limit: l.limit, Memory: l.memory, Language: l.tags[0]}
}

// languageNamed returns the language with the given tag, or nil.
func languageNamed(tag string) *language {
	return findLanguage(func(l *language) bool { return slices.Contains(l.tags, tag) })
}

// languageOf tells a program's language by its signs, or returns nil.
func languageOf(source string) *language {
	return findLanguage(func(l *language) bool { return l.sign.MatchString(l.code(source)) })
}

func findLanguage(fits func(*language) bool) *language {
	if i := slices.IndexFunc(languages, fits); i >= 0 {
		return languages[i]
	}
	return nil
}

func extensions() (list string) {
	for _, l := range languages {
		list += "." + l.tags[0] + " "
	}
	return list + ".md .ipynb .txt"
}

// code returns source with its comments and the insides of its literals blanked, and all else where it was.
func (l *language) code(source string) string {
	return l.prose.ReplaceAllStringFunc(source, func(prose string) string {
		if strings.ContainsRune(`"'`, rune(prose[0])) {
			return `"` + strings.Repeat(" ", len(prose)-2) + `"`
		}
		return strings.Repeat(" ", len(prose))
	})
}

// findTool tries each tool, because macOS, Windows and version managers put stubs
// on the PATH, and a stub's failure must not be blamed on the user's source.
func (l *language) findTool(ctx context.Context) (string, error) {
	problem := text.NewMessage("%s is not on the PATH; install it", l.tools[0])
	for _, name := range l.tools {
		tool, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		said, err := toolLimits.Run(ctx, exec.Command(tool, l.probe...))
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		if err != nil || said.End != judge.Finished {
			problem = text.NewMessage("%s does not work; repair it", tool)
			continue
		}
		// An interpreter says where it is. A version manager's shim can take five times as long to start.
		if direct := strings.TrimSpace(said.Stdout); filepath.IsAbs(direct) {
			if _, err := os.Stat(direct); err == nil {
				return direct, nil
			}
		}
		return tool, nil
	}
	return "", text.Errorf("no %s toolchain: %s, or run the program your own way with: snakelab check -- COMMAND", l.name, problem)
}
