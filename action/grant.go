package action

import "slices"

// The scopes of a token. Each holds those before it.
const (
	// ScopeRead allows the calls that alter nothing.
	ScopeRead = "read"
	// ScopeUse allows all that an agent may do.
	ScopeUse = "use"
	// ScopeOperator adds the operator's verbs.
	ScopeOperator = "operator"
)

// What a link that shares a result leads to.
const (
	ShareFile   = "file"
	ShareFolder = "folder"
	ShareTrace  = "trace"
	SharePort   = "port"
	ShareCDP    = "cdp"
)

// Grant is what a credential allows. The gate holds every call to it.
type Grant struct {
	// ID names the credential. Once that is revoked or has expired, the grant allows nothing.
	ID string `json:"id"`
	// Scope is a token's scope or a link's mode.
	Scope string `json:"scope"`
	// Computers, unless it is empty, holds the only ones that may be reached.
	Computers []string `json:"computers,omitempty"`
	// Folder is set for a link that shares one. The guest keeps the caller inside it.
	Folder string `json:"folder,omitempty"`
}

// Confined reports whether the caller is limited to some computers.
func (a Actor) Confined() bool { return a.Grant != nil && len(a.Grant.Computers) > 0 }

// Reaches reports whether the caller may use, or know of, a computer.
func (a Actor) Reaches(computer string) bool {
	return !a.Confined() || slices.Contains(a.Grant.Computers, computer)
}

// Follows reports whether the caller may wait for or end a job that starter began, and that may span computers.
func (a Actor) Follows(starter Actor) bool {
	return !a.Confined() || starter.Confined() && !slices.ContainsFunc(starter.Grant.Computers, func(name string) bool { return !a.Reaches(name) })
}
