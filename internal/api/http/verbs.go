package httpapi

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"

	"github.com/cubicle-computer/cubicle/action"
)

// answer is a reply as HTTP gives it.
type answer struct {
	*action.Reply
	Text string `json:"text" doc:"The reply as a model or a person reads it"`
}

func answerOf(reply *action.Reply) answer { return answer{reply, reply.Text()} }

// posted serves a request whose body and answer are both JSON.
func (s *Server) posted(serve func(r *request, body []byte) (any, error)) func(http.ResponseWriter, *request) error {
	return func(w http.ResponseWriter, r *request) error {
		body, err := readBody(w, r, s.opts.Limits.RequestBytes)
		if err != nil {
			return err
		}
		result, err := serve(r, body)
		if err != nil {
			return err
		}
		return respond(w, http.StatusOK, result)
	}
}

// verb carries out any verb that does not stream.
func (s *Server) verb(r *request, body []byte) (any, error) {
	call, err := r.decode(r.PathValue("verb"), body)
	if err != nil {
		return nil, err
	}
	if call.Verb.Streams {
		return nil, action.Errorf(action.Invalid, "%s streams", call.Verb.Name).Then("open a WebSocket to /api/v1/streams/%s", call.Verb.Name)
	}
	reply, err := s.call(r.Context(), call)
	if err != nil {
		return nil, err
	}
	return answerOf(reply), nil
}

// decode makes the call that a request asks for.
func (r *request) decode(name string, args []byte) (*action.Call, error) {
	verb, err := action.Lookup(name)
	if err != nil {
		return nil, &action.Error{Code: action.NotFound, Message: action.AsError(err).Message, Next: action.AsError(err).Next}
	}
	call := &action.Call{Verb: verb, Actor: r.by.Actor()}
	given := cmp.Or(r.URL.Query().Get("patience_s"), "0")
	seconds, err := strconv.ParseFloat(given, 64)
	if inRange := seconds >= 0 && seconds <= 86400; err != nil || !inRange {
		return nil, action.Errorf(action.Invalid, "patience_s cannot be %s", action.Quote(action.Shorten(given, 40))).Then("give seconds, from 0 to 86400")
	}
	call.Budget.Patience = action.Seconds(seconds).Or(0)
	call.Request, err = verb.Decode(args)
	return call, err
}

// flag reads a parameter that is true or false.
func (r *request) flag(name string) (bool, error) {
	given := cmp.Or(r.URL.Query().Get(name), "false")
	on, err := strconv.ParseBool(given)
	if err != nil {
		return false, action.Errorf(action.Invalid, "%s cannot be %s", name, action.Quote(action.Shorten(given, 40))).Then("give true or false")
	}
	return on, nil
}

func readBody(w http.ResponseWriter, r *request, limit int) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, int64(limit)))
	if errors.As(err, new(*http.MaxBytesError)) {
		return nil, action.Errorf(action.LimitExceeded, "the request's size is over the limit of %d", limit).
			Then("send less in one call; PUT takes a file of any size")
	} else if err != nil {
		return nil, action.Errorf(action.Invalid, "the request did not arrive whole: %v", err).Then("send it again")
	}
	return body, nil
}

func respond(w http.ResponseWriter, status int, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)+1))
	w.WriteHeader(status)
	_, _ = w.Write(append(body, '\n')) // A client that has left needs no answer.
	return nil
}

// statuses leaves out the codes that mean 409: the request is sound, but things do not stand so that it can be done.
// None is 502 or 504, which proxies and clients take as leave to send a change again.
var statuses = map[action.Code]int{
	action.Invalid: http.StatusBadRequest, action.Denied: http.StatusForbidden, action.NotFound: http.StatusNotFound,
	action.LimitExceeded: http.StatusRequestEntityTooLarge, action.Unsupported: http.StatusUnprocessableEntity,
	action.Halted: http.StatusLocked, action.HumanInControl: http.StatusLocked, action.RateLimited: http.StatusTooManyRequests,
	action.ApprovalRequired: http.StatusLocked, action.Failsafe: http.StatusLocked,
	action.Failed: http.StatusInternalServerError, action.OutcomeUnknown: http.StatusInternalServerError,
	action.NotReady: http.StatusServiceUnavailable, action.Unavailable: http.StatusServiceUnavailable,
}

func statusOf(err error) int {
	if errors.As(err, new(unsigned)) {
		return http.StatusUnauthorized
	}
	return cmp.Or(statuses[action.AsError(err).Code], http.StatusConflict)
}

func fail(w http.ResponseWriter, err error) {
	status := statusOf(err)
	if status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", `Bearer realm="cubicle"`)
	}
	_ = respond(w, status, action.AsError(err)) // Strings always encode.
}

// failPlainly answers a person who has followed a link.
func failPlainly(w http.ResponseWriter, err error) {
	http.Error(w, action.AsError(err).Error(), statusOf(err))
}
