package bench

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// A checkout is a tiny repository with the real scripts and a fake go command,
// in which any step of a script can be made to fail at once.
type checkout struct {
	*testing.T
	dir, outside string
}

func newCheckout(t *testing.T) checkout {
	if runtime.GOOS == "windows" {
		t.Skip("the scripts need a Unix shell")
	}
	for _, program := range []string{"bash", "git", "tar"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(program + " is not installed")
		}
	}
	c := checkout{t, filepath.Join(t.TempDir(), "a checkout"), t.TempDir()}
	c.must(os.CopyFS(filepath.Join(c.dir, "scripts"), os.DirFS("../scripts")))
	for _, name := range []string{"results/README.md", "results/samples.txt", "notebook/engines.md", "notebook/engines.ipynb", "notebook/engines.pictures/old.svg"} {
		c.write(name, "old\n")
	}
	c.write("bench/speed", "111")

	fake, err := os.ReadFile("testdata/fake-go.sh")
	c.must(err)
	c.must(os.WriteFile(filepath.Join(c.outside, "go"), fake, 0o777))
	c.must(os.Mkdir(filepath.Join(c.outside, "tmp"), 0o777))
	c.succeed("git", "init", "-q")
	c.succeed("git", "add", ".")
	c.succeed("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "first")
	return c
}

func (c checkout) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c checkout) write(name, text string) {
	path := filepath.Join(c.dir, name)
	c.must(os.MkdirAll(filepath.Dir(path), 0o777))
	c.must(os.WriteFile(path, []byte(text), 0o666))
}

// run runs a command with one step broken, and checks that it leaves no temporary files.
func (c checkout) run(broken string, command ...string) (output string, status int) {
	c.Helper()
	tmp := filepath.Join(c.outside, "tmp")
	cmd := exec.Command("bash", append([]string{"-c", `echo $$ >"$PID_FILE"; exec "$@"`, "bash"}, command...)...)
	cmd.Dir = c.dir
	cmd.Env = []string{
		"BREAK=" + broken, "PYTHON=false", "HOME=" + c.outside, "TMPDIR=" + tmp, "PID_FILE=" + filepath.Join(c.outside, "pid"),
		"PATH=" + c.outside + string(os.PathListSeparator) + os.Getenv("PATH"),
	}
	text, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		c.Fatal(err)
	}
	if left, _ := filepath.Glob(filepath.Join(tmp, "snakelab*")); left != nil {
		c.Errorf("%v left %v behind", command, left)
	}
	return string(text), cmd.ProcessState.ExitCode()
}

func (c checkout) succeed(command ...string) string {
	c.Helper()
	output, status := c.run("", command...)
	if status != 0 {
		c.Fatalf("%v: exit status %d\n%s", command, status, output)
	}
	return output
}

// files maps the name of each file in a folder to its content. It leaves out
// git's index, in which git itself refreshes file times.
func (c checkout) files(dir string) map[string]string {
	files := map[string]string{}
	c.must(fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == ".git/index" {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(text)
		return err
	}))
	return files
}

func TestBenchScript(t *testing.T) {
	c := newCheckout(t)
	before, elsewhere := c.files(c.dir), filepath.Join(c.outside, "else where")
	c.succeed("scripts/bench.sh", "--quick", "--out", elsewhere)
	if !maps.Equal(c.files(c.dir), before) {
		t.Error("a run with --out changed the checkout")
	}
	if got := c.files(elsewhere); len(got) != 5 || got["engines.ipynb"] != "new\n" || got["engines.pictures/sets.svg"] != "new\n" {
		t.Errorf("--out holds %v, want the samples, a README, two notebooks and a chart", got)
	}

	c.succeed("scripts/bench.sh")
	after := c.files(c.dir)
	for _, name := range []string{"results/README.md", "notebook/engines.md", "notebook/engines.ipynb", "notebook/engines.pictures/sets.svg"} {
		if !strings.HasPrefix(after[name], "new\n") {
			t.Errorf("%s holds %q after a full run", name, after[name])
		}
	}
	if _, kept := after["notebook/engines.pictures/old.svg"]; kept {
		t.Error("the picture of an earlier run is still there")
	}
	if got := strings.Count(after["results/samples.txt"], "BenchmarkRun"); got != 6 || !strings.Contains(after["results/samples.txt"], "BenchmarkCell") {
		t.Errorf("got the samples\n%swant those that count, five rounds of those that time, and the cells'", after["results/samples.txt"])
	}
}

func TestSensitivityScriptCountsWhatBenchSaid(t *testing.T) {
	c := newCheckout(t)
	c.succeed("scripts/sensitivity.sh", "--runs", "2", "--loops", "0", "--out", c.outside)
	page := c.files(c.outside)["sensitivity.md"]
	for _, want := range []string{"| quiet | laps | 2 of 4 | 2 of 2 | 5.0 to 5.0% | 2.0% |", "| quiet | wander | 0 of 4 | 0 of 2 | 9.0 to 9.0% | 1.0% |", "| quiet | all | 2 of 8 | 2 of 4 |"} {
		if !strings.Contains(page, want) {
			t.Errorf("no %q in\n%s", want, page)
		}
	}
}

func TestCompareScript(t *testing.T) {
	c := newCheckout(t)
	c.write("bench/speed", "222")
	before := c.files(c.dir)
	output := c.succeed("scripts/compare.sh", "--rounds", "2", "HEAD")
	if want := strings.Repeat("BenchmarkRun 1 111 ns/op\n", 2) + strings.Repeat("BenchmarkRun 1 222 ns/op\n", 2); !strings.HasSuffix(output, want) {
		t.Errorf("got\n%swant the revision's samples and then the working tree's:\n%s", output, want)
	}
	if !maps.Equal(c.files(c.dir), before) || c.succeed("git", "status", "--porcelain") != " M bench/speed\n" {
		t.Error("the checkout changed")
	}
}

func TestCompareScriptWithABenchmarkThatTheRevisionLacks(t *testing.T) {
	c := newCheckout(t)
	c.write("bench/speed", "")
	c.succeed("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qam", "no benchmarks")
	c.write("bench/speed", "222")
	output := c.succeed("scripts/compare.sh", "--quick")
	if !strings.Contains(output, "HEAD lacks these, so they stand alone:\nBenchmarkRun\n") || !strings.HasSuffix(output, "BenchmarkRun 1 222 ns/op\n") {
		t.Errorf("got\n%s", output)
	}
}

func TestScriptsFailLoudlyAndChangeNothing(t *testing.T) {
	c := newCheckout(t)
	before := c.files(c.dir)
	for _, test := range []struct {
		command, broken string
		status          int
		message         string
	}{
		{"bench.sh", "build", 1, "do not build"},
		{"bench.sh", "benchmark", 1, "a benchmark of the working tree failed"},
		{"bench.sh", "no-benchmarks", 1, "no benchmark of the working tree ran"},
		{"bench.sh", "cells", 1, "a benchmark of ./notebook/internal/eval failed"},
		{"bench.sh", "report", 1, "the report failed"},
		{"bench.sh", "run", 1, "the notebook failed"},
		{"bench.sh", "export", 1, "export failed"},
		{"bench.sh", "interrupt", 143, "building"},
		{"bench.sh --quick", "", 2, "must not replace results/"},
		{"bench.sh --quick --rounds 10", "", 2, "must not replace results/"},
		{"bench.sh --rounds 9", "", 2, "must not replace results/"},
		{"bench.sh --rounds ten", "", 2, "whole number"},
		{"bench.sh --out", "", 2, "needs a folder"},
		{"sensitivity.sh --runs 3", "", 2, "must not replace results/"},
		{"sensitivity.sh", "repl", 1, ":bench failed"},
		{"compare.sh", "build", 1, "do not build"},
		{"compare.sh", "benchmark", 1, "a benchmark of the base tree failed"},
		{"compare.sh", "no-benchmarks", 1, "no benchmark of the working tree ran"},
		{"compare.sh", "benchstat", 1, "benchstat failed"},
		{"compare.sh", "silent-benchstat", 1, "benchstat printed no table"},
		{"compare.sh nowhere", "", 1, "nowhere is not a commit"},
		{"compare.sh --fast", "", 2, "unknown argument --fast"},
	} {
		output, status := c.run(test.broken, strings.Fields("scripts/"+test.command)...)
		if status != test.status || !strings.Contains(output, test.message) {
			t.Errorf("%+v: got status %d and\n%s", test, status, output)
		}
		if !maps.Equal(c.files(c.dir), before) {
			t.Fatalf("%+v changed the checkout", test)
		}
	}
}

func TestBenchScriptPublishesAllOrNothing(t *testing.T) {
	c := newCheckout(t)
	// The last file's temporary name leads nowhere, which stops even root from writing it.
	blocked := filepath.Join(c.dir, "notebook", "engines.ipynb.new")
	before := c.files(c.dir)
	c.must(os.Symlink(filepath.Join(c.outside, "no", "where"), blocked))
	if output, status := c.run("", "scripts/bench.sh"); status != 1 || !strings.Contains(output, "cannot write notebook/engines.ipynb") {
		t.Errorf("got status %d and\n%s", status, output)
	}
	if !maps.Equal(c.files(c.dir), before) {
		t.Error("the checkout changed")
	}
}
