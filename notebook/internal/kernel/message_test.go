package kernel

import (
	"bytes"
	"strings"
	"testing"
)

// signedRequest was signed with the key "secret" by Python's hmac module.
const (
	signature     = "da987989801f25e9398e6a2aee42649d93bf7451e56a863c9f755263d32e6ef1"
	signedRequest = "route <IDS|MSG> " + signature + ` {"msg_type":"kernel_info_request"} {} {} {}`
)

func split(message string) [][]byte { return bytes.Split([]byte(message), []byte(" ")) }

func TestDecodeAcceptsOnce(t *testing.T) {
	codec := newCodec("secret")
	msg, err := codec.decode(split(signedRequest))
	if err != nil || msg.Type != "kernel_info_request" || string(msg.Route[0]) != "route" {
		t.Fatalf("got %q, %v", msg, err)
	}
	for name, again := range map[string]string{
		"as it was":     signedRequest,
		"another route": "elsewhere " + signedRequest,
		"with a buffer": signedRequest + " buffer",
		"in capitals":   strings.Replace(signedRequest, signature, strings.ToUpper(signature), 1),
	} {
		if _, err := codec.decode(split(again)); err == nil {
			t.Errorf("accepted a replay: %s", name)
		}
	}
}

func TestDecodeRefuses(t *testing.T) {
	for _, test := range []struct{ key, message, want string }{
		{"other", signedRequest, "wrong signature"},
		{"secret", strings.Replace(signedRequest, signature, "", 1), "wrong signature"},
		{"secret", strings.Replace(signedRequest, "kernel_info", "shutdown", 1), "wrong signature"},
		{"secret", strings.TrimSuffix(signedRequest, " {}"), "frames are missing"},
		{"secret", "a b c d e f g", "frames are missing"},
		{"", "<IDS|MSG>  [ {} {} {}", "header is no JSON object"},
		{"", `<IDS|MSG>  {"msg_type":"a"} {{ {} {}`, "parent header is no JSON object"},
		{"", `<IDS|MSG>  {"msg_type":"a"} {} [] {}`, "metadata is no JSON object"},
		{"", "<IDS|MSG>  {\"msg_type\":\"\xff\"} {} {} {}", "header is no JSON object"},
		{"", "<IDS|MSG>  {} {} {} {}", "no msg_type"},
	} {
		_, err := newCodec(test.key).decode(split(test.message))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q with key %q: got %v, want %q", test.message, test.key, err, test.want)
		}
	}
}

func TestRoundTrip(t *testing.T) {
	for _, key := range []string{"secret", ""} {
		frames := newCodec(key).encode(nil, "stream", nil, object{"text": "<뱀>"})
		if signed := len(frames[1]) > 0; signed != (key != "") {
			t.Errorf("key %q gave the signature %q", key, frames[1])
		}
		msg, err := newCodec(key).decode(frames)
		if err != nil || msg.Type != "stream" || string(msg.Parent) != "{}" || string(msg.Content) != `{"text":"<뱀>"}` {
			t.Errorf("key %q: got %q, %v", key, msg, err)
		}
	}
}
