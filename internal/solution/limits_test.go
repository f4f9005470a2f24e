package solution

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"snakelab/core/judge"
)

var fewGames = Options{Options: judge.Options{Games: 4, Seed: 1}}

// runOnce runs a source on no input, within its language's memory.
func runOnce(t *testing.T, name, code string, limit time.Duration) judge.Result {
	t.Helper()
	p, refusal := built(t, write(t, name, code))
	if refusal != "" {
		t.Fatal(refusal)
	}
	result, err := p.Run(t.Context(), "", limit)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestRunsEndAsOnTheJudge(t *testing.T) {
	t.Parallel()
	const array = "#include <string.h>\nchar a[300 << 20];\nint main(int n, char **v) { memset(a, n, MIB << 20); return a[n] - 1; }"
	for _, c := range []struct {
		name, code string
		end        judge.End
		said       string // in the status or on stderr
	}{
		{"untouched.c", "#define MIB 100\n" + array, judge.Finished, ""},
		{"touched.c", "#define MIB 300\n" + array, judge.OutOfMemory, ""},
		{"recursion.js", "const f = (n) => f(n + 1) + 1; f(0)", judge.Failed, "RangeError"},
		{"memory.py", "a = b'x' * (600 << 20)", judge.OutOfMemory, ""},
		{"status.py", "exit(3)", judge.Failed, "exit status 3"},
		{"unflushed.py", "def f(): return log\nlog = open(2, 'w')\nlog.write('late')\nexit(0)", judge.Finished, "late"},
		{"flood.py", "while True: print('x' * 999)", judge.Flooded, ""},
		{"hang.py", "while True: pass", judge.TimedOut, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			limit := time.Minute
			if c.end == judge.TimedOut {
				limit = 50 * time.Millisecond
			}
			if got := runOnce(t, c.name, c.code, limit); got.End != c.end || !strings.Contains(got.Status+got.Stderr, c.said) {
				t.Errorf("end %d, %q, %.200q", got.End, got.Status, got.Stderr)
			}
		})
	}
}

func TestAReportNamesItsLanguagesMemory(t *testing.T) {
	t.Parallel()
	host := func(job Job) (result judge.Result, written string, err error) {
		if !job.CompileOnly {
			result.End = judge.OutOfMemory
		}
		return result, "", nil
	}
	for name, limit := range map[string]string{"a.c": "128 MiB", "a.py": "384 MiB"} {
		r, err := CheckHosted(t.Context(), name, "", host, 1, fewGames)
		if err != nil || !strings.HasPrefix(r.String(), "crash: the program needed more memory than "+limit) {
			t.Errorf("%s: %v\n%v", name, err, r)
		}
	}
}

func TestEachRunOfPythonStartsAfresh(t *testing.T) {
	t.Parallel()
	p, _ := built(t, write(t, "a.py", `import atexit, collections, os, sys, threading
print(os.getpid(), hasattr(collections, "left"), input(), sys.stdin.seekable(), end="")
collections.left = 1
threading.Timer(0.01, lambda: print(" thread", end="")).start()
atexit.register(print, " exit")
`))
	var pids []string
	for _, input := range []string{"a", "b", "c"} {
		got, err := p.Run(t.Context(), input+"\nunread\n", time.Minute)
		pid, rest, _ := strings.Cut(strings.TrimSpace(got.Stdout), " ")
		if err != nil || rest != "False "+input+" True thread exit" || slices.Contains(pids, pid) {
			t.Errorf("%+v, %v", got, err)
		}
		pids = append(pids, pid)
	}
}

func TestGoIsBuiltForThisMachineWhateverItsSettingsSay(t *testing.T) {
	t.Setenv("GOENV", write(t, "env", "GOOS=plan9\n"))
	if got := runOnce(t, "a.go", "package main\nfunc main() { println(9) }", time.Minute); got.Stderr != "9\n" {
		t.Errorf("%+v", got)
	}
}

func TestACellGetsHelpOnlyIfItNeedsIt(t *testing.T) {
	t.Parallel()
	need(t, "py")
	python := right(t, "py")
	for note, cells := range map[string][]string{
		"judging cell 4": {"[].pop()", "min = 0", python},
		"and call it":    {"[].pop()", "from builtins import min as least", strings.Replace(python, "min(", "least(", 1)},
	} {
		o, noted := fewGames, ""
		o.Note = func(line string) { noted = line }
		if r, err := CheckFile(t.Context(), write(t, "a.ipynb", notebookOf(t, cells...)), o); err != nil || r.Verdict != judge.Pass || !strings.HasSuffix(noted, note) {
			t.Errorf("noted %q, %v:\n%v", noted, err, r)
		}
	}
}

func TestAFileOfAnswersThatIsWrongIsNoted(t *testing.T) {
	t.Parallel()
	in := write(t, "1.in", "2 0 1 1 D\n")
	for answer, want := range map[string]string{"3\r\n": "", "4\n": `says "4", but the answer is 3`, "": `says ""`} {
		if err := os.WriteFile(filepath.Join(filepath.Dir(in), "1.out"), []byte(answer), 0o600); err != nil {
			t.Fatal(err)
		}
		noted := ""
		o := Options{Note: func(line string) { noted = line }}
		if err := o.AddInputs([]string{in}); err != nil || !strings.Contains(noted, want) || (noted == "") != (want == "") {
			t.Errorf("%q: noted %q, %v", answer, noted, err)
		}
	}
}

func TestACompilerThatEatsMemoryIsStopped(t *testing.T) {
	t.Parallel()
	slow(t, "cpp")
	need(t, "cpp")
	// Each of these macros is twice the one before.
	code := "#define A0 1,\n"
	for i := range 40 {
		code += fmt.Sprintf("#define A%d A%d A%[2]d\n", i+1, i)
	}
	_, err := CheckFile(t.Context(), write(t, "a.cpp", code+"int a[] = {A40};"), fewGames)
	if err == nil || !strings.Contains(err.Error(), "needed more than 3072 MiB of memory to compile") {
		t.Errorf("got %v", err)
	}
}
