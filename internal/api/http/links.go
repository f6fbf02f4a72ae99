package httpapi

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/policy/access"
)

// ticketLife leaves time to carry the owner's link to another machine.
const ticketLife = 15 * time.Minute

// issue makes a credential that ends with the caller's own, and starts the listener for it.
func (s *Server) issue(ctx context.Context, actor action.Actor, terms access.Credential) (_ *site, _ *access.Credential, key string, err error) {
	if terms.Parent, err = s.opts.Keys.Sponsor(actor); err != nil {
		return nil, nil, "", err
	}
	at, err := s.ensure(ctx)
	if err != nil {
		return nil, nil, "", err
	}
	terms.By = action.Shorten(actor.Name, 80)
	c, key, err := s.opts.Keys.Issue(ctx, terms)
	return at, c, key, err
}

func linkTerms(kind, mode string, r *action.ConsoleRequest) access.Credential {
	return access.Credential{Credential: action.Credential{Kind: kind, Scope: mode, Computers: []string{action.ComputerOf(r)},
		Expires: time.Now().Add(r.TTL.Or(action.DefaultLinkLife))}}
}

func linkTo(c *access.Credential, url string) *action.Link {
	return &action.Link{ID: c.ID, URL: url, Mode: c.Scope, Expires: c.Expires, LocalOnly: isLocal(url)}
}

// exists refuses a link to a computer that there is not. The default one is made when it is first used.
func (s *Server) exists(ctx context.Context, name string) error {
	if name == action.DefaultComputer {
		return nil
	}
	all := s.opts.Computers(ctx, action.Actor{})
	if !slices.ContainsFunc(all, func(c action.Computer) bool { return c.Name == name }) {
		return action.Errorf(action.NotFound, "there is no computer %q", name).Then("launch it first")
	}
	return nil
}

// link makes a link to the console. The gate has seen to it that the caller may do all that the link will.
func (s *Server) link(ctx context.Context, call *action.Call, r *action.ConsoleRequest) (*action.Reply, error) {
	if err := s.exists(ctx, action.ComputerOf(r)); err != nil {
		return nil, err
	}
	at, c, key, err := s.issue(ctx, call.Actor, linkTerms(access.Link, cmp.Or(r.Mode, action.LinkControl), r))
	if err != nil {
		return nil, err
	}
	return &action.Reply{Result: &action.ConsoleResult{Link: linkTo(c, at.url+"/c/"+c.Computer()+"#k="+key)}}, nil
}

func (s *Server) revoke(ctx context.Context, _ *action.Call, r *action.ConsoleRequest) (*action.ConsoleResult, error) {
	computer, id := action.ComputerOf(r), strings.ToLower(strings.TrimSpace(r.Link))
	ended, err := s.opts.Keys.Revoke(ctx, func(c *access.Credential) bool {
		return c.IsLink() && c.Computer() == computer && (id == "" || c.ID == id)
	})
	if err == nil && id != "" && len(ended) == 0 {
		err = action.Errorf(action.NotFound, "%s has no live link %s", computer, action.Quote(action.Shorten(id, 40))).
			Then("give the link's id, and its computer")
	}
	return &action.ConsoleResult{Summary: fmt.Sprintf("Revoked %s to %s.", action.Plural(len(ended), "link"), computer)}, err
}

// links carries out the operator's verb of that name.
func (s *Server) links(ctx context.Context, call *action.Call, r *action.LinksRequest) (*action.Credentials, error) {
	match := func(c *access.Credential) bool {
		return c.Kind != access.Token && (r.Only == "" || c.Computer() == r.Only) && (r.ID == "" || c.ID == r.ID)
	}
	switch r.Action {
	case "list":
		return s.list(match, "There are no live links."), nil
	case "revoke":
		ended, err := s.opts.Keys.Revoke(ctx, match)
		if err == nil && r.ID != "" && len(ended) == 0 {
			err = action.Errorf(action.NotFound, "there is no live link %s", action.Quote(action.Shorten(r.ID, 40))).Then("`cubicle links` shows the ids")
		}
		return listed(fmt.Sprintf("Revoked %d.", len(ended)), ended...), err
	}
	page := "/"
	if r.Only != "" {
		if err := s.exists(ctx, r.Only); err != nil {
			return nil, err
		}
		page = "/c/" + r.Only
	}
	ticket := action.Credential{Kind: access.Ticket, Name: "owner", Scope: action.ScopeOperator, Expires: time.Now().Add(ticketLife)}
	at, c, key, err := s.issue(ctx, call.Actor, access.Credential{Credential: ticket})
	if err != nil {
		return nil, err
	}
	link := linkTo(c, at.url+page+"#k="+key)
	link.Mode = "owner"
	return &action.Credentials{Link: link, Credentials: []action.Credential{},
		Summary: "It works once, and gives that browser all of the operator's powers."}, nil
}

// tokens carries out the token verb.
func (s *Server) tokens(ctx context.Context, call *action.Call, r *action.TokenRequest) (*action.Credentials, error) {
	name := "token:" + r.Name
	switch r.Action {
	case "list":
		return s.list(func(c *access.Credential) bool { return c.Kind == access.Token }, "There are no tokens."), nil
	case "revoke":
		ended, err := s.opts.Keys.Revoke(ctx, func(c *access.Credential) bool { return c.Kind == access.Token && c.Name == name })
		if err == nil && len(ended) == 0 {
			err = action.Errorf(action.NotFound, "there is no token %q", r.Name).Then("`cubicle token list` shows them")
		}
		return listed("Revoked, with all that it made:", ended...), err
	}
	terms := action.Credential{Kind: access.Token, Name: name, Scope: cmp.Or(r.Scope, action.ScopeUse), Computers: r.Computers}
	if r.TTL != 0 {
		terms.Expires = time.Now().Add(r.TTL.Or(0))
	}
	at, c, key, err := s.issue(ctx, call.Actor, access.Credential{Credential: terms})
	if err != nil {
		return nil, err
	}
	result := listed("This key is not shown again. Send it to "+at.url+" as `Authorization: Bearer KEY`.", c)
	result.Key = key
	return result, nil
}

func (s *Server) list(match func(*access.Credential) bool, ifNone string) *action.Credentials {
	if found := s.opts.Keys.List(match); len(found) > 0 {
		return listed("", found...)
	}
	return listed(ifNone)
}

func listed(summary string, all ...*access.Credential) *action.Credentials {
	result := &action.Credentials{Summary: summary, Credentials: []action.Credential{}}
	for _, c := range all {
		result.Credentials = append(result.Credentials, c.Credential)
	}
	return result
}
