package action

import (
	"cmp"
	"fmt"
)

// ElementVerb works a control through the accessibility tree.
var ElementVerb = Define[ElementRequest, Done](Verb{Name: "element", Core: true, Guest: true,
	Summary: "Work a control without the pointer. The target is as for click. set_value sets a field's text or a slider's number; " +
		"select with a value picks that option of a list, combo box or menu; toggle with value true or false sets a check box; " +
		"select_text selects those words; choose_file gives the open file dialog that path. " +
		"A sheet's cell or range is name=B4, A1:C9 or Sheet2.B4; its value is tab-separated rows."})

// ElementRequest holds the arguments of [ElementVerb].
type ElementRequest struct {
	Action string `json:"action" arg:"required" enum:"set_value,clear,toggle,expand,collapse,invoke,select,select_text,choose_file,focus,scroll_into_view"`
	Target
	Value *string `json:"value,omitempty"`
	After
	On
}

// Validate implements [Request].
func (r *ElementRequest) Validate() error {
	switch empty := r.Value == nil || *r.Value == ""; {
	case r.Action == "set_value" && r.Value == nil:
		return Errorf(Invalid, "set_value needs a value").Then("give value, or use clear")
	case r.Action == "select_text" && empty:
		return Errorf(Invalid, "select_text needs a value").Then("give the words to select")
	case r.Action == "choose_file" && empty:
		return Errorf(Invalid, "choose_file needs a value").Then("give the file's path")
	}
	return r.check(r.Action != "choose_file")
}

// Open starts an application.
var Open = Define[OpenRequest, Done](Verb{Name: "open", Core: true, Guest: true,
	Summary: "Open a URL, a file, a folder or an app (by program or menu name). Returns when its window is ready, with its controls, or says how it crashed."})

// OpenRequest holds the arguments of [Open].
type OpenRequest struct {
	Target  string  `json:"target" arg:"required"`
	App     string  `json:"app,omitempty" doc:"Open the target in this app"`
	Kind    string  `json:"kind,omitempty" arg:"extra" enum:"url,file,app" doc:"What the target is. Default: told from its form"`
	Timeout Seconds `json:"timeout_s,omitempty" arg:"extra" doc:"How long to wait for a window. Default 30"`
	After
	On
}

// Validate implements [Request].
func (r *OpenRequest) Validate() error {
	if r.Target == "" {
		return Errorf(Invalid, "target is empty").Then("give a URL, a path or an app's name")
	}
	return r.Timeout.check("timeout_s")
}

// WindowVerb lists and arranges windows.
var WindowVerb = Define[WindowRequest, WindowResult](Verb{Name: "window", Core: true, Guest: true,
	Summary: "List or arrange windows. list also gives the screen's size and the pointer. close may make the app ask to save."})

// WindowRequest holds the arguments of [WindowVerb].
type WindowRequest struct {
	Action  string   `json:"action" arg:"required" enum:"list,focus,minimize,maximize,restore,close,move,resize"`
	Window  string   `json:"window,omitempty" doc:"Ref, title or app. Default: the active one"`
	Locator *Locator `json:"locator,omitempty" arg:"extra" doc:"Instead of window"`
	X       *int     `json:"x,omitempty"`
	Y       *int     `json:"y,omitempty"`
	Width   *int     `json:"width,omitempty"`
	Height  *int     `json:"height,omitempty"`
	After
	On
}

// Validate implements [Request].
func (r *WindowRequest) Validate() error {
	switch {
	case r.Action == "move" && (r.X == nil || r.Y == nil):
		return Errorf(Invalid, "move needs x and y").Then("give the new top-left corner")
	case r.Action == "resize" && (r.Width == nil || r.Height == nil):
		return Errorf(Invalid, "resize needs width and height").Then("give both")
	}
	const most = 16000
	return cmp.Or(optional("x", r.X, -most, most), optional("y", r.Y, -most, most), optional("width", r.Width, 50, most), optional("height", r.Height, 50, most))
}

// WindowResult lists all windows, front first, or holds the one that was acted on.
type WindowResult struct {
	Windows []Window `json:"windows"`
	// Summary says what was done. Screen and Pointer are set for a list.
	Summary string `json:"summary,omitempty"`
	Screen  *Rect  `json:"screen,omitempty"`
	Pointer *Point `json:"pointer,omitempty"`
	// Monitors holds each one's part of the screen, where that is known.
	Monitors []Rect `json:"monitors,omitempty"`
}

// Text implements [Result].
func (r *WindowResult) Text() string {
	if r.Screen == nil || r.Pointer == nil {
		return r.Summary
	}
	out := lines{fmt.Sprintf("Screen %dx%d, pointer at %d,%d, %s.", r.Screen.Width, r.Screen.Height, r.Pointer.X, r.Pointer.Y, Plural(len(r.Windows), "window"))}
	out.add(each(r.Windows, Window.Line)...)
	return out.String()
}

// Clipboard reads or sets the clipboard.
var Clipboard = Define[ClipboardRequest, ClipboardResult](Verb{Name: "clipboard", Core: true, Guest: true,
	Summary: "Read the clipboard, or set it to text."})

// ClipboardRequest holds the arguments of [Clipboard].
type ClipboardRequest struct {
	Text *string `json:"text,omitempty"`
	On
}

// Validate implements [Request].
func (r *ClipboardRequest) Validate() error { return nil }

// ClipboardResult holds the clipboard's text, unless it was just set.
type ClipboardResult struct {
	Content string `json:"content"`
	Set     bool   `json:"set,omitempty"`
}

// Text implements [Result].
func (r *ClipboardResult) Text() string {
	switch {
	case r.Set:
		return "The clipboard is set."
	case r.Content == "":
		return "The clipboard holds no text."
	}
	return r.Content
}
