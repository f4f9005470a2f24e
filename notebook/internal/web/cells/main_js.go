package main

import (
	"context"
	"encoding/json"
	"log"
	"syscall/js"
)

func main() {
	p, err := start(func(e event) {
		message, _ := json.Marshal(e) // of strings and numbers
		js.Global().Call("postMessage", string(message))
	})
	if err != nil {
		log.Fatal(err)
	}
	stop := func() {}
	// A handler must not block, so the work is done on goroutines. The page asks for one run at a time.
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		var r request
		if err := json.Unmarshal([]byte(args[0].Get("data").String()), &r); err != nil {
			log.Fatal(err)
		}
		switch r.Kind {
		case "run":
			ctx, cancel := context.WithCancel(context.Background())
			stop = cancel
			go p.run(ctx, r)
		case "stop":
			stop()
		case "solve":
			go func() { p.tell(event{Kind: "solved", Solved: p.solve(r.Solution)}) }()
		case "complete":
			go p.complete(r)
		}
		return nil
	}))
	p.tell(event{Kind: "ready"})
	select {}
}
