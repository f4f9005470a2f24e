package kernel

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"slices"
	"strconv"

	"snakelab/internal/files"
)

// maxConnectionFile is far more than the dozen fields of a real one take.
const maxConnectionFile = 1 << 20

// A channel is one of the kernel's five sockets.
type channel int

const (
	shell channel = iota
	control
	stdin
	iopub
	heartbeat
	channels
)

// connection is the file by which Jupyter tells a kernel where to listen.
type connection struct {
	Transport string `json:"transport"`
	IP        string `json:"ip"`
	Key       string `json:"key"`
	Scheme    string `json:"signature_scheme"`
	CurveKey  string `json:"curve_secretkey"`
	Shell     int    `json:"shell_port"`
	Control   int    `json:"control_port"`
	Stdin     int    `json:"stdin_port"`
	IOPub     int    `json:"iopub_port"`
	Heartbeat int    `json:"hb_port"`
}

// readConnection refuses what would have the kernel listen elsewhere, or less guarded, than its client believes.
func readConnection(path string) (connection, error) {
	c := connection{Transport: "tcp", Scheme: signatureScheme}
	text, err := files.ReadText(path, maxConnectionFile)
	if err == nil {
		err = json.Unmarshal([]byte(text), &c)
	}
	switch ports := c.ports(); {
	case err != nil:
	case c.Transport != "tcp" && c.Transport != "ipc":
		err = fmt.Errorf("transport %q is neither tcp nor ipc", c.Transport)
	case c.IP == "":
		err = errors.New("ip is missing")
	case c.Key != "" && c.Scheme != signatureScheme:
		err = fmt.Errorf("signature scheme %q is not supported, only %s", c.Scheme, signatureScheme)
	case c.CurveKey != "":
		err = errors.New("CURVE encryption is not supported")
	case slices.Min(ports[:]) <= 0:
		err = errors.New("one of the five ports is missing")
	}
	return c, err
}

func (c connection) ports() [channels]int {
	return [...]int{shell: c.Shell, control: c.Control, stdin: c.Stdin, iopub: c.IOPub, heartbeat: c.Heartbeat}
}

// listen opens all the channels, or none.
func (c connection) listen() (listeners [channels]net.Listener, err error) {
	for i, port := range c.ports() {
		if listeners[i], err = c.listenAt(strconv.Itoa(port)); err != nil {
			for _, opened := range listeners[:i] {
				opened.Close()
			}
			break
		}
	}
	return listeners, err
}

func (c connection) listenAt(port string) (net.Listener, error) {
	switch {
	case c.Transport == "ipc":
		path := c.IP + "-" + port
		removeDeadSocket(path)
		return net.Listen("unix", path)
	case c.IP == "*" || c.IP == "0.0.0.0":
		return net.Listen("tcp4", ":"+port) // "tcp" would take IPv6 as well
	}
	return net.Listen("tcp", net.JoinHostPort(c.IP, port))
}

// removeDeadSocket clears the address of a kernel that was killed, since a
// restart uses the same one.
func removeDeadSocket(path string) {
	if info, err := os.Lstat(path); err != nil || info.Mode().Type() != fs.ModeSocket {
		return
	}
	if conn, err := net.Dial("unix", path); err == nil {
		conn.Close()
		return
	}
	os.Remove(path)
}
