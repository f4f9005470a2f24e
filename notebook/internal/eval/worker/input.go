package worker

import (
	"runtime"
	"sync"

	"snakelab/notebook/internal/eval/ipc"
)

// questions are the requests for input. Each has a serial number, since an interrupt may leave one unanswered.
type questions struct {
	asking  sync.Mutex
	serial  int
	answers chan ipc.Input
}

// answer delivers the session's reply to a request for input. It displaces one that an interrupt left unread.
func (r *cellRuntime) answer(answer ipc.Input) {
	select {
	case <-r.answers:
	default:
	}
	r.answers <- answer
}

func (r *cellRuntime) ask() string {
	r.asking.Lock()
	defer r.asking.Unlock()
	r.tick()
	r.Sync() // the prompt comes first
	r.serial++
	r.send(ipc.Reply{WantInput: r.serial})
	for {
		select {
		case answer := <-r.answers:
			if answer.Serial == r.serial {
				return answer.Text
			}
		case <-r.interrupted():
			runtime.Goexit()
		}
	}
}
