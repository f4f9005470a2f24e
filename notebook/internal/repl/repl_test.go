package repl

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"snakelab/core"
	"snakelab/notebook/internal/eval"
	"snakelab/notebook/internal/eval/transcript"
	"snakelab/notebook/internal/literate"
)

// beREPL is the variable that makes this binary a REPL, for the terminal tests.
const beREPL = "SNAKELAB_TEST_REPL"

func TestMain(m *testing.M) {
	eval.ServeIfWorker()
	if os.Getenv(beREPL) != "" {
		if _, err := Run(context.Background(), streams(os.Stdin, os.Stdout, os.Stderr)); err != nil {
			log.Fatal(err)
		}
		return
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func streams(in io.Reader, out, errOut io.Writer) Options {
	return Options{In: in, Out: out, Err: errOut, Library: literate.Library{FS: os.DirFS("testdata")}}
}

func runFile(ctx context.Context, path string, options Options) (bool, error) {
	options.File = path
	return Run(ctx, options)
}

func TestPipedInput(t *testing.T) {
	for name, test := range map[string]struct{ in, out, complaint string }{
		"nothing":               {"", "", ""},
		"no final newline":      {"1", "1\n", ""},
		"from Windows":          {"\ufeffn := 1 +\r\n2\r\nn\r\n", "3\n", ""},
		"CP949":                 {"fmt.Print(`\xb9\xec`)\n", "뱀", ""},
		"blank line in a cell":  {"func f() int {\n\n\treturn 1\n}\n\nf()\n", "1\n", ""},
		"raw string":            {"len(`a\n\n}`)\n", "4\n", ""},
		"output stays as it is": {"fmt.Print(1)\nfmt.Print(2)\n", "12", ""},
		"value on its own line": {"fmt.Print(1); 2\n", "1\n2\n", ""},
		"update":                {"v := Live(1)\nv.Update(2)\n", "1\n2\n", ""},
		"cell reads next line":  {"var n int\n_, _ = fmt.Scan(&n)\n6\nn * 7\n", "42\n", ""},
		"numbers":               {"6\n6 * 7\n5\n\n1 + 2\n", "6\n42\n5\n3\n", ""},
		"quit":                  {"1\n:quit\n2\n", "1\n", ""},
		"syntax error":          {"1 + )\n2\n", "2\n", "cell 1:1:5"},
		"panic":                 {"panic(\"no\")\n2\n", "2\n", "panic: no"},
		"unfinished":            {"1\nfor {\n", "1\n", "expected"},
		"failure before quit":   {"missing\n:quit\n", "", "undefined: missing"},
		"unknown letter":        {"3\n0\n1\n1 U\n", "", "line 4"},
		"a turn too many":       {"3\n0\n1\n1 D\n2 L\n", "", "more turns than announced"},
		"exit":                  {"exit()\n", "", "Did you mean :quit?"},
		"a variable named exit": {"exit := 1\nexit\n", "1\n", ""},
		"replay of nothing":     {":replay\n", "", ":replay needs a game"},
		"replay of a bad game":  {":replay Board(6).Apple(9, 9)\n", "", "(9,9)"},
	} {
		t.Run(name, func(t *testing.T) {
			var out, errOut strings.Builder
			ok := must(Run(t.Context(), streams(strings.NewReader(test.in), &out, &errOut)))
			if out.String() != test.out {
				t.Errorf("stdout is %q, want %q", out.String(), test.out)
			}
			if fine := test.complaint == ""; ok != fine || fine != (errOut.Len() == 0) || !strings.Contains(errOut.String(), test.complaint) {
				t.Errorf("ok is %v and stderr is %q, want the complaint %q", ok, errOut.String(), test.complaint)
			}
		})
	}
}

func TestUTF16(t *testing.T) {
	t.Chdir(t.TempDir())
	const program = "package main\r\nimport \"fmt\"\r\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(`뱀`, n*7) }\r\n"
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		encode := func(text string) []byte {
			return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes([]byte(text)))
		}
		var out strings.Builder
		must(Run(t.Context(), streams(bytes.NewReader(encode(program+"6\r\n")), &out, &out)))

		must(0, os.WriteFile("program.go", encode(program), 0o600))
		must(0, os.WriteFile("game.in", encode("5\r\n"), 0o600))
		in := must(os.Open("game.in"))
		must(runFile(t.Context(), "program.go", streams(in, &out, &out)))
		in.Close()
		if want := "뱀 42\n뱀 35\n"; out.String() != want {
			t.Errorf("with the order %v, got %q, want %q", order, out.String(), want)
		}
	}
}

func TestProgramNeedNotWaitForInput(t *testing.T) {
	t.Chdir(t.TempDir())
	must(0, os.WriteFile("program.go", []byte("fmt.Print(1)"), 0o600))
	silent, _ := io.Pipe()
	var out strings.Builder
	if must(runFile(t.Context(), "program.go", streams(silent, &out, &out))); out.String() != "1" {
		t.Errorf("got %q", out.String())
	}
}

func TestPipedGames(t *testing.T) {
	var tall strings.Builder
	fmt.Fprint(&tall, "20000\n10000\n")
	for col := range 10_000 {
		fmt.Fprintln(&tall, 1, col+2)
	}
	fmt.Fprint(&tall, "1\n10000 D\n")
	for in, want := range map[string]string{
		core.Sample(1).Input(): "9",
		strings.ReplaceAll(core.Sample(2).Input(), "\n", " \n\n"): "21",
		tall.String(): "30000",
		"s, _ := Parse(`" + tall.String() + "`)\n": "30000",
	} {
		var out strings.Builder
		ok := must(Run(t.Context(), streams(strings.NewReader(in+"s.Run().Seconds\n"), &out, &out)))
		if !ok || !strings.HasSuffix("\n"+out.String(), "\n"+want+"\n") {
			t.Errorf("%.30q printed %.2000s", in, out.String())
		}
	}
}

// TestTranscripts holds the terminal's output to the evaluator's own suite.
func TestTranscripts(t *testing.T) {
	for _, session := range must(transcript.ForFronts()) {
		t.Run(session.Name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			var out strings.Builder
			r := must(start(streams(strings.NewReader(""), &out, &out), func(err error) { t.Error(err) }))
			defer r.session.Close()
			for _, cell := range session.Cells {
				out.Reset()
				r.printer.midLine = false
				r.run(t.Context(), cell.Code)
				if !cell.Matches(out.String()) {
					t.Errorf("%s: got:\n%swant:\n%s", cell.Where, out.String(), cell.Want)
				}
			}
		})
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestEndlessLineIsRefused(t *testing.T) {
	if _, err := Run(t.Context(), streams(endless{}, io.Discard, io.Discard)); !errors.Is(err, errCellTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestLostOutputIsAnError(t *testing.T) {
	reader, writer := io.Pipe()
	reader.Close()
	if _, err := Run(t.Context(), streams(strings.NewReader("for { fmt.Println(1) }\n"), writer, io.Discard)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestAbandonedReadLosesNoLine(t *testing.T) {
	in, writer := io.Pipe()
	lines := newLineReader(in)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		must(io.WriteString(writer, "ha")) // returns once the read is under way
		cancel()
	}()
	if _, err := lines.read(ctx); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	must(io.WriteString(writer, "lf\n"))
	if line := must(lines.read(t.Context())); line != "half" {
		t.Errorf("the next line is %q", line)
	}
}
