package action

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
)

var secretName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_.-]{0,63}$`)

// checkSecretName does not repeat the name, which may be a value given in the wrong place.
func checkSecretName(name string) error {
	if !secretName.MatchString(name) {
		return Errorf(Invalid, "that cannot name a secret").Then("give its name and not its value: up to 64 letters, digits, _, - and ., starting with a letter")
	}
	return nil
}

// SecretVariable splits an item of [ExecRequest.Secrets], NAME or VARIABLE=NAME.
func SecretVariable(item string) (variable, name string) {
	variable, name, renamed := strings.Cut(item, "=")
	if !renamed {
		name = variable
	}
	return strings.NewReplacer("-", "_", ".", "_").Replace(variable), name
}

func checkSecretVariables(items []string) error {
	for _, item := range items {
		variable, name := SecretVariable(item)
		if err := cmp.Or(checkSecretName(variable), checkSecretName(name)); err != nil {
			return err
		}
	}
	return nil
}

// SetSecret stores a secret. The value travels as input, so that it is never among the arguments.
var SetSecret = Define[SetSecretRequest, Secrets](Verb{Name: "set_secret", Operator: true, Streams: true,
	Summary: "Store the input as a secret, replacing any of that name. It is for the uses that site, app and exec name, or with anywhere for all."})

// SetSecretRequest holds the arguments of [SetSecret].
type SetSecretRequest struct {
	Name     string `json:"name" arg:"required"`
	TOTP     bool   `json:"totp,omitempty" doc:"The input is a seed for one-time codes"`
	Site     string `json:"site,omitempty" doc:"Type it only into pages of this host; *.example.com takes its subdomains"`
	App      string `json:"app,omitempty" doc:"Type it only into this application"`
	Exec     bool   `json:"exec,omitempty" doc:"Give it to commands"`
	Anywhere bool   `json:"anywhere,omitempty" doc:"In place of those: let any page, application or command have it"`
}

// Validate implements [Request].
func (r *SetSecretRequest) Validate() error {
	if r.Anywhere && (r.Site != "" || r.App != "" || r.Exec) {
		return Errorf(Invalid, "anywhere does not go with site, app or exec").Then("leave it out, to bind the secret")
	}
	return checkSecretName(r.Name)
}

// RemoveSecret deletes a secret.
var RemoveSecret = Define[RemoveSecretRequest, Done](Verb{Name: "remove_secret", Operator: true,
	Summary: "Delete a secret. Its value is no longer scrubbed."})

// RemoveSecretRequest holds the arguments of [RemoveSecret].
type RemoveSecretRequest struct {
	Name string `json:"name" arg:"required"`
}

// Validate implements [Request].
func (r *RemoveSecretRequest) Validate() error { return checkSecretName(r.Name) }

// Secret is all that may be known of a secret.
type Secret struct {
	Name    string    `json:"name"`
	TOTP    bool      `json:"totp,omitempty"`
	Site    string    `json:"site,omitempty"`
	App     string    `json:"app,omitempty"`
	Exec    bool      `json:"exec,omitempty"`
	Changed time.Time `json:"changed"`
}

// Bound reports whether the secret is for some uses alone.
func (s Secret) Bound() bool { return s.Exec || s.Site+s.App != "" }

// ForTyping reports whether type may use the secret.
func (s Secret) ForTyping() bool { return !s.Exec || s.Site+s.App != "" }

// ForExec reports whether exec may use the secret.
func (s Secret) ForExec() bool { return s.Exec || s.Site+s.App == "" }

// Uses says where the secret may go.
func (s Secret) Uses() string {
	var uses []string
	if s.ForTyping() {
		var places []string
		if s.Site != "" {
			places = append(places, " on "+s.Site)
		}
		if s.App != "" {
			places = append(places, " in "+s.App)
		}
		uses = append(uses, "type"+strings.Join(places, " or"))
	}
	if s.ForExec() {
		uses = append(uses, "exec")
	}
	return strings.Join(uses, " and ")
}

// Secrets lists secrets.
type Secrets struct {
	Secrets []Secret `json:"secrets"`
}

// Text implements [Result].
func (r *Secrets) Text() string {
	var out lines
	for _, s := range r.Secrets {
		out.addf("%s: %s, for %s", s.Name, choose(s.TOTP, "one-time codes", "a value"), s.Uses())
	}
	return cmp.Or(out.String(), "There are no secrets. The operator adds one with `cubicle secret set NAME`.")
}

// SecretUser is a request that can name secrets.
type SecretUser interface {
	// WithSecrets returns the request with values in place of names. The receiver stays free of them.
	WithSecrets(take TakeSecret) (Request, error)
}

// TakeSecret returns a secret and its value, if it is allowed for the use.
type TakeSecret func(name, use string, allowed func(Secret) bool) (Secret, string, error)

// WithSecrets implements [SecretUser].
func (r *TypeRequest) WithSecrets(take TakeSecret) (Request, error) {
	if r.Secret == "" {
		return r, nil
	}
	secret, value, err := take(r.Secret, "type", Secret.ForTyping)
	if err != nil {
		return nil, err
	}
	filled := *r
	filled.Secret, filled.Text, filled.Hide = "", value, true
	if secret.Site+secret.App != "" {
		// Either place will do for the guest, so the caller may add neither.
		filled.OnlySite, filled.OnlyApp = secret.Site, secret.App
	}
	if filled.Validate() != nil {
		return nil, Errorf(Unsupported, "the secret %s holds a character that cannot be typed", secret.Name).Then("use it with exec")
	}
	return &filled, nil
}

// WithSecrets implements [SecretUser].
func (r *ExecRequest) WithSecrets(take TakeSecret) (Request, error) {
	filled := *r
	for _, item := range r.Secrets {
		variable, name := SecretVariable(item)
		_, value, err := take(name, "exec", Secret.ForExec)
		if err != nil {
			return nil, err
		}
		filled.Env = append(slices.Clip(filled.Env), variable+"="+value)
	}
	return &filled, nil
}
