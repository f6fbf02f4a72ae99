package action

import (
	"cmp"
	"fmt"
	"strings"
)

// In the texts that a [Locator] or a [Sign] calls patterns, these stand for what may differ.
// Letter case and spacing never count.
const (
	AnyText   = "…"
	AnyNumber = "#"
)

// Roles that only a [Locator] has.
const (
	// RoleWindow is a window as a whole, or a point of one at which it describes nothing.
	RoleWindow = "window"
	// RoleTitleBar is a point on the frame that the window manager draws.
	RoleTitleBar = "titlebar"
)

// Locator holds several ways to find one element again, on another day and another computer.
type Locator struct {
	Role string `json:"role" arg:"required"`
	Name string `json:"name,omitempty"`
	// Exact says that no other name will do, as for one that an input has filled in. Such a name may end in " …", for any further words.
	Exact bool `json:"exact,omitempty"`
	// Label is a pattern for the text beside the element, or of its row.
	Label string `json:"label,omitempty"`
	// Twins is how many elements had this role and name, if there were several.
	Twins int `json:"twins,omitempty"`
	// Menu names the menus that lead to it.
	Menu []string `json:"menu,omitempty"`
	// Path is its place in the tree, as "toolbar 1/1 > button 2/5".
	Path string `json:"path,omitempty"`
	// Peers names its nearest siblings of the same role, none of which it can have turned into.
	Peers []string `json:"peers,omitempty"`
	// Options holds a drop-down's choices, for the input that it may become.
	Options []string `json:"options,omitempty"`
	// Text is what OCR reads there.
	Text string `json:"text,omitempty"`
	// Patch names pixels that the guest has kept, for [Inspect] to read Text from.
	Patch string `json:"patch,omitempty"`
	// Place is measured from the corner of the window's content, and Point from the corner of Place.
	Place *Rect  `json:"place,omitempty"`
	Point *Point `json:"point,omitempty"`

	App string `json:"app,omitempty"`
	// Window is a pattern for the title.
	Window string `json:"window,omitempty"`
	Dialog bool   `json:"dialog,omitempty"`
}

// String names the element as a person would.
func (l *Locator) String() string {
	what := map[string]string{"textbox": "text field", "password": "password field", "combobox": "drop-down", "menuitem": "menu item",
		"togglebutton": "button", "checkbox": "check box", "radio": "radio button", "spinbutton": "number field",
		"clickable": "element", "cell": "item", "document": "page", RoleTitleBar: "title bar"}[l.Role]
	what = "the " + cmp.Or(what, l.Role)
	switch {
	case l.Text != "":
		return "the words " + Quote(l.Text)
	case l.Role == RoleWindow || l.Role == RoleTitleBar:
		return what + " " + Quote(cmp.Or(l.Window, l.App))
	case len(l.Menu) > 0:
		return what + " " + Quote(strings.Join(l.Menu, " > ")+" > "+l.Name)
	case l.Name != "":
		what += " " + Quote(l.Name)
	}
	if l.Label != "" {
		what += " beside " + Quote(Shorten(l.Label, 60))
	}
	return what
}

// The kinds of [Sign].
const (
	SignOpened   = "opened"   // A new window of App has the title Name.
	SignClosed   = "closed"   // A window of App has closed.
	SignTitle    = "title"    // The active window has the title Name.
	SignPage     = "page"     // Another page, with the title Name, has loaded. Value was its address.
	SignAppeared = "appeared" // An element with Role and Name is there, and was not before.
	SignGone     = "gone"     // The target is no longer there.
	SignValue    = "value"    // The target shows the step's own text: as Value says, the "whole" of it or a "part".
	SignChosen   = "chosen"   // The drop-down Name, or the slider if that is Role, now has Value.
	SignState    = "state"    // The target is in the state Value.
	SignPrompt   = "prompt"   // The terminal's prompt, which ends in Name, is back. Value may have the words below.
	SignDrawn    = "drawn"    // Pixels changed.
	SignNothing  = "nothing"  // It holds always. Like any sign, it makes a dialog that was not foreseen an error.
)

// What a [SignPrompt] may say of the command.
const (
	PromptSilent    = "silent"    // It printed nothing.
	PromptSucceeded = "succeeded" // Its exit code was 0.
)

// Sign is one thing by which an action is known to have worked. Name and Value are patterns.
type Sign struct {
	Kind  string `json:"kind" arg:"required" enum:"opened,closed,title,page,appeared,gone,value,chosen,state,prompt,drawn,nothing"`
	App   string `json:"app,omitempty"`
	Role  string `json:"role,omitempty"`
	Name  string `json:"name,omitempty"`
	Value string `json:"value,omitempty"`
}

// String says what happens.
func (s Sign) String() string {
	switch s.Kind {
	case SignOpened:
		return fmt.Sprintf("the window %s opens", Quote(cmp.Or(s.Name, s.App)))
	case SignClosed:
		return fmt.Sprintf("the window %s closes", Quote(cmp.Or(s.Name, s.App)))
	case SignTitle:
		return "the title becomes " + Quote(s.Name)
	case SignPage:
		return fmt.Sprintf("the page %s loads", Quote(cmp.Or(s.Name, s.Value)))
	case SignAppeared:
		if s.Role == "menuitem" && s.Name == AnyText {
			return "a menu opens"
		}
		return fmt.Sprintf("%s appears", &Locator{Role: s.Role, Name: s.Name})
	case SignGone:
		return "it goes away"
	case SignValue:
		return "it shows that text"
	case SignChosen:
		return fmt.Sprintf("%s shows %s", &Locator{Role: cmp.Or(s.Role, "combobox"), Name: s.Name}, Quote(s.Value))
	case SignState:
		return "it becomes " + s.Value
	case SignPrompt:
		text := "the prompt returns"
		if strings.Contains(s.Value, PromptSucceeded) {
			text = "the command succeeds"
		}
		if strings.Contains(s.Value, PromptSilent) {
			text += " with nothing printed"
		}
		return text
	case SignDrawn:
		return "the screen changes"
	}
	return "no dialog opens"
}

// Seen is what a later replay needs to know of an action. Its texts are literal.
type Seen struct {
	// Locator is of the target, or of the start of a drag, and To of a drag's end.
	Locator *Locator `json:"locator,omitempty"`
	To      *Locator `json:"to,omitempty"`
	// Fields are those of a [Fill], in its order.
	Fields []SeenField `json:"fields,omitempty"`
	// Effect holds more signs than a replay should insist on, the most telling first.
	Effect []Sign `json:"effect,omitempty"`
	// Earlier replaces the Effect of the action before this one, if the desktop has changed since that ended.
	Earlier []Sign `json:"earlier,omitempty"`
}

// Repair says that only a weaker way in a locator matched.
type Repair struct {
	// Argument is the one that held the locator.
	Argument string `json:"argument"`
	Summary  string `json:"summary"`
	// Locator is the element's as it is now. Fields names the parts of it that are to replace the old ones.
	Locator *Locator `json:"locator"`
	Fields  []string `json:"fields"`
}

// AfterOf returns what an input verb's request says to do once its input is sent, or nil for another.
func AfterOf(r Request) *After {
	if a, ok := r.(interface{ after() *After }); ok {
		return a.after()
	}
	return nil
}

func (a *After) after() *After { return a }

// Inspect tells a recorder what a person's input is about to reach.
var Inspect = Define[InspectRequest, InspectResult](Verb{Name: "inspect", Guest: true,
	Summary: "Give the locator of what lies at a point, or else of what has the keyboard, and the signs of the latest action so far. Lessons use it."})

// InspectRequest holds the arguments of [Inspect].
type InspectRequest struct {
	At     *Point `json:"at,omitempty"`
	For    string `json:"for,omitempty" enum:"click,scroll,key,type" doc:"The action that follows, whose effect is counted from now"`
	Settle bool   `json:"settle,omitempty" doc:"First wait for the desktop to settle"`
	Patch  string `json:"patch,omitempty" doc:"Only read the words of a locator's patch"`
	Reading
}

// InspectResult holds what [Inspect] found.
type InspectResult struct {
	Seen
	// Focus is the element that has the keyboard, if one says so.
	Focus *Element `json:"focus,omitempty"`
	// Outside says that the point, or the keyboard, is in a browser's window but not in its page.
	Outside bool `json:"outside,omitempty"`
	// Words are those of the patch.
	Words string `json:"words,omitempty"`
}

// Text implements [Result].
func (r *InspectResult) Text() string {
	if r.Locator == nil {
		return cmp.Or(r.Words, "Nothing is there.")
	}
	return "There is " + r.Locator.String() + "."
}
