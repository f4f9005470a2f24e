package solution

import (
	"cmp"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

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

// javaPart matches a package's name, a class's declaration, a main or a brace.
var javaPart = regexp.MustCompile(`\bpackage\s([^;]*)|(\bpublic\s[\w\s]*?)?\b(?:class|interface|enum|record)\s+([\pL_$][\pL\pN\pM_$]*)|\bvoid\s+main\s*\(|[{}]`)

// javaNames returns the name that javac demands of the file, which is that of
// its public class, and the binary name of the class that holds main. The code has no prose.
func javaNames(code string) (file, main string) {
	var open []string // for each open brace, the class that it opens, if any
	file, pkg, declared := "Main", "", ""
	for _, part := range javaPart.FindAllStringSubmatch(code, -1) {
		switch {
		case part[1] != "":
			pkg = strings.Join(strings.Fields(part[1]), "") + "."
		case part[3] != "":
			if declared = part[3]; part[2] != "" && len(open) == 0 {
				file = declared
			}
		case part[0] == "{":
			open, declared = append(open, declared), ""
		case part[0] == "}":
			open = open[:max(len(open)-1, 0)]
		case main == "" || slices.Equal(open, []string{file}):
			main = strings.Join(open, "$")
		}
	}
	return file, pkg + cmp.Or(main, file)
}
