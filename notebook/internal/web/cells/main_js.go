package main

import (
	"context"
	"encoding/json"
	"log"
	"syscall/js"
)

func main() {
	post := func(event Event) {
		message, _ := json.Marshal(event) // of strings and numbers
		js.Global().Call("postMessage", string(message))
	}
	page, err := Start(post)
	if err != nil {
		log.Fatal(err)
	}
	requests := make(chan string, 1) // the page sends the next one after "idle"
	stop := func() {}
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		if message := args[0].Get("data").String(); message == "stop" {
			stop()
		} else {
			requests <- message
		}
		return nil
	}))
	for {
		post(Event{Kind: "idle"})
		var cells []Cell
		if err := json.Unmarshal([]byte(<-requests), &cells); err != nil {
			log.Fatal(err)
		}
		ctx, cancel := context.WithCancel(context.Background())
		stop = cancel
		page.Run(ctx, cells)
		cancel()
	}
}
