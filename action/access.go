package action

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// Token manages the credentials of programs and teammates.
var Token = Define[TokenRequest, Credentials](Verb{Name: "token", Operator: true,
	Summary: "Create, list or revoke tokens for HTTP. A token's key is shown once. Revoking a token ends its open calls, and the links and tokens that it made."})

// TokenRequest holds the arguments of [Token].
type TokenRequest struct {
	Action    string   `json:"action" arg:"required" enum:"create,list,revoke"`
	Name      string   `json:"name,omitempty"`
	Scope     string   `json:"scope,omitempty" enum:"read,use,operator" doc:"Default: use"`
	Computers []string `json:"computers,omitempty" doc:"The only ones that it reaches. Default: all"`
	TTL       Seconds  `json:"ttl_s,omitempty" doc:"Default: until it is revoked"`
}

// Validate implements [Request]. It puts the names in lower case.
func (r *TokenRequest) Validate() error {
	switch {
	case r.Action != "list" && strings.TrimSpace(r.Name) == "":
		return Errorf(Invalid, "%s needs the token's name", r.Action).Then("give name")
	case r.Action != "create" && (r.Scope != "" || r.Computers != nil || r.TTL != 0):
		return Errorf(Invalid, "scope, computers and ttl_s do not go with %s", r.Action).Then("leave them out")
	case r.Scope == ScopeOperator && len(r.Computers) > 0:
		return Errorf(Invalid, "an operator can lift any limit, so such a token cannot be limited to some computers").Then("use the scope use")
	case r.Computers != nil && len(r.Computers) == 0, slices.ContainsFunc(r.Computers, func(name string) bool { return strings.TrimSpace(name) == "" }):
		return Errorf(Invalid, "a computer's name is empty").Then("name each computer, or leave computers out to allow all")
	}
	for i := range r.Computers {
		if err := foldName("computer", &r.Computers[i]); err != nil {
			return err
		}
	}
	return cmp.Or(foldName("token", &r.Name), r.TTL.check("ttl_s"))
}

// Links oversees the ways into the console.
var Links = Define[LinksRequest, Credentials](Verb{Name: "links", Operator: true,
	Summary: "owner: make a link that signs one browser in as the owner, once. " +
		"list: show the live links and signed-in browsers. revoke: end one of them, or all."})

// LinksRequest holds the arguments of [Links].
type LinksRequest struct {
	Action string `json:"action" arg:"required" enum:"owner,list,revoke"`
	Only   string `json:"computer,omitempty" doc:"The computer to open, or whose links are meant"`
	ID     string `json:"id,omitempty" doc:"For revoke"`
	All    bool   `json:"all,omitempty" doc:"For revoke, in place of id"`
}

// Validate implements [Request].
func (r *LinksRequest) Validate() error {
	r.ID = strings.ToLower(strings.TrimSpace(r.ID))
	switch given := count(r.ID != "", r.All); {
	case r.Action == "revoke" && given != 1:
		return Errorf(Invalid, "revoke takes exactly one of id and all").Then("action=list shows the ids")
	case r.Action != "revoke" && given != 0:
		return Errorf(Invalid, "id and all do not go with %s", r.Action).Then("leave them out")
	}
	return foldName("computer", &r.Only)
}

// Credential describes a token, a link or a signed-in browser, without its key.
type Credential struct {
	ID string `json:"id"`
	// Kind is token, link, share, ticket (an owner's link that is not used yet) or session.
	Kind string `json:"kind"`
	// Name is what the journal calls its holder.
	Name string `json:"name"`
	// Scope is a token's scope or a link's mode.
	Scope     string   `json:"scope"`
	Computers []string `json:"computers,omitempty"`
	// Target is the path or the port that is shared, or the host at which a browser signed in.
	Target string `json:"target,omitempty"`
	// By names who made it.
	By      string    `json:"by,omitempty"`
	Created time.Time `json:"created"`
	Expires time.Time `json:"expires,omitzero"`
}

// Text is one line.
func (c Credential) Text() string {
	text := c.ID + " " + c.Name + ": " + c.Scope
	if c.Target != "" {
		text += " " + Quote(c.Target)
	}
	text += ifSet(", on %s", strings.Join(c.Computers, ", "))
	if !c.Expires.IsZero() {
		text += ", until " + c.Expires.Local().Format("2006-01-02 15:04 MST")
	}
	return text
}

// Credentials holds those that a call made, listed or revoked.
type Credentials struct {
	Summary     string       `json:"summary,omitempty"`
	Credentials []Credential `json:"credentials"`
	// Key is a new token's secret.
	Key  string `json:"key,omitempty"`
	Link *Link  `json:"link,omitempty"`
}

// Text implements [Result].
func (r *Credentials) Text() string {
	var out lines
	out.add(r.Key)
	out.add(textOf(r.Link))
	out.add(r.Summary)
	out.add(each(r.Credentials, Credential.Text)...)
	return out.String()
}
