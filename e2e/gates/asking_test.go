//go:build linux

package gates_test

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/creack/pty"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

const unapproved = "need a person's approval"

var (
	ask = args{"action": "request_approval", "minutes": 600, "reason": "to file the report"}
	yes = &mcp.ElicitResult{Action: "accept", Content: args{"approve": true}}
)

// eliciting connects a client whose person answers each prompt.
func (r rig) eliciting(transport mcp.Transport, version string, person func(prompt string) *mcp.ElicitResult) *testbed.Client {
	client := mcp.NewClient(&mcp.Implementation{Name: "asker", Version: "1"}, &mcp.ClientOptions{
		ElicitationHandler: func(_ context.Context, request *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			return person(request.Params.Message), nil
		}})
	session, err := client.Connect(r.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: version})
	if err != nil {
		r.Fatal(err)
	}
	r.Cleanup(func() { session.Close() })
	return (&testbed.Client{Session: session}).With(r)
}

func elicitation(r rig) {
	// The first has the server ask, and the second ends the call with a question.
	for _, version := range []string{"2025-06-18", "2026-07-28"} {
		var answer *mcp.ElicitResult
		client := r.eliciting(&mcp.CommandTransport{Command: r.bed.Command("mcp")}, version, func(prompt string) *mcp.ElicitResult {
			r.has(prompt, "the computer default", "mcp:asker", "for 60 minutes?", `own words: "to file the report"`)
			if answer.Action == "decline" {
				time.Sleep(1100 * time.Millisecond) // A person reads it first.
			}
			return answer
		})
		r.has(client.Session.InitializeResult().ProtocolVersion, version)
		r.writes(client, "action=request_approval")
		for _, answer = range []*mcp.ElicitResult{{Action: "decline"}, {Action: "accept", Content: args{"approve": false}}} {
			r.has(client.Call("computer", ask).Text, "a person said no")
			r.writes(client, unapproved)
		}
		answer = yes
		r.has(client.Must("computer", ask).Text, "A person said yes", "at most 60 minutes")
		r.writes(client, "")
		r.has(r.status().ApprovedBy, "elicitation")
		r.bed.Must("approve", "revoke")
		r.writes(client, unapproved)

		// A client that declines by itself leaves the question to the owner.
		declined := make(chan struct{}, 1)
		r.agent = r.eliciting(&mcp.CommandTransport{Command: r.bed.Command("mcp")}, version, func(string) *mcp.ElicitResult {
			declined <- struct{}{}
			return &mcp.ElicitResult{Action: "decline"}
		})
		asked := r.asking()
		<-declined
		r.writes(client, unapproved)
		r.bed.Must("approve")
		r.has(<-asked, "A person said yes")
		r.bed.Must("approve", "revoke")
	}
}

// asking has the agent ask, and returns once the question is open.
func (r rig) asking() (answer <-chan string) {
	answered := make(chan string, 1)
	go func() {
		for {
			a, err := r.agent.Try(r.Context(), "computer", ask)
			if err != nil || !strings.Contains(a.Text, "nobody has answered yet") {
				answered <- fmt.Sprint(a.Text, err)
				return
			}
		}
	}()
	r.eventually("the question", func() bool { return len(r.status().Questions) == 1 })
	return answered
}

// atTerminal runs `cubicle approve` on a terminal, and types what reply makes of its code.
func (r rig) atTerminal(reply func(code string) string) (exitCode int) {
	cmd := r.bed.Command("approve", "--minutes", "2")
	terminal, err := pty.Start(cmd)
	if err != nil {
		r.Fatal(err)
	}
	defer terminal.Close()
	shown := ""
	for lines := bufio.NewScanner(terminal); lines.Scan(); shown += lines.Text() + "\n" {
		if code := regexp.MustCompile(`Type (\w+) and Enter`).FindStringSubmatch(lines.Text()); code != nil {
			fmt.Fprintln(terminal, reply(code[1]))
		}
	}
	r.has(shown, "use the mouse and keyboard", "to file the report")
	cmd.Wait()
	return cmd.ProcessState.ExitCode()
}

func command(r rig) {
	answer := r.asking()
	if r.atTerminal(func(string) string { return "y" }) == 0 {
		r.Error("a y that could have been typed ahead has passed")
	}
	r.has(<-answer, "a person said no")
	r.writes(r.agent, unapproved)

	answer = r.asking()
	r.atTerminal(strings.ToUpper)
	r.has(<-answer, "A person said yes")
	r.writes(r.agent, "")
	if left := r.status().SecondsLeft; left <= 0 || left > 120 {
		r.Errorf("the person gave 2 minutes, and %v s are left", left)
	}

	answer = r.asking()
	r.has(r.bed.Must("approve"), "Yes to")
	<-answer
	answer = r.asking()
	r.has(r.agent.Call("key", args{"keys": "x"}).Text, "input is held", "nothing was done")
	r.bed.Must("approve", "deny")
	r.has(<-answer, "a person said no")
	r.agent.Must("key", args{"keys": "End"})
}

func credentials(r rig) {
	r.bed.Must("approve", "--minutes", "30")
	token := r.token("agent")
	linked := func() holder {
		key := regexp.MustCompile(`#k=(\w+)`).FindStringSubmatch(r.agent.Must("console", args{"action": "link", "mode": "work"}).Text)[1]
		return holder{r, token.base, key}
	}
	link, touch := linked(), args{"command": "touch leak"}
	link.verb(200, "exec", args{"command": "true"})
	answer := r.asking()
	for _, h := range []holder{token, link} {
		for verb, with := range map[string]args{"approve": {"action": "grant"}, "resume_all": {}, "links": {"action": "owner"},
			"token": {"action": "create", "name": "wide", "scope": "operator"}} {
			h.verb(403, verb, with)
		}
	}
	// Under the owner's token too, a tool call is an agent's.
	over := func(h holder) *testbed.Client {
		transport := &mcp.StreamableClientTransport{Endpoint: h.base + "/mcp", HTTPClient: &http.Client{Transport: h}}
		return r.eliciting(transport, "", func(string) *mcp.ElicitResult { return yes })
	}
	owners := over(r.token("owner", "--scope", "operator"))
	for _, c := range []*testbed.Client{r.agent, owners} {
		if a := c.Call("run_steps", args{"steps": []args{{"do": "approve", "action": "grant"}}}); !a.IsError || len(r.status().Questions) != 1 {
			r.Errorf("a step has answered: %s", a.Text)
		}
	}
	r.bed.Must("approve", "revoke")
	r.has(<-answer, "withdrawn")
	r.eventually("the link's end", func() bool { status, _ := link.send("GET", "/api/v1/session", nil); return status == 401 })
	linked().verb(403, "exec", touch)

	// A token's holder can make up a person's yes, so its client is never asked.
	waiting, answered := over(token), make(chan testbed.Answer, 1)
	go func() { a, _ := waiting.Try(r.Context(), "computer", ask); answered <- a }()
	r.eventually("the question", func() bool { return len(r.status().Questions) == 1 })
	token.verb(423, "exec", touch)
	r.bed.Must("approve", "deny")
	if a := <-answered; !a.IsError || r.status().Approval != action.ApprovalNeeded {
		r.Errorf("a token has approved: %s", a.Text)
	}

	owners.Must("computer", ask)
	link = linked()
	r.bed.Must("do", "daemon", "action=exit")
	r.writes(r.agent, unapproved)
	link.verb(401, "exec", touch)
	r.bed.Sh("test ! -e leak")
}
