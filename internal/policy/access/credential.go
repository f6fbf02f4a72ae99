package access

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// The kinds of credential.
const (
	Token = "token"
	// Link opens one computer's console, in one mode.
	Link = "link"
	// Share opens a file, a folder, a trace or a port.
	Share = "share"
	// Ticket is swapped, once, for the owner's session.
	Ticket = "ticket"
	// Session is what a browser holds as a cookie.
	Session = "session"
)

const (
	keyPrefix = "cub_"
	// maxAlike bounds the live credentials of one kind that have one parent and are for one computer.
	maxAlike = 500
)

// Credential is one key's terms. It does not change once it is issued.
type Credential struct {
	action.Credential
	// Parent is the id of the credential that this one ends with, if any.
	Parent string `json:"parent,omitempty"`
	// HostPort is the port of this host at which a shared port is served.
	HostPort int `json:"host_port,omitempty"`
	// Strict holds the gates of the caller who made the address of a browser, which its scripts meet too.
	Strict action.Strictness `json:"strict,omitzero"`
	// Fleeting marks one that was issued [Within] something that the next daemon will not have.
	Fleeting bool `json:"fleeting,omitempty"`

	// seal is the HMAC of terms under the key, which is not stored.
	seal, terms []byte
	life        context.Context
	end         context.CancelCauseFunc
}

// Life ends when the credential is revoked or expires.
func (c *Credential) Life() context.Context { return c.life }

func (c *Credential) live() bool {
	// Timers stand still while the host sleeps.
	if !c.Expires.IsZero() && !time.Now().Before(c.Expires) {
		c.end(errExpired())
	}
	return c.life.Err() == nil
}

// IsLink reports whether it opens one computer's console, or something that it shares.
func (c *Credential) IsLink() bool { return c.Kind == Link || c.Kind == Share }

// Computer returns the computer that a link is for.
func (c *Credential) Computer() string { return strings.Join(c.Computers, ",") }

// Actor says who holds the credential, and what they may do.
func (c *Credential) Actor() action.Actor {
	actor := action.Actor{Name: c.Name, Operator: c.Scope == action.ScopeOperator, Strict: c.Strict,
		Grant: &action.Grant{ID: c.ID, Scope: c.Scope, Computers: c.Computers}}
	if c.Scope == action.ShareFolder {
		actor.Grant.Folder = c.Target
	}
	// A page in a sandbox can hold no cookie, so there the link itself stands for the session.
	// A token or the address of a browser is a program's, and meets the gates that an agent does.
	if c.Kind != Token && c.Scope != action.ShareCDP {
		actor.Person = c.ID
	}
	return actor
}

func sign(key string, terms []byte) []byte {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write(terms)
	return mac.Sum(nil)
}

// Check returns the live credential that a key is for.
func (k *Keyring) Check(key string) (*Credential, error) {
	key = strings.TrimSpace(key)
	id, _, _ := strings.Cut(strings.TrimPrefix(key, keyPrefix), "_")
	if c := k.Get(id); c != nil && hmac.Equal(c.seal, sign(key, c.terms)) {
		return c, nil
	}
	return nil, errUnknown()
}

type withinKey struct{}

// Within returns a context under which credentials are issued to end with life, and at the latest with this daemon.
func Within(ctx, life context.Context) context.Context {
	return context.WithValue(ctx, withinKey{}, life)
}

// Issue makes a credential on some terms, and returns it with its key. It expires no later than its parent.
func (k *Keyring) Issue(ctx context.Context, c Credential) (_ *Credential, key string, err error) {
	k.writing.Lock()
	defer k.writing.Unlock()
	if c.Parent != "" {
		parent := k.Get(c.Parent)
		if parent == nil {
			return nil, "", errUnknown()
		}
		if !parent.Expires.IsZero() && (c.Expires.IsZero() || c.Expires.After(parent.Expires)) {
			c.Expires = parent.Expires
		}
	}
	if err := k.roomFor(&c); err != nil {
		return nil, "", err
	}
	c.ID, c.Created, c.Expires = strings.ToLower(rand.Text()[:10]), time.Now().UTC(), c.Expires.UTC()
	c.Name = cmp.Or(c.Name, c.Kind+":"+c.ID)
	life, fleeting := ctx.Value(withinKey{}).(context.Context)
	c.Fleeting = fleeting
	key = keyPrefix + c.ID + "_" + strings.ToLower(rand.Text())
	if c.terms, err = json.Marshal(c); err != nil {
		return nil, "", err
	}
	c.seal = sign(key, c.terms)
	if err = k.sweep(ctx); err == nil {
		_, err = k.db.ExecContext(ctx, "INSERT INTO credentials VALUES (?, ?, ?)", c.ID, c.seal, string(c.terms))
	}
	if err != nil {
		return nil, "", action.Errorf(action.Unavailable, "no %s was made, because access.db cannot be written: %s", c.Kind, action.AsError(err).Message).
			Then("free disk space; if the file is damaged, `cubicle doctor` has the cure")
	}
	k.add(&c)
	if fleeting {
		context.AfterFunc(life, func() { c.end(errRevoked()) })
	}
	return &c, key, nil
}

func (k *Keyring) roomFor(c *Credential) error {
	if c.Kind == Token && len(k.List(func(o *Credential) bool { return o.Kind == Token && o.Name == c.Name })) > 0 {
		return action.Errorf(action.Exists, "there is a token %q already", strings.TrimPrefix(c.Name, "token:")).Then("give another name, or revoke that one")
	}
	if len(k.List(func(o *Credential) bool {
		return o.Kind == c.Kind && o.Parent == c.Parent && o.Computer() == c.Computer()
	})) >= maxAlike {
		return action.Errorf(action.LimitExceeded, "there are %d such %ss already, which is the limit", maxAlike, c.Kind).Then("use one of them, or revoke some")
	}
	return nil
}

// Sponsor returns the id of the token that a caller acts under, or "". What the caller makes is to end with
// that token, and not with a browser's session.
func (k *Keyring) Sponsor(actor action.Actor) (string, error) {
	if actor.Grant == nil {
		return "", nil
	}
	for id := actor.Grant.ID; id != ""; {
		c := k.Get(id)
		if c == nil {
			return "", errUnknown()
		}
		if c.Kind != Session {
			return id, nil
		}
		id = c.Parent
	}
	return "", nil
}

func errUnknown() error { return errKey("has expired, was revoked, or is not whole") }
func errRevoked() error { return errKey("was revoked") }
func errExpired() error { return errKey("has expired") }

func errKey(fault string) error {
	return action.Errorf(action.Denied, "this link or token %s", fault).
		Then("ask for a new one; the owner gets one with `cubicle console` or `cubicle token create`")
}
