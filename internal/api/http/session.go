package httpapi

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/policy/access"
)

// cookiePrefix starts the name of every cookie of ours. None is passed to, or taken from, a guest.
const cookiePrefix = "cubicle_"

// session tells a page who it is.
type session struct {
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	Role     string    `json:"role" enum:"owner,token,link"`
	Scopes   []string  `json:"scopes,omitempty"`
	Computer string    `json:"computer,omitempty" doc:"A link's"`
	Mode     string    `json:"mode,omitempty" doc:"A link's"`
	Only     []string  `json:"computers,omitempty" doc:"The only ones that a token reaches"`
	Expires  time.Time `json:"expires,omitzero"`
	Release  string    `json:"release"`
	Presence bool      `json:"presence,omitempty" doc:"The presence check is on"`
}

type signInRequest struct {
	Key string `json:"key" arg:"required" doc:"A link's key, or a token"`
}

var scopes = []string{action.ScopeRead, action.ScopeUse, action.ScopeOperator}

func (s *Server) session(w http.ResponseWriter, r *request) error {
	c := r.by
	who := session{
		ID:       c.ID,
		Name:     c.Name,
		Role:     "token",
		Scopes:   scopes[:slices.Index(scopes, c.Scope)+1],
		Only:     c.Computers,
		Expires:  c.Expires,
		Release:  s.opts.Release,
		Presence: s.opts.Presence != nil && s.opts.Presence(),
	}
	if c.Scope == action.ScopeOperator {
		who.Role = "owner"
	} else if len(who.Scopes) == 0 {
		who.Role, who.Computer, who.Mode, who.Only = "link", c.Computer(), c.Scope, nil
	}
	return respond(w, http.StatusOK, who)
}

func (s *Server) signIn(w http.ResponseWriter, r *request) error {
	body, err := readBody(w, r, 4<<10)
	var given signInRequest
	if err == nil {
		err = action.DecodeInto(body, &given)
	}
	if err != nil {
		return err
	}
	c, key, err := s.opts.Keys.Swap(r.Context(), given.Key, hostName(r.Request), s.sessions(r.Request))
	if action.Is(err, action.Denied) {
		return unsigned{err}
	} else if err != nil {
		return err
	}
	if key != "" {
		setSessionCookie(w, r, c.ID, key, int(time.Until(c.Expires).Seconds())+1)
	}
	r.by = c
	return s.session(w, r)
}

func (s *Server) signOut(w http.ResponseWriter, r *request) error {
	if r.by.Kind != access.Session {
		return action.Errorf(action.Invalid, "a %s is no browser's session", r.by.Kind).Then("the operator can revoke it")
	}
	if _, err := s.opts.Keys.Revoke(r.Context(), func(c *access.Credential) bool { return c == r.by }); err != nil {
		return err
	}
	setSessionCookie(w, r, r.by.ID, "", -1)
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func setSessionCookie(w http.ResponseWriter, r *request, id, key string, seconds int) {
	http.SetCookie(w, &http.Cookie{Name: cookiePrefix + id, Value: key, Path: "/api/v1", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteStrictMode,
		Secure: r.TLS != nil || strings.HasPrefix(r.Header.Get("Origin"), "https:")})
}

// sessions returns the live sessions that a browser holds. One counts only at the host name that it was
// made for, so a cookie that another program on the owner's loopback has seen opens no public address.
func (s *Server) sessions(r *http.Request) (held []*access.Credential) {
	for _, cookie := range r.Cookies() {
		if c, err := s.opts.Keys.Check(cookie.Value); err == nil && c.Kind == access.Session && cookie.Name == cookiePrefix+c.ID && c.Target == hostName(r) {
			held = append(held, c)
		}
	}
	return held
}

// chosenSession returns the session that ?as names; or else the owner's, or the widest token's.
func (s *Server) chosenSession(r *http.Request) (best *access.Credential, _ error) {
	as := r.URL.Query().Get("as")
	for _, c := range s.sessions(r) {
		width := slices.Index(scopes, c.Scope)
		if c.ID == as || as == "" && width >= 0 && (best == nil || width >= slices.Index(scopes, best.Scope)) {
			best = c
		}
	}
	if best == nil {
		return nil, action.Errorf(action.Denied, "the request has no credential, or one that has ended").
			Then("open the link from `cubicle console`, or send `Authorization: Bearer KEY` with a key from `cubicle token create`")
	}
	return best, nil
}
