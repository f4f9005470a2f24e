package main

import (
	"encoding/json"
	"syscall/js"
)

func main() {
	export("showBoard", show)
	export("lookAtBoard", look)
	select {}
}

// export gives the page a function from JSON to JSON.
func export[Reply any](name string, serve func(request) Reply) {
	js.Global().Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any {
		var r request
		if err := json.Unmarshal([]byte(args[0].String()), &r); err != nil {
			panic(err) // the page made it
		}
		reply, _ := json.Marshal(serve(r)) // of strings and numbers
		return string(reply)
	}))
}
