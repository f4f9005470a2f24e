package eval

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"snakelab/notebook/internal/eval/ipc"
)

func TestOutputLimit(t *testing.T) {
	s := start(t, Options{OutputLimit: 4})
	expect(t, s, `for range 100_000 { fmt.Print("뱀") }; 5`, "뱀\nwarning: the cell wrote more than 4 bytes, and the rest is dropped\n5\n")
	expect(t, s, `fmt.Println("ok")`, "ok\n")
	expect(t, s, "for i := range 100 { Show(i) }", "0\n1\n2\n3\nwarning: ...\n")
}

func TestOutputComesInWholeCharacters(t *testing.T) {
	const count = 200_000
	var all strings.Builder
	err := start(t, Options{}).Run(t.Context(), fmt.Sprintf(`fmt.Print(strings.Repeat("뱀", %d))`, count), IO{Emit: func(output ipc.Output) {
		if !utf8.ValidString(output.Text) {
			t.Error("a character was split")
		}
		all.WriteString(output.Text)
	}})
	if err != nil || all.String() != strings.Repeat("뱀", count) {
		t.Errorf("got %d bytes and error %v", all.Len(), err)
	}
}

func TestInputIsAskedForOnlyWhenRead(t *testing.T) {
	lines := []string{"3 4", "뱀"}
	var log []string
	err := start(t, Options{}).Run(t.Context(), `in := bufio.NewReader(os.Stdin)
		var a, b int
		fmt.Print("numbers?")
		fmt.Fscanln(in, &a, &b)
		rest, _ := io.ReadAll(in)
		fmt.Sprint(a*b, string(rest))`, IO{
		Emit: func(output ipc.Output) { log = append(log, output.Text) },
		ReadLine: func() (line string, err error) {
			if len(lines) == 0 {
				return "", io.EOF
			}
			line, lines = lines[0], lines[1:]
			return line, nil
		},
	})
	if want := []string{"numbers?", `"12뱀\n"`}; err != nil || !slices.Equal(log, want) {
		t.Errorf("got %q and %v, want %q", log, err, want)
	}
}

func TestStreamsKeepTheirOrder(t *testing.T) {
	var got strings.Builder
	err := start(t, Options{}).Run(t.Context(), `held := struct{ io.Writer }{os.Stderr}
		for range 500 { fmt.Print("a"); fmt.Fprint(held, "b"); os.Stdout.WriteString("c"); print("d") }`, IO{Emit: func(output ipc.Output) {
		if output.Kind == ipc.Stderr {
			output.Text = strings.ToUpper(output.Text)
		}
		got.WriteString(output.Text)
	}})
	if err != nil || got.String() != strings.Repeat("aBcD", 500) {
		t.Errorf("got %q and %v", &got, err)
	}
}

func TestAPipeIsReadOnlyAsFarAsNeeded(t *testing.T) {
	from, to := io.Pipe()
	defer to.Close()
	go fmt.Fprintln(to, "6 7")
	var got string
	err := start(t, Options{}).Run(t.Context(), "var a, b int; fmt.Scan(&a, &b); info, _ := os.Stdin.Stat(); fmt.Sprint(a*b, info.Mode().Type())",
		IO{Stdin: from, Emit: func(output ipc.Output) { got += output.Text }})
	if want := `"42 p---------"`; err != nil || got != want {
		t.Errorf("got %s and %v, want %s", got, err, want)
	}
}
