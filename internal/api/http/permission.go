package httpapi

import (
	"net/http"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/policy/access"
)

// permission says who gets into a route. What a verb may then do is the gate's to say. The zero value admits no one.
type permission int

const (
	// anyone is for what holds no data.
	anyone permission = iota + 1
	// anyoneHere needs no credential, but refuses pages of other origins.
	anyoneHere
	// signedIn takes a token, a link to the console, or a browser's session.
	signedIn
	// tokenHolder takes only a token.
	tokenHolder
	// overseer takes a token or a session that reaches every computer.
	overseer
	// shareHolder takes the key of a shared result, in the path.
	shareHolder
)

// unsigned is the error of a request without a live credential.
type unsigned struct{ error }

func (u unsigned) Unwrap() error { return u.error }

// admit finds a request's credential, and holds it to a permission.
func (s *Server) admit(w http.ResponseWriter, r *request, may permission) (err error) {
	foreign, key := r.site.foreign(r.Request), bearer(r.Request)
	refusal := action.Errorf(action.Denied, "a page of another origin may not make this request").
		Then("open Cubicle at its own address; the operator can name that with `cubicle serve --public-url`")
	switch {
	case may == anyone, may == anyoneHere && !foreign:
		return nil
	case may == shareHolder:
		key = r.PathValue("key")
	case foreign && (may != signedIn || key == ""):
		return refusal
	case foreign:
		// The key is no ambient credential: the page has it, or it has nothing.
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Set("Access-Control-Expose-Headers", "Content-Disposition")
	}
	if key != "" {
		r.by, err = s.opts.Keys.Check(key)
	} else {
		r.by, err = s.chosenSession(r.Request)
	}
	if err != nil {
		return unsigned{err}
	}
	switch kind := r.by.Kind; {
	case may == shareHolder:
		if kind == access.Share && r.by.Scope != action.SharePort {
			return nil
		}
	case foreign && kind != access.Link:
		return refusal
	case kind == access.Share, kind == access.Ticket, kind == access.Session && key != "":
	case may == signedIn, may == tokenHolder && kind == access.Token, may == overseer && len(r.by.Computers) == 0:
		return nil
	}
	return action.Errorf(action.Denied, "this %s does not open this address", r.by.Kind).
		Then("use a token from `cubicle token create`; metrics need one for every computer")
}

// bearer returns the key that a request names. A browser's WebSocket can do that only as a subprotocol.
func bearer(r *http.Request) string {
	if scheme, key, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return key
	}
	for protocol := range strings.SplitSeq(strings.Join(r.Header.Values("Sec-WebSocket-Protocol"), ","), ",") {
		if key, ok := strings.CutPrefix(strings.TrimSpace(protocol), "key."); ok {
			return key
		}
	}
	return ""
}
