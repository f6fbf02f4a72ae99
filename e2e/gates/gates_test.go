//go:build linux

// Package gates_test holds the gates to their word, through real MCP clients, HTTP, the console and the command line.
package gates_test

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

type args = testbed.Args

// rig is a desktop that needs approval, with an editor in front, and an agent that has none.
type rig struct {
	*testing.T
	bed   *testbed.Bed
	agent *testbed.Client
}

func TestTheGates(t *testing.T) {
	t.Parallel()
	bed := testbed.New(t, "CUBICLE_APPROVAL=on")
	bed.Start()
	bed.Must("do", "write_file", "path=note.txt", "content=safe")
	bed.Must("do", "open", "target=note.txt")
	bed.Must("do", "wait", "until=window", "value=note.txt", "timeout_s=120")
	agent := bed.MCP()
	run := func(name string, test func(rig)) {
		t.Run(name, func(t *testing.T) {
			r := rig{t, bed.With(t), agent.With(t)}
			defer r.bed.Run("resume-all")
			defer r.bed.Run("approve", "revoke")
			test(r)
		})
	}
	run("every change of every toolset is refused", everyChange)
	run("elicitation", elicitation)
	run("the command", command)
	run("the console", func(r rig) { r.bed.Browse("e2e/gates/console.ts") })
	run("steps count singly", stepsCount)
	run("a running daemon honours a client's variables", variables)
	run("no token or link approves", credentials)
}

func (r rig) has(text string, parts ...string) {
	r.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			r.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func (r rig) eventually(what string, holds func() bool) {
	r.Helper()
	for deadline := time.Now().Add(90 * time.Second); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatalf("%s did not come about", what)
		}
	}
}

func (r rig) status() action.SafetyStatus {
	var reply struct{ Result action.Approvals }
	r.bed.JSON(&reply, "approve", "status", "default")
	return reply.Result.Computers[0]
}

// writes checks by the file itself that a client's change is made, or with a refusal that it is not.
func (r rig) writes(c *testbed.Client, refusal string) {
	r.Helper()
	answer := c.Call("write_file", args{"path": "proof", "content": "written"})
	written := r.bed.Sh("cat proof; rm -f proof") == "written"
	if written != (refusal == "") || answer.IsError == written || !strings.Contains(answer.Text, refusal) {
		r.Errorf("written is %v, with the refusal %q expected: %s", written, refusal, answer.Text)
	}
}

// holder is a program with a token or a link's key.
type holder struct {
	rig
	base, key string
}

func (r rig) token(name string, flags ...string) holder {
	key := strings.TrimSpace(r.bed.Must(append([]string{"token", "create", name}, flags...)...))
	var reply struct{ Result action.Serving }
	r.bed.JSON(&reply, "serve", "--status")
	return holder{r, reply.Result.URL, key}
}

func (h holder) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+h.key)
	return http.DefaultTransport.RoundTrip(request)
}

func (h holder) send(method, path string, body any) (status int, text string) {
	h.Helper()
	written, _ := json.Marshal(body)
	request, _ := http.NewRequestWithContext(h.Context(), method, h.base+path, strings.NewReader(string(written)))
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Transport: h}).Do(request)
	if err != nil {
		h.Fatal(err)
	}
	defer response.Body.Close()
	read, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(read)
}

func (h holder) verb(want int, name string, with args) {
	h.Helper()
	if status, text := h.send("POST", "/api/v1/verbs/"+name, with); status != want {
		h.Errorf("%s %v gave %d, not %d: %s", name, with, status, want, text)
	}
}
