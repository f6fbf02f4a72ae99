package action

import (
	"cmp"
	"encoding/json"
	"fmt"
)

// Page stands for the page in the browser's current tab, wherever a window can be named.
const Page = "page"

// Browser does what is particular to the web browser.
var Browser = Define[BrowserRequest, BrowserResult](Verb{Name: "browser", Core: true, Guest: true,
	Summary: `Work the browser's current tab. ` +
		`A page's elements are in look's outline (window="page" gives them alone), and click, type, element and wait take them. ` +
		`eval runs JavaScript, dialog answers an alert, confirm or prompt, upload gives files to a file input, its button or a drop zone, ` +
		`logs gives console messages, requests lists traffic or details one request. Downloads go to /workspace.`})

// BrowserRequest holds the arguments of [Browser].
type BrowserRequest struct {
	Action     string   `json:"action" arg:"required" enum:"navigate,back,forward,reload,tabs,new_tab,select_tab,close_tab,eval,dialog,upload,viewport,screenshot,scroll,logs,requests,pdf"`
	URL        string   `json:"url,omitempty"`
	Tab        string   `json:"tab,omitempty"`
	Expression string   `json:"expression,omitempty"`
	Accept     *bool    `json:"accept,omitempty" doc:"Default true"`
	Text       string   `json:"text,omitempty" doc:"Answer to a prompt, or filter of requests"`
	Request    string   `json:"request,omitempty"`
	Ref        string   `json:"ref,omitempty"`
	Name       string   `json:"name,omitempty" arg:"extra" doc:"Instead of ref"`
	Selector   string   `json:"selector,omitempty" arg:"extra" doc:"CSS, instead of ref"`
	Locator    *Locator `json:"locator,omitempty" arg:"extra" doc:"Instead of ref"`
	Paths      []string `json:"paths,omitempty"`
	SaveTo     string   `json:"save_to,omitempty" doc:"For pdf"`
	Width      int      `json:"width,omitempty" doc:"0 resets the viewport"`
	Height     int      `json:"height,omitempty"`
	FullPage   bool     `json:"full_page,omitempty"`
	DY         int      `json:"dy,omitempty" doc:"Pixels to scroll"`
	After
	On
}

// Target returns the element that files are uploaded to.
func (r *BrowserRequest) Target() Target {
	return Target{Ref: r.Ref, Name: r.Name, Selector: r.Selector, Locator: r.Locator, Window: Page}
}

// Validate implements [Request].
func (r *BrowserRequest) Validate() error {
	missing := map[string]map[bool]string{
		"navigate":   {r.URL == "": "url"},
		"select_tab": {r.Tab == "": "tab"},
		"eval":       {r.Expression == "": "expression"},
		"upload":     {len(r.Paths) == 0: "paths"},
		"pdf":        {r.SaveTo == "": "save_to"},
		"scroll":     {r.DY == 0: "dy"},
		"viewport":   {(r.Width == 0) != (r.Height == 0): "both width and height"},
	}[r.Action][true]
	if missing != "" {
		return Errorf(Invalid, "%s needs %s", r.Action, missing).Then("give %s", missing)
	}
	return cmp.Or(r.Target().check(false), between("width", r.Width, 0, 8000), between("height", r.Height, 0, 8000))
}

// Tab is one of the browser's tabs. A popup is a tab too.
type Tab struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	URL     string `json:"url"`
	Current bool   `json:"current,omitempty"`
}

// Line describes the tab.
func (t Tab) Line() string {
	line := fmt.Sprintf("%s %s %s", t.ID, Quote(Shorten(t.Title, 100)), Quote(Shorten(t.URL, 300)))
	if t.Current {
		line += " (current)"
	}
	return line
}

// BrowserResult holds what [Browser] found or did.
type BrowserResult struct {
	Summary string `json:"summary,omitempty"`
	// Tab is the current tab afterwards, and Tabs all of them.
	Tab  *Tab  `json:"tab,omitempty"`
	Tabs []Tab `json:"tabs,omitempty"`
	// Value is what eval gave.
	Value    json.RawMessage `json:"value,omitempty"`
	Logs     []string        `json:"logs,omitempty"`
	Requests []PageRequest   `json:"requests,omitempty"`
}

// Text implements [Result].
func (r *BrowserResult) Text() string {
	var out lines
	out.add(r.Summary)
	out.add(string(r.Value))
	out.add(each(r.Tabs, Tab.Line)...)
	out.add(r.Logs...)
	out.add(each(r.Requests, PageRequest.Text)...)
	return out.String()
}
