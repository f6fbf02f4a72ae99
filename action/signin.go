package action

// SignIn moves the browser's sign-ins in and out.
var SignIn = Define[SignInRequest, SignInResult](Verb{Name: "signin", Operator: true,
	Summary: "Import or export the browser's cookies and localStorage, in Playwright's storage-state format. An import adds to what is there."})

// SignInRequest holds the arguments of [SignIn].
type SignInRequest struct {
	Action string `json:"action" arg:"required" enum:"import,export"`
	State  any    `json:"state,omitempty" doc:"For import: what a storage-state file holds"`
	On
}

// Validate implements [Request].
func (r *SignInRequest) Validate() error {
	if r.Action == "import" {
		_, err := ReadStorageState(r.State)
		return err
	}
	if r.State != nil {
		return Errorf(Invalid, "state does not go with export").Then("leave it out")
	}
	return nil
}

// SignInResult holds what [SignIn] did.
type SignInResult struct {
	Summary string `json:"summary"`
	// State is what was exported.
	State *StorageState `json:"state,omitempty"`
}

// Text implements [Result].
func (r *SignInResult) Text() string { return r.Summary }

// StorageState is Playwright's format for sign-ins.
type StorageState struct {
	Cookies []Cookie        `json:"cookies"`
	Origins []OriginStorage `json:"origins"`
	// Ignored names the parts of a file that are not imported, such as indexedDB.
	Ignored []string `json:"-"`
}

// Cookie is one of a [StorageState].
type Cookie struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Domain starts with a dot if subdomains get the cookie too.
	Domain string `json:"domain"`
	Path   string `json:"path"`
	// Expires is in seconds since 1970, or -1 for a session's cookie.
	Expires  float64 `json:"expires"`
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	SameSite string  `json:"sameSite"`
	// PartitionKey is the top-level site of a partitioned cookie.
	PartitionKey      string `json:"partitionKey,omitempty"`
	CrossSiteAncestor *bool  `json:"_crHasCrossSiteAncestor,omitempty"`
}

// OriginStorage is the localStorage of one origin.
type OriginStorage struct {
	Origin       string      `json:"origin"`
	LocalStorage []NameValue `json:"localStorage"`
}

// NameValue is an item of localStorage, or a header.
type NameValue struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}
