package solution

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"snakelab/core/judge"
)

// java follows the judge, which builds Main.java and runs Main. It then makes up for another name or a package.
func java(javac string, src source, folder string) []recipe {
	build := func(file, main string) recipe {
		r := onJVM(javaBeside(javac), "-cp", folder, main)
		r.file = file + ".java"
		r.compile = []string{javac, "-J-XX:TieredStopAtLevel=1", "-J-Dfile.encoding=UTF-8", "-encoding", "UTF-8", "-nowarn", "-cp", ".", "-d", ".", r.file}
		return r
	}
	file, main := javaNames(src.language.code(src.text))
	judged, own := build("Main", "Main"), build(file, main)
	own.obstacles = []judge.Obstacle{{Name: judge.MainClass, Detail: main}}
	switch {
	case file != "Main":
		return []recipe{judged, own}
	case main != "Main":
		own.onJudge = judged.run
		return []recipe{own}
	}
	return []recipe{judged}
}

// kotlin makes a jar, which holds Kotlin's own library and knows the class of main.
func kotlin(kotlinc string, _ source, folder string) []recipe {
	r := onJVM("java", "-jar", filepath.Join(folder, "solution.jar"))
	r.file = "Solution.kt"
	r.compile = []string{kotlinc, "-J-XX:TieredStopAtLevel=1", "-nowarn", "-include-runtime", "-d", "solution.jar", r.file}
	return []recipe{r}
}

// onJVM has a judge's properties, and its stack, which is deep enough for a call a second.
// A small young generation keeps garbage from counting as memory, and the -XX flags shorten the start.
func onJVM(java string, args ...string) recipe {
	r := recipe{run: append([]string{
		java, "-DONLINE_JUDGE=1", "-DBOJ=1", "-Dfile.encoding=UTF-8", "-Xss64m", "-Xmx512m", "-Xmn32m",
		"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData",
	}, args...)}
	if runtime.GOOS == "linux" {
		r.env = []string{"LC_ALL=C.UTF-8"} // in the C locale, a class with a Korean name has no file name
	}
	return r
}

// javaBeside finds the compiler's own java: the one on the PATH may be too old for its classes.
func javaBeside(javac string) string {
	if target, err := filepath.EvalSymlinks(javac); err == nil {
		if beside, err := exec.LookPath(filepath.Join(filepath.Dir(target), "java")); err == nil {
			return beside
		}
	}
	return "java"
}

var javaToken = regexp.MustCompile(`[\pL\pN\pM_$]+|\S`)

// javaNames returns the name that javac demands of the file, which is that of
// its public class, and the binary name of the class that holds main. The code has no prose.
func javaNames(code string) (file, main string) {
	var (
		tokens   = javaToken.FindAllString(code, -1)
		pkg      string
		open     []string // for each open brace, the class that it opens, if any
		declared string   // the class whose brace comes next
		public   bool     // said of the coming top-level declaration
		mains    []string
	)
	file = "Main"
	for i, token := range tokens {
		rest := tokens[i+1:]
		switch {
		case token == "package":
			pkg = strings.Join(rest[:max(slices.Index(rest, ";"), 0)], "") + "."
		case token == "public":
			public = len(open) == 0
		case declaresClass(token, rest):
			declared = rest[0]
			if public {
				file = declared
			}
		case token == "{":
			open, declared, public = append(open, declared), "", false
		case token == "}" && len(open) > 0:
			open = open[:len(open)-1]
		case token == "void" && len(rest) > 1 && rest[0] == "main" && rest[1] == "(" && len(open) > 0:
			mains = append(mains, strings.Join(open, "$"))
		}
	}
	if len(mains) == 0 || slices.Contains(mains, file) {
		return file, pkg + file
	}
	return file, pkg + mains[0]
}

// declaresClass looks at what follows, because "record" can be a variable and "class" can end a literal.
func declaresClass(token string, rest []string) bool {
	if len(rest) < 2 || !slices.Contains([]string{"class", "interface", "enum", "record"}, token) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(rest[0])
	return unicode.IsLetter(first) || first == '_' || first == '$'
}
