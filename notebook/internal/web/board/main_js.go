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
		reply, _ := json.Marshal(serve(decode[request](args[0]))) // of strings and numbers
		return string(reply)
	}))
}

func decode[T any](encoded js.Value) (value T) {
	if err := json.Unmarshal([]byte(encoded.String()), &value); err != nil {
		panic(err) // the page made it
	}
	return value
}
