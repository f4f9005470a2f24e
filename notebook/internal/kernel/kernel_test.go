package kernel

import (
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestReplies(t *testing.T) {
	c := newClient(t)
	c.run(`사과나무 := 1`)
	for _, test := range []struct{ request, content, want string }{
		{"kernel_info", `{}`, `{"status":"ok","protocol_version":"5.5","supported_features":[]}`},
		{"comm_info", `{}`, `{"status":"ok","comms":{}}`},
		{"is_complete", `{"code":"1"}`, `{"status":"complete"}`},
		{"is_complete", `{"code":"for {"}`, `{"status":"incomplete","indent":"\t"}`},
		{"is_complete", `{"code":"x := )"}`, `{"status":"invalid"}`},
		{"is_complete", `{"code":"for {\nx := ]"}`, `{"status":"invalid"}`},
		{"is_complete", `{"code":"missing + 1"}`, `{"status":"complete"}`},
		{"is_complete", `{"code":"3\n0\n1\n1 D"}`, `{"status":"complete"}`},
		{"is_complete", `{"code":":load game.in"}`, `{"status":"complete"}`},
		{"complete", `{"code":"_ = \"🐍뱀\"; 사과 + 1","cursor_pos":12}`, `{"matches":["사과나무"],"cursor_start":10,"cursor_end":12}`},
		{"complete", `{"code":"사과","cursor_pos":99}`, `{"matches":["사과나무"],"cursor_start":0,"cursor_end":2}`},
		{"complete", `{"code":"zzz","cursor_pos":3}`, `{"status":"ok","matches":[],"metadata":{"_jupyter_types_experimental":[]}}`},
		{"complete", `{"code":"","cursor_pos":-1}`, `{"status":"ok","cursor_start":0}`},
		{"complete", `{"code":[]}`, `{"status":"error"}`},
		{"inspect", `{"code":"/* 뱀뱀뱀뱀뱀뱀 */ Sweep","cursor_pos":15}`, `{"status":"ok","found":true}`},
		{"inspect", `{"code":"zzz","cursor_pos":1}`, `{"status":"ok","found":false,"data":{},"metadata":{}}`},
		{"debug", `{}`, `{"status":"error","traceback":[]}`},
	} {
		reply, _ := c.request(shell, test.request+"_request", content(test.content))
		c.expect(reply, test.request+"_reply", test.want)
	}
}

func content(text string) object {
	o := object{}
	for name, value := range fields([]byte(text)) {
		o[name] = value
	}
	return o
}

func TestHistory(t *testing.T) {
	c := newClient(t)
	for _, code := range []string{"6/2", "x := 1", "6/2", "x +\n1"} {
		c.run(code)
	}
	for query, want := range map[string]string{
		`"tail","n":1`: `[[1,4,"x +\n1"]]`,
		`"tail","n":0`: `[]`,
		`"range","start":1,"stop":3,"output":true`: `[[1,1,["6/2","3"]],[1,2,["x := 1",null]]]`,
		`"range","session":1,"start":4`:            `[[1,4,"x +\n1"]]`,
		`"range","session":-1`:                     `[]`,
		`"search","pattern":"6?2"`:                 `[[1,1,"6/2"],[1,3,"6/2"]]`,
		`"search","pattern":"6*","unique":true`:    `[[1,3,"6/2"]]`,
		`"search","pattern":"x*","n":1`:            `[[1,4,"x +\n1"]]`,
		`"search","pattern":"x +("`:                `[]`,
	} {
		reply, _ := c.request(shell, "history_request", content(`{"hist_access_type":`+query+`}`))
		c.expect(reply, "history_reply", `{"status":"ok","history":`+want+`}`)
	}
}

func TestUnknownCommIsClosed(t *testing.T) {
	c := newClient(t)
	published := c.broadcasts(c.send(shell, "comm_open", object{"comm_id": "7", "target_name": "jupyter.widget"}))
	c.expectTypes(published, "comm_close")
	c.expect(published[0], "comm_close", `{"comm_id":"7","data":{}}`)
}

func TestBadMessagesRunNothing(t *testing.T) {
	c := newClient(t)
	c.run("n := 0")
	count := func(codec *codec) [][]byte {
		return codec.encode(nil, "execute_request", nil, object{"code": "n++"})
	}
	genuine := count(c.codec)
	c.sendFrames(shell, genuine)
	c.receive(shell)
	for _, frames := range [][][]byte{
		genuine,
		count(newCodec("")),
		count(newCodec("guess")),
		count(c.codec)[:5],
		newCodec("guess").encode(nil, "shutdown_request", nil, object{}),
		{[]byte("noise")},
	} {
		for _, ch := range []channel{shell, control, stdin} {
			c.sendFrames(ch, frames)
		}
	}
	reply, _ := c.request(control, "execute_request", object{"code": "n++"})
	c.expect(reply, "execute_reply", `{"status":"error"}`)
	c.expectValue("n", "1")
}

func TestEachClientGetsItsOwnReplies(t *testing.T) {
	k := startKernel(t)
	first, second := k.connect(t, "first"), k.connect(t, "second")
	first.expectValue("1", "1")
	second.expect(second.await("execute_result"), "execute_result", `{"execution_count":1}`)
	second.expectValue("2", "2")
	first.expectValue("3", "3")
}

func TestReplyFollowsAClientThatReconnects(t *testing.T) {
	k := startKernel(t)
	for _, noticed := range []bool{true, false} { // whether the kernel sees the old connection end
		before := k.connect(t, "client")
		before.send(shell, "execute_request", object{"code": `fmt.Println("running"); for {}`})
		before.await("stream")
		if noticed {
			before.conns[shell].Close()
		}
		after := k.connect(t, "client")
		after.send(shell, "interrupt_request", object{})
		replies := []string{after.receive(shell).Type, after.receive(shell).Type}
		if !slices.Contains(replies, "execute_reply") || !slices.Contains(replies, "interrupt_reply") {
			t.Errorf("the new connection got %q", replies)
		}
	}
}

func TestClientsThatShareAnIdentityKeepTheirReplies(t *testing.T) {
	k := startKernel(t)
	first, second := k.connect(t, "twin"), k.connect(t, "twin")
	second.expectValue("1", "1")
	first.expectValue("2", "2")
}

func TestShutdownAnswersFirst(t *testing.T) {
	for _, ch := range []channel{control, shell} {
		k := startKernel(t)
		c := k.connect(t, "client")
		if ch == control {
			c.send(shell, "execute_request", object{"code": `fmt.Println("running"); for {}`})
			c.await("stream")
		}
		reply, published := c.request(ch, "shutdown_request", object{"restart": true})
		c.expect(reply, "shutdown_reply", `{"status":"ok","restart":true}`)
		c.expectTypes(published, "shutdown_reply")
		<-k.stopped
	}
}

func TestListensOnlyWhereTold(t *testing.T) {
	for _, listener := range startKernel(t).listeners {
		if address := listener.Addr().String(); !strings.HasPrefix(address, "127.0.0.1:") {
			t.Errorf("listening on %s", address)
		}
	}
}

func TestIPCTakesOverOnlyDeadSockets(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Jupyter has no ipc transport on Windows")
	}
	t.Chdir(t.TempDir()) // a socket's path must be short
	ipc := connection{Transport: "ipc", IP: "kernel", Shell: 1, Control: 2, Stdin: 3, IOPub: 4, Heartbeat: 5}
	for range 2 {
		listeners := must(ipc.listen())
		if _, err := ipc.listen(); err == nil {
			t.Error("took the address of a living kernel")
		}
		for _, listener := range listeners {
			listener.(*net.UnixListener).SetUnlinkOnClose(false) // as if it was killed
			listener.Close()
		}
	}
	if got := strings.Join(must(filepath.Glob("*")), " "); got != "kernel-1 kernel-2 kernel-3 kernel-4 kernel-5" {
		t.Errorf("the sockets are %s", got)
	}
	must(0, os.WriteFile("file-1", nil, 0o600))
	ipc.IP = "file"
	if _, err := ipc.listen(); err == nil {
		t.Error("replaced a file that was no socket")
	}
}
