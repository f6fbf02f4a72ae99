package mcpserver

import (
	"context"
	"crypto/rand"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cubicle-computer/cubicle/action"
)

const (
	// roundTrips is the first version of the protocol in which a server asks by ending the call, which the client makes again.
	roundTrips = "2026-07-28"
	// parkedTime is how long after its question's end a call's result is kept for the client.
	parkedTime = 10 * time.Minute
	inputName  = "approval"
	// readingTime is the least that a person needs to turn a question down.
	readingTime = time.Second
)

// Elicit lets a server's clients put Cubicle's questions to their person. answer must carry the owner's powers, which
// a client then has for the questions of its own calls. So it is only for clients that the owner runs.
func Elicit(server *mcp.Server, answer action.Handler) {
	e := &elicitor{answer: answer}
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			call, ok := req.(*mcp.CallToolRequest)
			switch {
			case !ok || call.Params == nil || !showsForms(call.ClientCapabilities()):
				return next(ctx, method, req)
			case call.ProtocolVersion() < roundTrips:
				return next(context.WithValue(ctx, askerKey{}, e.direct(ctx, call)), method, req)
			case call.Params.RequestState != "":
				return e.resume(ctx, call)
			}
			x := &exchange{questions: make(chan action.Question, 8), done: make(chan struct{})}
			x.prompt = func(q action.Question) {
				if q.Closed {
					return
				}
				select {
				case x.questions <- q:
				default: // A prompt must not wait, and the console can still ask.
				}
			}
			var own context.Context
			own, x.cancel = context.WithCancel(context.WithValue(context.WithoutCancel(ctx), askerKey{}, &x.asker))
			go func() {
				defer close(x.done)
				defer x.cancel()
				x.result, x.err = next(own, method, req)
			}()
			return e.follow(ctx, x)
		}
	})
}

func showsForms(c *mcp.ClientCapabilities) bool {
	return c != nil && c.Elicitation != nil && (c.Elicitation.Form != nil || c.Elicitation.URL == nil)
}

type elicitor struct {
	answer action.Handler
	// parked holds each *exchange that waits for its client, by request state.
	parked sync.Map
}

type askerKey struct{}

// asker is how one tool call asks.
type asker struct {
	prompt func(action.Question)
	// ended is set once the request has had an answer, after which it may send no progress.
	ended atomic.Bool
}

// exchange is a tool call that may outlast the request that began it.
type exchange struct {
	asker
	questions chan action.Question
	asked     action.Question
	askedAt   time.Time
	cancel    context.CancelFunc
	// result and err may be read once done is closed.
	done   chan struct{}
	result mcp.Result
	err    error
}

// direct asks as the older protocols do: with a request of the server's own, which is taken back if the question closes.
func (e *elicitor) direct(ctx context.Context, call *mcp.CallToolRequest) *asker {
	var open sync.Map
	return &asker{prompt: func(q action.Question) {
		if q.Closed {
			if withdraw, ok := open.LoadAndDelete(q.ID); ok {
				withdraw.(context.CancelFunc)()
			}
			return
		}
		// A batch goes on as a job when its call has returned, and the prompt stays with it.
		shown, withdraw := context.WithDeadline(context.WithoutCancel(ctx), q.Expires)
		open.Store(q.ID, withdraw)
		go func() {
			defer withdraw()
			askedAt := time.Now()
			// If the client fails to ask, the console still can.
			if result, err := call.Session.Elicit(shown, form(q)); err == nil {
				e.pass(ctx, call, q, askedAt, result)
			}
		}()
	}}
}

// follow waits for a call's result, or for its next question.
func (e *elicitor) follow(ctx context.Context, x *exchange) (mcp.Result, error) {
	select {
	case <-ctx.Done():
		x.cancel()
		<-x.done
	case <-x.done:
	case x.asked = <-x.questions:
		state := rand.Text()
		x.askedAt = time.Now()
		x.ended.Store(true)
		e.parked.Store(state, x)
		time.AfterFunc(time.Until(x.asked.Expires)+parkedTime, func() {
			if _, left := e.parked.LoadAndDelete(state); left {
				x.cancel()
			}
		})
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{inputName: form(x.asked)}, RequestState: state}, nil
	}
	return x.result, x.err
}

// resume takes a client's answer. The call went on meanwhile, so nothing in it is done twice.
func (e *elicitor) resume(ctx context.Context, call *mcp.CallToolRequest) (mcp.Result, error) {
	parked, ok := e.parked.LoadAndDelete(call.Params.RequestState)
	if !ok {
		return render(nil, action.Errorf(action.NotFound, "this answer is to a question that is no longer open").Then("see how things stand, then call again")), nil
	}
	x := parked.(*exchange)
	result, _ := call.Params.InputResponses[inputName].(*mcp.ElicitResult)
	e.pass(ctx, call, x.asked, x.askedAt, result)
	return e.follow(ctx, x)
}

// pass gives the daemon a person's answer. Only a ticked box is a yes, since some clients accept an empty form unseen.
func (e *elicitor) pass(ctx context.Context, call *mcp.CallToolRequest, q action.Question, askedAt time.Time, result *mcp.ElicitResult) {
	if result != nil && result.Action != "accept" && time.Since(askedAt) < readingTime {
		return // The client has declined unseen, as Codex does under some policies. The console can still ask.
	}
	request := &action.ApproveRequest{Action: "deny", ID: q.ID}
	if result != nil && result.Action == "accept" && result.Content["approve"] == true {
		request.Action = "grant"
	}
	person := action.Actor{Name: "elicitation:" + actor(call).Name, Operator: true}
	// It fails if the question has closed, and then the call that asked has its answer.
	_, _ = e.answer(context.WithoutCancel(ctx), &action.Call{Verb: action.Approve, Request: request, Actor: person})
}

func form(q action.Question) *mcp.ElicitParams {
	return &mcp.ElicitParams{Mode: "form", Message: q.Prompt(), RequestedSchema: map[string]any{
		"type": "object", "required": []string{"approve"},
		"properties": map[string]any{"approve": map[string]any{"type": "boolean", "title": "Yes, allow it"}},
	}}
}

// asking gives a tool's calls their way to ask, and has refusals name the toolset's own tool for that.
func asking(set Toolset, a *asker, do action.Handler) action.Handler {
	return func(ctx context.Context, call *action.Call) (*action.Reply, error) {
		if a != nil {
			sent := *call
			sent.Prompt, call = a.prompt, &sent
		}
		reply, err := do(ctx, call)
		if err == nil || set.HowToAsk == "" {
			return reply, err
		}
		reworded := *action.AsError(err)
		reworded.Next = strings.Replace(reworded.Next, action.HowToAsk, set.HowToAsk, 1)
		return reply, &reworded
	}
}
