package kernel

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image/png"
	"os"
	"strings"
	"testing"
	"time"

	"snakelab/notebook/internal/eval/transcript"
)

func TestOutputsComeInOrder(t *testing.T) {
	c := newClient(t)
	code := `fmt.Print("a"); fmt.Print("b"); Show(1); fmt.Fprint(os.Stderr, "c"); Sample(1).At(5)`
	reply, published := c.request(shell, "execute_request", object{"code": code})
	c.expect(reply, "execute_reply", `{"status":"ok","execution_count":1,"payload":[],"user_expressions":{}}`)
	var got strings.Builder
	for _, msg := range published {
		if msg.Type == "stream" {
			got.WriteString(strings.Repeat(field(msg, "name")+" ", len(field(msg, "text"))))
		} else {
			got.WriteString(msg.Type + " ")
		}
	}
	if want := "execute_input stdout stdout display_data stderr execute_result "; got.String() != want {
		t.Errorf("got %q, want %q", got.String(), want)
	}
	result := published[len(published)-1]
	if field(result, "data", "text/plain") == "" || !strings.Contains(field(result, "data", "image/svg+xml"), "<svg") {
		t.Errorf("a frame came as %.200s", result.Content)
	}
}

// TestTranscripts holds the kernel's output to the evaluator's own suite.
func TestTranscripts(t *testing.T) {
	for _, session := range must(transcript.ForFronts()) {
		t.Run(session.Name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			c := newClient(t)
			for _, cell := range session.Cells {
				_, published := c.request(shell, "execute_request", object{"code": cell.Code, "stop_on_error": false})
				if got := shown(published[1:]); !cell.Matches(got) {
					t.Errorf("%s: got:\n%swant:\n%s", cell.Where, got, cell.Want)
				}
			}
		})
	}
}

// shown returns outputs as a client without pictures shows them.
func shown(outputs []message) string {
	var text strings.Builder
	emptied := map[string]bool{} // on a slow machine, any long work may show progress
	for _, msg := range outputs {
		if msg.Type == "update_display_data" && field(msg, "data", "text/plain") == "" {
			emptied[field(msg, "transient", "display_id")] = true
		}
	}
	for _, msg := range outputs {
		if emptied[field(msg, "transient", "display_id")] {
			continue
		}
		switch msg.Type {
		case "clear_output":
			text.Reset()
		case "stream":
			text.WriteString(field(msg, "text"))
		case "error":
			var lines []string
			must(0, json.Unmarshal(fields(msg.Content)["traceback"], &lines))
			text.WriteString(strings.Join(lines, "\n") + "\n")
		default:
			text.WriteString(field(msg, "data", "text/plain") + "\n")
		}
	}
	return text.String()
}

func TestDisplayIsUpdatedInPlace(t *testing.T) {
	c := newClient(t)
	id := field(c.run("view := Live(1)")[0], "transient", "display_id")
	if id == "" {
		t.Fatal("the display has no id")
	}
	want := fmt.Sprintf(`{"data":{"text/plain":"2"},"metadata":{},"transient":{"display_id":%q}}`, id)
	c.expect(c.run("view.Update(2)")[0], "update_display_data", want)
}

func TestCounterMovesOnlyWithHistory(t *testing.T) {
	c := newClient(t)
	for _, test := range []struct {
		content   object
		count     int
		published string
	}{
		{object{"code": "1"}, 1, "execute_input execute_result"},
		{object{"code": "fmt.Println(1); println(2); Live(3).Update(4); 5", "silent": true, "store_history": true}, 1, ""},
		{object{"code": "1", "store_history": false}, 1, "execute_input execute_result"},
		{object{"code": "missing"}, 2, "execute_input error"},
		{object{"code": 7}, 2, ""},
		{object{}, 2, ""},
		{object{"code": ""}, 3, "execute_input"},
	} {
		reply, published := c.request(shell, "execute_request", test.content)
		c.expect(reply, "execute_reply", fmt.Sprintf(`{"execution_count":%d}`, test.count))
		c.expectTypes(published, test.published)
	}
}

func TestSilentCellIsNotSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	c := newClient(t)
	c.request(shell, "execute_request", object{"code": "quiet := 1", "silent": true, "user_expressions": object{"a": "quiet + 1"}})
	c.run("loud := 2")
	c.run(":save work.go")
	if saved := string(must(os.ReadFile("work.go"))); strings.Contains(saved, "quiet") || !strings.Contains(saved, "loud") {
		t.Errorf("saved:\n%s", saved)
	}
	c.expectValue("quiet", "1")
}

func TestValuesComeAsTheyAskToBeShown(t *testing.T) {
	c := newClient(t)
	c.run(`import "image"
type note string
func (n note) Markdown() string { return "**" + string(n) + "**" }
type badge string
func (b badge) HTML() string { return "<b>" + string(b) + "</b>" }`)
	for code, want := range map[string][2]string{`note("뱀")`: {"text/markdown", "**뱀**"}, `badge("뱀")`: {"text/html", "<b>뱀</b>"}} {
		if result := c.run(code)[0]; field(result, "data", want[0]) != want[1] || field(result, "data", "text/plain") == "" {
			t.Errorf("%s came as %s", code, result.Content)
		}
	}
	encoded := field(c.run("image.NewGray(image.Rect(0, 0, 3, 2))")[0], "data", "image/png")
	if size := must(png.DecodeConfig(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))); size.Width != 3 || size.Height != 2 {
		t.Errorf("the image is %d x %d", size.Width, size.Height)
	}
}

func TestErrorNamesTheCellAsTheClientDoes(t *testing.T) {
	c := newClient(t)
	c.request(shell, "execute_request", object{"code": "0", "silent": true})
	c.run("1")
	reply, published := c.request(shell, "execute_request", object{"code": "\nmissing"})
	c.expect(reply, "execute_reply", `{"status":"error","ename":"compile error"}`)
	if trace := string(fields(published[1].Content)["traceback"]); !strings.Contains(trace, "cell 2:2:1") {
		t.Errorf("the traceback is %s", trace)
	}
}

func TestUserExpressions(t *testing.T) {
	c := newClient(t)
	reply, _ := c.request(shell, "execute_request", object{"code": "n := 6", "user_expressions": object{"a": "n * 7", "b": "missing"}})
	if field(reply, "user_expressions", "a", "data", "text/plain") != "42" || field(reply, "user_expressions", "b", "status") != "error" {
		t.Errorf("got %s", reply.Content)
	}
}

func TestFailureAbortsTheQueue(t *testing.T) {
	for stop, want := range map[bool]struct{ status, n string }{true: {"aborted", "0"}, false: {"ok", "2"}} {
		k := startKernel(t)
		c := k.connect(t, "client")
		c.run("n := 0")
		c.send(shell, "execute_request", object{"code": `fmt.Scanln(); panic("no")`, "allow_stdin": true, "stop_on_error": stop})
		c.receive(stdin)
		c.send(shell, "execute_request", object{"code": "n++"})
		c.send(shell, "kernel_info_request", object{})
		c.send(shell, "execute_request", object{"code": "n++"})
		for len(k.queue) < 3 {
			time.Sleep(time.Millisecond)
		}
		c.send(stdin, "input_reply", object{"value": ""})

		c.expect(c.receive(shell), "execute_reply", `{"status":"error"}`)
		c.expect(c.receive(shell), "execute_reply", `{"status":"`+want.status+`"}`)
		c.expect(c.receive(shell), "kernel_info_reply", `{"status":"ok"}`)
		c.expect(c.receive(shell), "execute_reply", `{"status":"`+want.status+`"}`)
		c.expectValue("n", want.n)
	}
}

func TestControlAndHeartbeatWhileACellRuns(t *testing.T) {
	c := newClient(t)
	c.run("kept := 9")
	for _, loop := range []string{`fmt.Println("running"); for {}`, `for { fmt.Println("flood") }`} {
		c.send(shell, "execute_request", object{"code": loop})
		c.await("stream")

		c.sendFrames(heartbeat, [][]byte{{}, []byte("beat")})
		if echo := must(c.conns[heartbeat].RecvMsg()); string(echo.Bytes()) != "beat" {
			t.Errorf("the heartbeat came back as %v", echo)
		}
		reply, _ := c.request(control, "kernel_info_request", object{})
		c.expect(reply, "kernel_info_reply", `{"status":"ok"}`)
		reply, _ = c.request(control, "interrupt_request", object{})
		c.expect(reply, "interrupt_reply", `{"status":"ok"}`)

		c.expect(c.receive(shell), "execute_reply", `{"status":"error","ename":"interrupted"}`)
		c.expectValue("kept", "9")
	}
}

func TestInterruptWhileIdleIsForgotten(t *testing.T) {
	c := newClient(t)
	c.run("1")
	c.request(control, "interrupt_request", object{})
	c.expectValue("2", "2")
}

func TestKernelOutlivesItsWorker(t *testing.T) {
	c := newClient(t)
	reply, _ := c.request(shell, "execute_request", object{"code": `go func() { panic("lost") }(); time.Sleep(time.Hour)`})
	c.expect(reply, "execute_reply", `{"status":"error"}`)
	c.expectValue("1 + 1", "2")
}

func TestLargeKoreanOutputIsWholeAndBatched(t *testing.T) {
	c := newClient(t)
	published := c.run(`for range 5000 { fmt.Print("뱀") }; fmt.Print(strings.Repeat("사과a", 50_000))`)
	var got strings.Builder
	for _, msg := range published {
		got.WriteString(field(msg, "text"))
	}
	if got.String() != strings.Repeat("뱀", 5000)+strings.Repeat("사과a", 50_000) {
		t.Errorf("the text changed, and has %d bytes", got.Len())
	}
	if len(published) > 1000 {
		t.Errorf("it took %d messages", len(published))
	}
}

func TestStandardInput(t *testing.T) {
	k := startKernel(t)
	c, other := k.connect(t, "asked"), k.connect(t, "other")
	const read = `var word string; _, err := fmt.Scan(&word); fmt.Print(word, err)`
	if got := field(c.run(read)[0], "text"); !strings.HasSuffix(got, "EOF") {
		t.Errorf("without allow_stdin the cell read %q", got)
	}
	for answer, want := range map[string]string{"뱀": "뱀<nil>", endOfInput: "EOF"} {
		header := c.send(shell, "execute_request", object{"code": read, "allow_stdin": true})
		question := c.receive(stdin)
		c.expect(question, "input_request", `{"password":false}`)
		if string(question.Parent) != header {
			t.Errorf("the question's parent is %s", question.Parent)
		}
		other.send(stdin, "input_reply", object{"value": "unasked"})
		c.send(stdin, "input_reply", object{"value": answer})
		if got := field(c.broadcasts(header)[1], "text"); !strings.HasSuffix(got, want) {
			t.Errorf("after %q the cell printed %q, want %q", answer, got, want)
		}
		c.receive(shell)
	}

	c.send(shell, "execute_request", object{"code": read, "allow_stdin": true})
	c.receive(stdin)
	c.request(control, "interrupt_request", object{})
	c.expect(c.receive(shell), "execute_reply", `{"ename":"interrupted"}`)
}

func TestLoadTakesANotebook(t *testing.T) {
	c := newClient(t)
	c.expectValue(":load lesson\nanswer + 1", "43")
}

// The second cell is what "papermill -l .net-csharp -p" puts below the defaults.
func TestParametersReplaceTheirDefaults(t *testing.T) {
	c := newClient(t)
	c.run("n, name := 1, \"a\"")
	c.run("// Parameters\nvar n = 2;\nvar name = \"\\ubc40\";\n")
	c.expectValue("Sample(n).Run().Seconds + len(name)", "24")
}
