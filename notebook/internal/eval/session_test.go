package eval

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"snakelab/core"
	"snakelab/notebook/internal/eval/ipc"
)

func outputs(t *testing.T, s *Session, code string) (all []ipc.Output) {
	t.Helper()
	if err := s.Run(t.Context(), code, IO{Emit: func(output ipc.Output) { all = append(all, output) }}); err != nil {
		t.Fatalf("%s: %v", code, err)
	}
	return all
}

func TestHelpExamplesRun(t *testing.T) {
	s := start(t, Options{Commands: []Command{{":replay", "EXPR", "play"}}})
	help := say(t.Context(), s, ":help")
	for i, example := range examples {
		if shown := outputs(t, s, example.code); (len(shown) == 0) != (i == 0) {
			t.Errorf("%s gave %d outputs", example.code, len(shown))
		}
		if !strings.Contains(help, example.code) {
			t.Errorf(":help lacks %s", example.code)
		}
	}
	for line := range strings.Lines(help) {
		if len(line) > 80 {
			t.Errorf("this line would wrap: %s", line)
		}
	}
	if !strings.Contains(help, ":replay EXPR") {
		t.Error(":help lacks the front's command")
	}
	expect(t, s, ":help packages", "...snakelab/core/draw...container/heap...\n")
}

func TestRichValuesAndUpdates(t *testing.T) {
	const code = "view := Live(1); view.Update(Sample(1).At(2)); Sample(1).At(3)"
	got := outputs(t, start(t, Options{Rich: true}), code)
	if len(got) != 3 || got[0].Kind != ipc.Display || got[1].Kind != ipc.Update || got[2].Kind != ipc.Result {
		t.Fatalf("got %+v", got)
	}
	if got[0].ID == "" || got[0].ID != got[1].ID {
		t.Errorf("the display is %q and its update %q", got[0].ID, got[1].ID)
	}
	if got[2].Text != strings.TrimSuffix(core.Sample(1).At(3).String(), "\n") || got[2].Data["image/svg+xml"] == "" {
		t.Errorf("the result is %+v", got[2])
	}
	if plain := outputs(t, start(t, Options{}), code); plain[2].Data != nil {
		t.Error("a session that is not rich made pictures")
	}
}

func TestScenario(t *testing.T) {
	s := start(t, Options{})
	expect(t, s, "s := Sample(2)", "")
	for expr, want := range map[string]core.Scenario{
		"s":                             core.Sample(2),
		"s.Under(TurnEarly|TailIsFree)": core.Sample(2).Under(core.TurnEarly | core.TailIsFree),
		"Board(1) // a comment":         core.Board(1),
	} {
		got, err := s.Games(t.Context(), expr)
		if err != nil || got[0].Input() != want.Input() || got[0].Rules() != want.Rules() {
			t.Errorf("%s: got %v, %v", expr, got, err)
		}
	}
	for _, expr := range []string{"s.Run()", "nope", "s.Apple(99, 99)", "s +"} {
		if _, err := s.Games(t.Context(), expr); err == nil {
			t.Errorf("%s is no valid scenario, but gave no error", expr)
		}
	}
}

// The file is in the format of the first release. Later ones must still read it.
const storedSession = "testdata/first-release.session"

func TestRunFileReadsTheStoredSession(t *testing.T) {
	stored, err := os.ReadFile(storedSession)
	if err != nil {
		t.Fatal(err)
	}
	edited := filepath.Join(t.TempDir(), "edited.go")
	if err := os.WriteFile(edited, []byte(strings.ReplaceAll(string(stored)+"\n// %%\nnope\n", "\n", "\r\n")), 0o644); err != nil {
		t.Fatal(err)
	}
	var got []string
	err = start(t, Options{}).RunFile(t.Context(), edited, IO{Emit: func(output ipc.Output) { got = append(got, output.Text) }})
	if want := fmt.Sprintf("%s:%d:1: undefined: nope", edited, strings.Count(string(stored), "\n")+3); err == nil || err.Error() != want {
		t.Errorf("got the error %v, want %s", err, want)
	}
	if want := []string{"10\n", "2\n", `"5 3 7 a|// %%|b"`}; len(got) != 4 || !slices.Equal(got[1:], want) {
		t.Errorf("got %q, want a board and %q", got, want)
	}
}

func TestSaveWritesWhatWasLoaded(t *testing.T) {
	path, err := filepath.Abs(storedSession)
	if err != nil {
		t.Fatal(err)
	}
	s := start(t, Options{})
	outputs(t, s, ":load "+path+"\n:save again.go")
	want, _ := readFile(path)
	if got, err := readFile(filepath.Join(s.options.Dir, "again.go")); err != nil || got != want {
		t.Errorf("got %v and\n%s", err, got)
	}
}

func TestMemoryLimitFromTheEnvironment(t *testing.T) {
	t.Setenv("SNAKELAB_MEMORY_MIB", "100")
	if limit := start(t, Options{}).options.MemoryLimit; limit != 100<<20 {
		t.Errorf("the limit is %d", limit)
	}
	t.Setenv("SNAKELAB_MEMORY_MIB", "lots")
	if _, err := Start(Options{}); err == nil {
		t.Error("a limit that is no number was accepted")
	}
}

func TestAVariedScenarioComesOutWhole(t *testing.T) {
	games, err := start(t, Options{}).Games(t.Context(), "Sample(1).Under(TurnEarly).StartAt(2, 2, South).Rock(6, 6).Wrap()")
	want := core.Sample(1).Under(core.TurnEarly).StartAt(2, 2, core.South).Rock(6, 6).Wrap()
	if err != nil || !reflect.DeepEqual(games[0].Parts(), want.Parts()) {
		t.Errorf("got %v and %v, want %v", games, err, want)
	}
}

func TestUnsavedCellsAreNeitherSavedNorCounted(t *testing.T) {
	s := start(t, Options{})
	expect(t, s, "loud := 1", "")
	if err := s.Run(t.Context(), "silent := 2", IO{Unsaved: true}); err != nil {
		t.Fatal(err)
	}
	expect(t, s, "silent + missing", "cell 2:1:10: undefined: missing\n")
	expect(t, s, ":save work.go", "Saved 1 cell to work.go.\n")
}

func TestLoadTakesFilesAndPathsAsWindowsGivesThem(t *testing.T) {
	dir := filepath.Join(t.TempDir(), `Users\new`) // a folder on Windows, and elsewhere part of a name
	program, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("package main\r\nfunc main() { println(\"뱀\") }\r\n")
	path := filepath.Join(dir, "test.go")
	if err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(path, []byte(program), 0o600)); err != nil {
		t.Fatal(err)
	}
	expect(t, start(t, Options{}), `:load "`+path+`"`, "뱀\n")
}
