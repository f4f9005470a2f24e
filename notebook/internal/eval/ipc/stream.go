package ipc

import (
	"bufio"
	"bytes"
	"encoding/gob"
	"io"
	"iter"
	"sync"
	"time"
	"unicode/utf8"
)

// The first writes of a burst are sent at once, so that a crash loses none. The rest are a flood, and go in batches.
const (
	burst     = 2 * time.Millisecond
	unbatched = 16
	batch     = 32 << 10
)

// A Writer is a child's way to the session. Its methods block while that is not reading, which is what
// bounds a flood of output. They ignore errors, since the end of its requests tells a child that the session has gone.
type Writer struct {
	mu      sync.Mutex
	out     *bufio.Writer
	mark    string
	encoder *gob.Encoder
	message bytes.Buffer // where encoder writes
	stream  Kind         // of the latest text
	writes  int          // in this burst
}

// NewWriter returns a writer for [Replies] to read.
func NewWriter(out io.Writer, mark string) *Writer {
	w := &Writer{out: bufio.NewWriterSize(out, batch), mark: mark}
	w.encoder = gob.NewEncoder(&w.message)
	return w
}

// Send sends a reply, after all that has been printed.
func (w *Writer) Send(reply Reply) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.encode(reply)
	w.out.Flush()
}

// encode makes one write of a reply, so that what a compiled program prints cannot get into it.
func (w *Writer) encode(reply Reply) {
	w.message.WriteString(w.mark)
	_ = w.encoder.Encode(reply)
	_, _ = w.message.WriteTo(w.out)
}

// Print writes to Stdout or Stderr.
func (w *Writer) Print(stream Kind, text []byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if stream != w.stream {
		w.stream = stream
		w.encode(Reply{Switch: true})
	}
	_, _ = w.out.Write(text)
	if w.writes++; w.writes == 1 {
		time.AfterFunc(burst, w.endBurst)
	}
	if w.writes <= unbatched {
		w.out.Flush()
	}
}

func (w *Writer) endBurst() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.writes = 0
	w.out.Flush()
}

// Replies yields all that a child writes, until it has gone. The text between its replies comes as outputs.
func Replies(child io.Reader, mark string) iter.Seq[Reply] {
	return func(yield func(Reply) bool) {
		in := bufio.NewReaderSize(child, batch)
		decoder := gob.NewDecoder(in)
		for stream := Stdout; ; {
			var reply Reply
			if text := readText(in, []byte(mark)); text != "" {
				reply.Output = &Output{Kind: stream, Text: text}
			} else if _, err := in.Discard(len(mark)); err != nil || decoder.Decode(&reply) != nil {
				return
			}
			if reply.Switch {
				stream = Stdout + Stderr - stream
			} else if !yield(reply) {
				return
			}
		}
	}
}

// readText returns the text that has arrived, in whole characters. It is empty only at a mark, or at the end.
func readText(in *bufio.Reader, mark []byte) string {
	for need := 1; ; need = in.Buffered() + 1 {
		_, err := in.Peek(need)
		data, _ := in.Peek(in.Buffered())
		text, _, marked := bytes.Cut(data, mark)
		if !marked && err == nil {
			text = withoutUnfinished(text, mark)
		}
		if len(text) > 0 || marked || err != nil {
			_, _ = in.Discard(len(text))
			return string(text)
		}
	}
}

// withoutUnfinished drops a character or a mark that has only begun.
func withoutUnfinished(text, mark []byte) []byte {
	for i := max(0, len(text)-len(mark)); i < len(text); i++ {
		if !utf8.FullRune(text[i:]) || bytes.HasPrefix(mark, text[i:]) {
			return text[:i]
		}
	}
	return text
}
