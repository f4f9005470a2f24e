package kernel

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"
	"unicode/utf8"
)

const (
	protocolVersion = "5.5"
	signatureScheme = "hmac-sha256" // as a connection file names it
)

var (
	delimiter   = []byte("<IDS|MSG>")
	emptyObject = []byte("{}")
)

// A message was received and found genuine. It travels as the ZeroMQ frames
//
//	route... <IDS|MSG> signature header parent metadata content buffers...
//
// where the signature is an HMAC of the four JSON frames as they were sent.
type message struct {
	Route   [][]byte // the frames before the delimiter, which a reply repeats
	Type    string
	Header  json.RawMessage // kept as sent, to be the parent of what answers it
	Parent  json.RawMessage
	Content json.RawMessage
}

// A codec signs and checks the messages of one session. It is safe for
// concurrent use.
type codec struct {
	key     []byte
	session string
	// seen holds every signature ever accepted: one that was forgotten could be
	// replayed. Only a holder of the key can make it grow.
	seen sync.Map
}

// newCodec returns a codec that signs with key. An empty key turns signing off.
func newCodec(key string) *codec { return &codec{key: []byte(key), session: rand.Text()} }

// encode returns the frames of a new message. The parent is the header of the
// message that it answers, or nil.
func (c *codec) encode(route [][]byte, msgType string, parent json.RawMessage, content object) [][]byte {
	if parent == nil {
		parent = emptyObject
	}
	head := object{
		"msg_id":   rand.Text(),
		"msg_type": msgType,
		"session":  c.session,
		"username": "snakelab",
		"date":     time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"),
		"version":  protocolVersion,
	}
	signed := [][]byte{marshal(head), parent, emptyObject, marshal(content)}
	return slices.Concat(route, [][]byte{delimiter, c.sign(signed)}, signed)
}

func marshal(value object) []byte {
	var buf bytes.Buffer
	encoder := json.NewEncoder(&buf)
	encoder.SetEscapeHTML(false) // escaping would double the size of a picture
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return bytes.TrimSuffix(buf.Bytes(), []byte("\n"))
}

func (c *codec) sign(frames [][]byte) []byte {
	if len(c.key) == 0 {
		return nil
	}
	mac := hmac.New(sha256.New, c.key)
	for _, frame := range frames {
		mac.Write(frame)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

// decode checks a message's signature, and only then reads it.
func (c *codec) decode(frames [][]byte) (message, error) {
	at := slices.IndexFunc(frames, func(frame []byte) bool { return bytes.Equal(frame, delimiter) })
	if at < 0 || len(frames) < at+6 {
		return message{}, errors.New("frames are missing")
	}
	signature, signed := frames[at+1], frames[at+2:at+6]
	if len(c.key) > 0 {
		if !hmac.Equal(signature, c.sign(signed)) {
			return message{}, errors.New("wrong signature")
		}
		if _, replayed := c.seen.LoadOrStore(string(signature), true); replayed {
			return message{}, errors.New("it was received before")
		}
	}
	// The content is left to the caller, who can say in a reply what is wrong with it.
	for i, name := range []string{"header", "parent header", "metadata"} {
		if part := bytes.TrimSpace(signed[i]); !json.Valid(part) || part[0] != '{' || !utf8.Valid(part) {
			return message{}, fmt.Errorf("the %s is no JSON object", name)
		}
	}
	var head struct {
		Type string `json:"msg_type"`
	}
	if json.Unmarshal(signed[0], &head) != nil || head.Type == "" {
		return message{}, errors.New("the header has no msg_type")
	}
	return message{Route: frames[:at], Type: head.Type, Header: signed[0], Parent: signed[1], Content: signed[3]}, nil
}
