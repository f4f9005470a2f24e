//go:build js

// Command board is the small module of the site's first page.
package main

import (
	"encoding/json"
	"syscall/js"

	"snakelab/notebook/internal/web/board"
)

func main() {
	export("showBoard", board.Show)
	export("replayBoard", func(r board.Request) (replay struct{ Page, Error string }) {
		var err error
		if replay.Page, err = board.Replay(r); err != nil {
			replay.Error = err.Error()
		}
		return replay
	})
	select {}
}

// export gives the page a function from JSON to JSON.
func export[Reply any](name string, serve func(board.Request) Reply) {
	js.Global().Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any {
		var request board.Request
		if err := json.Unmarshal([]byte(args[0].String()), &request); err != nil {
			panic(err) // the page made it
		}
		reply, _ := json.Marshal(serve(request)) // of strings and numbers
		return string(reply)
	}))
}
