// Package secret keeps the operator's secrets, fills them into calls by name, and
// scrubs their values from what comes back.
package secret

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// keptCodes is how many of a seed's latest codes are scrubbed.
const keptCodes = 4

// entry is one stored secret. Its JSON form only grows.
type entry struct {
	action.Secret
	// Value is an otpauth URI if TOTP is set.
	Value string `json:"value"`
	codes []string
}

// Vault holds the secrets of one home.
type Vault struct {
	home string
	// scrubber is nil while there are no secrets.
	scrubber atomic.Pointer[scrubber]
	loaded   atomic.Bool

	mu      sync.Mutex
	entries []entry
	// unfinished holds the end of a job's output, where that may be the start of a value.
	unfinished map[string]string
}

// Open returns a home's vault. If that cannot be read, the calls that need it say so.
func Open(home string) *Vault { return &Vault{home: home, unfinished: map[string]string{}} }

// load reads the file until that has worked once.
func (v *Vault) load() error {
	if v.loaded.Load() {
		return nil
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.loaded.Load() {
		return nil
	}
	entries, err := readFile(v.home)
	if err == nil {
		v.use(entries)
		v.loaded.Store(true)
	}
	return err
}

// use puts entries into effect. The caller holds v.mu.
func (v *Vault) use(entries []entry) {
	v.entries = entries
	v.scrubber.Store(newScrubber(entries))
}

func named(name string) func(entry) bool {
	return func(e entry) bool { return strings.EqualFold(e.Name, name) }
}

// find returns a secret. The caller holds v.mu.
func (v *Vault) find(name string) (*entry, error) {
	if i := slices.IndexFunc(v.entries, named(name)); i >= 0 {
		return &v.entries[i], nil
	}
	var names []string
	for _, e := range v.entries {
		names = append(names, e.Name)
	}
	next := "the operator can add it with `cubicle secret set " + name + "`"
	if len(names) > 0 {
		next = "the nearest is " + action.Nearest(name, names) + "; or " + next
	}
	return nil, action.Errorf(action.NotFound, "there is no secret %s", name).Then("%s", next)
}

func (v *Vault) list() *action.Secrets {
	v.mu.Lock()
	defer v.mu.Unlock()
	list := &action.Secrets{Secrets: []action.Secret{}}
	for _, e := range v.entries {
		list.Secrets = append(list.Secrets, e.Secret)
	}
	return list
}

// replace stores the vault with the secret of that name taken out, and any others put in.
func (v *Vault) replace(name string, with ...entry) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	if _, err := v.find(name); err != nil && len(with) == 0 {
		return action.Errorf(action.NotFound, "there is no secret %s", name).Then("`cubicle secret list` shows them")
	}
	entries := append(slices.DeleteFunc(slices.Clone(v.entries), named(name)), with...)
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.Name, b.Name) })
	err := boxIn(v.home).Write(entries)
	if err != nil {
		return action.Errorf(action.Failed, "the secrets were not changed: %v", err).Then("check that the home can be written, and has room")
	}
	v.use(entries)
	return nil
}

// take returns what a secret stands for now, if it is allowed for the use.
func (v *Vault) take(name, use string, allowed func(action.Secret) bool) (action.Secret, string, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	e, err := v.find(name)
	switch {
	case err != nil:
		return action.Secret{}, "", err
	case !allowed(e.Secret):
		return e.Secret, "", action.Errorf(action.Denied, "the secret %s is only for %s, not for %s", e.Name, e.Uses(), use).
			Then("use it there, or ask the operator to set it again for this use")
	case !e.TOTP:
		return e.Secret, e.Value, nil
	}
	seed, err := parseSeed(e.Value)
	if err != nil {
		return e.Secret, "", err
	}
	code := seed.code(time.Now())
	if !slices.Contains(e.codes, code) {
		e.codes = append(e.codes[max(0, len(e.codes)-keptCodes+1):], code)
		v.use(v.entries)
	}
	return e.Secret, code, nil
}
