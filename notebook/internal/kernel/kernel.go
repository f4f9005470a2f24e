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
	"log"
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
	// queueSize requests may wait. Past that, their sender's connection waits.
	queueSize = 4096
	// maxLogged keeps a stream of bad messages from filling Jupyter's log.
	maxLogged = 20
	// outputLimit bounds what a cell that prints for ever adds to a notebook.
	outputLimit = 16 << 20
	parentPoll  = 500 * time.Millisecond
)

// Options are what a kernel needs to know of the program around it.
type Options struct {
	Version string    // snakelab's, for the client to show
	Log     io.Writer // where dropped messages are reported
	Library literate.Library
}

type kernel struct {
	version string
	session *eval.Session
	codec   *codec
	stop    context.CancelFunc

	iopub *socket.Publisher
	stdin *socket.Socket
	queue chan request

	cancelRequest atomic.Pointer[context.CancelFunc] // of the latest shell request
	question      atomic.Pointer[question]           // the input request that is open
	log           *log.Logger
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
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	go watchParent(ctx, os.Getenv("JPY_PARENT_PID"), stop)

	k, err := newKernel(conn.Key, opts)
	if err != nil {
		return err
	}
	defer k.session.Close()
	// Some clients send SIGINT whatever the kernelspec says.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	defer close(signals)
	defer signal.Stop(signals)
	go func() {
		for range signals {
			k.interrupt()
		}
	}()
	listeners, err := conn.listen()
	if err != nil {
		return err
	}
	k.serve(ctx, listeners)
	return nil
}

func newKernel(key string, opts Options) (*kernel, error) {
	session, err := eval.Start(eval.Options{Rich: true, Progress: true, OutputLimit: outputLimit, Notebooks: opts.Library.Cells})
	if err != nil {
		return nil, fmt.Errorf("starting the interpreter: %w", err)
	}
	return &kernel{
		version: opts.Version,
		session: session,
		codec:   newCodec(key),
		queue:   make(chan request, queueSize),
		log:     log.New(opts.Log, "snakelab kernel: ", 0),
	}, nil
}

func (k *kernel) interrupt() {
	if cancel := k.cancelRequest.Load(); cancel != nil {
		(*cancel)()
	}
}

func (k *kernel) serve(ctx context.Context, listeners [channels]net.Listener) {
	ctx, k.stop = context.WithCancel(ctx)
	k.iopub = socket.NewPublisher(listeners[iopub], k.welcome)
	defer k.iopub.Close()
	k.stdin = k.router(listeners[stdin], k.answer)
	defer k.stdin.Close()
	defer socket.Echo(listeners[heartbeat]).Close()
	defer k.router(listeners[control], k.serveControl).Close()
	defer k.router(listeners[shell], func(req request) {
		if req.Type == "interrupt_request" { // in the queue it would wait for the cell that it is to stop
			k.serveControl(req)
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
			k.serveShell(ctx, req)
		case <-ctx.Done():
		}
	}
}

// router passes on the genuine messages that arrive at a listener.
func (k *kernel) router(listener net.Listener, receive func(request)) *socket.Socket {
	return socket.Router(listener, func(from *socket.Peer, frames [][]byte) {
		msg, err := k.codec.decode(frames)
		if err == nil {
			receive(request{msg, from.Sender()})
		} else if k.dropped.Add(1) <= maxLogged {
			k.log.Print("dropped a message: ", err)
		}
	})
}

func (k *kernel) welcome(topic string) [][]byte {
	return k.codec.encode([][]byte{[]byte(topic)}, "iopub_welcome", nil, object{"subscription": topic})
}

// publish broadcasts a message, under its type as the topic, and returns its size.
func (k *kernel) publish(parent json.RawMessage, msgType string, content object) (size int) {
	frames := k.codec.encode([][]byte{[]byte(msgType)}, msgType, parent, content)
	k.iopub.Publish(frames)
	for _, frame := range frames {
		size += len(frame)
	}
	return size
}

// watchParent calls stop once the process that JPY_PARENT_PID names has ended. A
// kernel that was started by hand has no such process.
func watchParent(ctx context.Context, parent string, stop func()) {
	id, err := strconv.Atoi(parent)
	if err != nil || id <= 0 {
		return
	}
	for !hasEnded(id) {
		select {
		case <-time.After(parentPoll):
		case <-ctx.Done():
			return
		}
	}
	stop()
}
