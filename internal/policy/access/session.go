package access

import (
	"context"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

const sessionLife = 30 * 24 * time.Hour

// Swap signs a browser in, at one host name, with the key of a link, a ticket or a token.
// If one of the sessions that it holds came the same way, that is returned, with no key.
func (k *Keyring) Swap(ctx context.Context, key, host string, held []*Credential) (_ *Credential, sessionKey string, _ error) {
	from, err := k.Check(key)
	if err != nil {
		return nil, "", err
	}
	terms := Credential{Credential: from.Credential, Parent: from.ID}
	terms.Kind, terms.Target, terms.Expires = Session, host, time.Now().Add(sessionLife)
	switch from.Kind {
	case Ticket:
		terms.Parent = from.Parent
		// Of two browsers that race, one finds it gone.
		if used, err := k.Revoke(ctx, func(c *Credential) bool { return c == from }); err != nil {
			return nil, "", err
		} else if len(used) == 0 {
			return nil, "", errUnknown()
		}
	case Share, Session:
		return nil, "", action.Errorf(action.Denied, "this key does not open the console").Then("use a link to the console, or a token")
	}
	for _, c := range held {
		if c.Parent == terms.Parent && c.Name == terms.Name && (from.Kind == Link || time.Until(c.Expires) > sessionLife/2) {
			return c, "", nil
		}
	}
	return k.Issue(ctx, terms)
}
