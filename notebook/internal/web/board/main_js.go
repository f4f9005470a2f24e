package main

import (
	"encoding/json"
	"syscall/js"
)

func main() {
	export("showBoard", Show)
	export("replayBoard", func(r Request) (replay struct{ Page, Error string }) {
		var err error
		if replay.Page, err = Replay(r); err != nil {
			replay.Error = err.Error()
		}
		return replay
	})
	select {}
}

// export gives the page a function from JSON to JSON.
func export[Reply any](name string, serve func(Request) Reply) {
	js.Global().Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any {
		var request Request
		if err := json.Unmarshal([]byte(args[0].String()), &request); err != nil {
			panic(err) // the page made it
		}
		reply, _ := json.Marshal(serve(request)) // of strings and numbers
		return string(reply)
	}))
}
