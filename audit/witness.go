package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

// debugPort is where the computer's Chromium listens for the witness. Cubicle itself uses a pipe.
const debugPort = "9222"

// witness is the audit's own connection to a tab, in which web/witness.ts runs.
type witness struct {
	t    testbed.TB
	conn *websocket.Conn

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan cdpMessage
	inputs  []received
}

type cdpMessage struct {
	ID     int
	Method string
	Params struct{ Payload string }
	Result json.RawMessage
	Error  *struct{ Message string }
}

// received is an input event. Its path runs from the element that got it towards the root.
type received struct {
	Type string
	At   int64
	Path []pathNode
}

type pathNode struct {
	Tag     string
	Labels  []string
	Control bool
}

// pageReading is what a page says of itself. Times are in Unix milliseconds.
type pageReading struct {
	URL    string
	Loaded float64
	Hidden bool
	// Texts are those in sight, and Reachable holds the labels of each control in sight.
	Texts     []string
	Reachable [][]string
	Fields    []pageField
	// Editor is an editor's or a terminal's whole text, from its own API.
	Editor    string
	Changes   []int64
	Animating bool
	// ListOpen says that the browser shows a select's list, which takes the next press wherever that is.
	ListOpen bool
}

type pageField struct {
	ID        int
	Labels    []string
	Text      string
	Multiline bool
}

var loopbackAddress = regexp.MustCompile(`127\.0\.0\.1:\d+`)

// forwardPort leads a port of the host's loopback to one in the computer, and returns its address.
func (c *computer) forwardPort(port string) string {
	said, sink, err := os.Pipe()
	if err != nil {
		c.Fatalf("making a pipe: %v", err)
	}
	cmd := c.bed.Command("port", c.name, port)
	cmd.Stdout, cmd.Stderr = sink, sink
	if err := errors.Join(cmd.Start(), sink.Close()); err != nil {
		c.Fatalf("forwarding port %s: %v", port, err)
	}
	c.Cleanup(func() { _, _, _ = cmd.Process.Kill(), cmd.Wait(), said.Close() })

	line, _ := bufio.NewReader(said).ReadString('\n') // What is missing shows below.
	address := loopbackAddress.FindString(line)
	if address == "" {
		c.Fatalf("forwarding port %s: %s", port, line)
	}
	return address
}

// attachWitness connects to the browser's only tab.
func attachWitness(c *computer) *witness {
	type tab struct{ Type, WebSocketDebuggerURL string }
	var tabs []tab
	answer, err := http.Get("http://" + c.forwardPort(debugPort) + "/json/list")
	if err == nil {
		defer answer.Body.Close()
		err = json.NewDecoder(answer.Body).Decode(&tabs)
	}
	first := slices.IndexFunc(tabs, func(t tab) bool { return t.Type == "page" })
	if first < 0 {
		c.Fatalf("Chromium lists no tab: %v", err)
	}

	conn, _, err := websocket.Dial(context.Background(), tabs[first].WebSocketDebuggerURL, nil) //nolint:bodyclose // The connection owns it.
	if err != nil {
		c.Fatalf("connecting to the tab: %v", err)
	}
	conn.SetReadLimit(-1)
	c.Cleanup(func() { _ = conn.CloseNow() })
	w := &witness{t: c.TB, conn: conn, waiting: map[int]chan cdpMessage{}}
	go w.listen()

	err = errors.Join(
		w.send("Page.enable", args{}, nil),
		w.send("Runtime.enable", args{}, nil),
		w.send("Runtime.addBinding", args{"name": "auditReport"}, nil),
		w.send("Page.addScriptToEvaluateOnNewDocument", args{"source": c.witnessScript}, nil))
	if err != nil {
		c.Fatalf("installing the witness: %v", err)
	}
	return w
}

func (w *witness) listen() {
	for {
		var message cdpMessage
		if wsjson.Read(context.Background(), w.conn, &message) != nil {
			return
		}
		var input received
		w.mu.Lock()
		if message.Method == "Runtime.bindingCalled" && json.Unmarshal([]byte(message.Params.Payload), &input) == nil {
			w.inputs = append(w.inputs, input)
		}
		if answer, ok := w.waiting[message.ID]; ok {
			answer <- message
			delete(w.waiting, message.ID)
		}
		w.mu.Unlock()
	}
}

func (w *witness) send(method string, params args, into any) error {
	answer := make(chan cdpMessage, 1)
	w.mu.Lock()
	w.lastID++
	id := w.lastID
	w.waiting[id] = answer
	w.mu.Unlock()

	if err := wsjson.Write(context.Background(), w.conn, args{"id": id, "method": method, "params": params}); err != nil {
		return err
	}
	select {
	case message := <-answer:
		if message.Error != nil {
			return fmt.Errorf("%s: %s", method, message.Error.Message)
		}
		if into == nil {
			return nil
		}
		return json.Unmarshal(message.Result, into)
	case <-time.After(30 * time.Second):
		return fmt.Errorf("%s: the page does not answer", method)
	}
}

// eval decodes the value of an expression.
func (w *witness) eval(expression string, into any) error {
	var answer struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails json.RawMessage
	}
	if err := w.send("Runtime.evaluate", args{"expression": expression, "returnByValue": true, "awaitPromise": true}, &answer); err != nil {
		return err
	}
	if answer.ExceptionDetails != nil {
		return fmt.Errorf("%s threw %s", expression, answer.ExceptionDetails)
	}
	return json.Unmarshal(answer.Result.Value, into)
}

// read returns nil while the page cannot be read, as under a dialog or between two documents.
func (w *witness) read() *pageReading {
	var page pageReading
	if w.eval("auditRead()", &page) != nil {
		return nil
	}
	return &page
}

// takeInputs returns the events since it was last called.
func (w *witness) takeInputs() []received {
	w.mu.Lock()
	defer w.mu.Unlock()
	inputs := w.inputs
	w.inputs = nil
	return inputs
}
