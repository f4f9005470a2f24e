// Package kernel is the evaluator's Jupyter front.
//
// Requests on the shell channel wait in one queue and are served in order.
// Interrupts, control requests, answers to input requests and heartbeats are served on
// their connections' own goroutines, so they get through while a cell runs.
package kernel

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/signal"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"

	"snakelab/notebook/internal/eval"
	"snakelab/notebook/internal/kernel/socket"
	"snakelab/notebook/internal/literate"
)

const (
	queueSize   = 4096     // requests may wait. Past that, their sender's connection waits
	maxLogged   = 20       // keeps a stream of bad messages from filling Jupyter's log
	outputLimit = 16 << 20 // bounds what a cell that prints for ever adds to a notebook
	parentPoll  = 500 * time.Millisecond
)

// Options are what a kernel needs to know of the program around it.
type Options struct {
	Version string    // snakelab's, for the client to show
	Log     io.Writer // where dropped messages are reported
	Library literate.Library
}

type kernel struct {
	Options
	session      *eval.Session
	codec        *codec
	stop         context.CancelFunc
	iopub, stdin *socket.Socket
	queue        chan request

	cancelRequest atomic.Pointer[context.CancelFunc] // of the latest cell
	question      atomic.Pointer[question]           // the input request that is open
	dropped       atomic.Int64

	// These belong to the goroutine that serves the queue.
	history history
	toAbort int // how many of the queued requests were sent behind a cell that failed
}

// Run serves the channels that a connection file names. It returns when a client
// asks for a shutdown, when ctx ends, or when the Jupyter that started it is gone.
func Run(ctx context.Context, connectionFile string, opts Options) error {
	conn, err := readConnection(connectionFile)
	if err != nil {
		return fmt.Errorf("connection file %s: %w", connectionFile, err)
	}
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	k, err := newKernel(conn.Key, opts)
	if err != nil {
		return fmt.Errorf("starting the interpreter: %w", err)
	}
	defer k.session.Close()
	interrupts := make(chan os.Signal, 1) // some clients send SIGINT whatever the kernelspec says
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	go func() {
		defer stop()
		parent, _ := strconv.Atoi(os.Getenv("JPY_PARENT_PID")) // a kernel that was started by hand has none
		for ctx.Err() == nil && (parent <= 0 || !hasEnded(parent)) {
			select {
			case <-interrupts:
				k.interrupt()
			case <-time.After(parentPoll):
			}
		}
	}()
	listeners, err := conn.listen()
	if err == nil {
		k.serve(ctx, listeners)
	}
	return err
}

func newKernel(key string, opts Options) (*kernel, error) {
	session, err := eval.Start(eval.Options{Rich: true, Progress: true, OutputLimit: outputLimit, Notebooks: opts.Library.Cells})
	return &kernel{Options: opts, session: session, codec: newCodec(key), queue: make(chan request, queueSize)}, err
}

func (k *kernel) interrupt() {
	if cancel := k.cancelRequest.Load(); cancel != nil {
		(*cancel)()
	}
}

func (k *kernel) serve(ctx context.Context, listeners [channels]net.Listener) {
	ctx, k.stop = context.WithCancel(ctx)
	k.iopub = socket.Serve(listeners[iopub], socket.Publisher, k.welcome)
	defer k.iopub.Close()
	k.stdin = k.router(listeners[stdin], k.answer)
	defer k.stdin.Close()
	defer socket.Serve(listeners[heartbeat], socket.Replier, socket.Sender.Send).Close()
	defer k.router(listeners[control], func(req request) { k.respond(req, k.controlReply) }).Close()
	defer k.router(listeners[shell], func(req request) {
		if req.Type == "interrupt_request" { // in the queue it would wait for the cell that it is to stop
			k.respond(req, k.controlReply)
			return
		}
		select {
		case k.queue <- req:
		case <-ctx.Done():
		}
	}).Close()

	for ctx.Err() == nil {
		select {
		case req := <-k.queue:
			k.respond(req, func(req request) object { return k.shellReply(ctx, req) })
		case <-ctx.Done():
		}
	}
}

// router passes on the genuine messages that arrive at a listener.
func (k *kernel) router(listener net.Listener, receive func(request)) *socket.Socket {
	return socket.Serve(listener, socket.Router, func(from socket.Sender, frames [][]byte) {
		msg, err := k.codec.decode(frames)
		if err == nil {
			receive(request{msg, from})
		} else if k.dropped.Add(1) <= maxLogged {
			fmt.Fprintln(k.Log, "snakelab kernel: dropped a message:", err)
		}
	})
}

// welcome answers a subscription.
func (k *kernel) welcome(from socket.Sender, frames [][]byte) {
	if first := frames[0]; len(first) > 0 && first[0] == 1 {
		from.Subscribe(k.codec.encode([][]byte{first[1:]}, "iopub_welcome", nil, object{"subscription": string(first[1:])}))
	}
}

// publish broadcasts a message, under its type as the topic, and returns the size of its content.
func (k *kernel) publish(parent json.RawMessage, msgType string, content object) (size int) {
	frames := k.codec.encode([][]byte{[]byte(msgType)}, msgType, parent, content)
	k.iopub.Publish(frames)
	return len(frames[len(frames)-1])
}
