package eval

import (
	"context"
	"os"
	"strings"
	"testing"

	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/transcript"
)

func TestMain(m *testing.M) {
	ServeIfWorker()
	os.Exit(m.Run())
}

func start(t testing.TB, options Options) *Session {
	t.Helper()
	if options.Dir == "" {
		options.Dir = t.TempDir()
	}
	s, err := Start(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// say runs a cell, and returns all that a terminal would show for it.
func say(ctx context.Context, s *Session, code string) string {
	var text strings.Builder
	err := s.Run(ctx, code, IO{Emit: func(output ipc.Output) {
		text.WriteString(output.Text)
		if output.Kind != ipc.Stdout && output.Kind != ipc.Stderr {
			text.WriteString("\n")
		}
	}})
	if err != nil {
		text.WriteString(err.Error() + "\n")
	}
	return text.String()
}

func expect(t testing.TB, s *Session, code, want string) {
	t.Helper()
	if got := say(t.Context(), s, code); !(transcript.Cell{Want: want}).Matches(got) {
		t.Errorf("> %s\ngot:\n%swant:\n%s", code, got, want)
	}
}

func TestTranscripts(t *testing.T) {
	sessions, err := transcript.Sessions()
	if err != nil {
		t.Fatal(err)
	}
	for _, session := range sessions {
		t.Run(session.Name, func(t *testing.T) {
			s := start(t, Options{})
			for _, cell := range session.Cells {
				if got := say(t.Context(), s, cell.Code); !cell.Matches(got) {
					t.Errorf("%s\n> %s\ngot:\n%swant:\n%s", cell.Where, cell.Code, got, cell.Want)
				}
			}
		})
	}
}
