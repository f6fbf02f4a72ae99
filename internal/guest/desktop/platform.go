// Package desktop is what Cubicle knows about any desktop: refs, outlines,
// targets, waits and effects. It works over the small interfaces in this file,
// which each operating system fills in.
package desktop

import (
	"context"
	"errors"
	"image"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

// Platform is one operating system's desktop. Its parts report to an [Activity].
type Platform struct {
	Screen    Screen
	Input     Input
	Windows   Windows
	Clipboard Clipboard
	Tree      Tree
	Programs  Programs
	Pages     Pages
	// Oversight may be nil.
	Oversight Oversight
	// ExitCode, if set, returns that of the last command in a terminal, if one has ended since a time.
	ExitCode func(since time.Time) (code int, known bool)
}

// Screen gives pixels.
type Screen interface {
	Bounds() image.Rectangle
	// Capture lends the screen's present pixels to use.
	Capture(use func(picture.Frame)) error
}

// Button is a mouse button or a direction of the wheel, by the name that the verbs use.
type Button string

// Input acts as a mouse and a keyboard. It may queue events until Flush.
type Input interface {
	Move(to image.Point)
	Button(b Button, down bool)
	// Key takes a key of an [action.Chord].
	Key(ctx context.Context, key string, down bool) error
	// Type returns how many characters it has sent.
	Type(ctx context.Context, text string) (int, error)
	// Flush returns once the display has taken every event.
	Flush() error
	// Release lets go of every key and button.
	Release() error
	Pointer() (image.Point, error)
}

// Kind tells windows apart by their part in the desktop.
type Kind int

// The kinds of window.
const (
	Application Kind = iota
	// Popup is a menu or a drop-down list, which takes every click while it is open.
	Popup
	// Panel is a task bar or dock.
	Panel
	// Background is the desktop behind all windows.
	Background
)

// Window is a top-level window as the window system knows it.
type Window struct {
	ID         uint64
	Kind       Kind
	PID        int
	Title, App string
	// Frame includes the title bar and border, and Client does not.
	Frame, Client image.Rectangle
	// Owner is the window that a dialog belongs to.
	Owner                               uint64
	Active, Minimized, Maximized, Modal bool
	// ChoosesFile says that the window system knows it for a file dialog.
	ChoosesFile bool
	// ShowsPage tells a [Tree] that [Pages] reads the window's content.
	ShowsPage bool
}

// Windows lists and arranges windows.
type Windows interface {
	// List returns the windows front first.
	List() ([]Window, error)
	// Arrange asks for one of the actions of [action.WindowVerb]. Move and resize take the new frame.
	Arrange(w Window, what string, frame image.Rectangle) error
	// CatchUp waits until the active window has handled the input sent so far, or ctx ends.
	CatchUp(ctx context.Context)
	// AwaitManager waits until the window manager has passed on the clicks so far, whoever sent them.
	AwaitManager() error
}

// Clipboard holds text.
type Clipboard interface {
	ReadClipboard(ctx context.Context, limit int) (string, error)
	WriteClipboard(text string) error
}

// Tree reads accessibility trees.
type Tree interface {
	// Read returns what is showing in each window that describes itself, by window id.
	Read(ctx context.Context, windows []Window, limits action.Limits) map[uint64]Reading
}

// Reading is one window's tree. Its nodes are shared, and never changed.
type Reading struct {
	Root *Node
	// Page is the document under Root, if the window shows one.
	Page *Node
	// Frozen says that the application did not answer in time, and Cut that some nodes are missing.
	// Late says that they are for want of time, so that the next reading may have them.
	Frozen, Cut, Late bool
	// Folded counts the entries of a page's long lists, of which [Near] reads only those near the view.
	Folded int
}

// whole reports whether no node is missing, apart from those that were folded.
func (r Reading) whole() bool { return !r.Frozen && !r.Cut && !r.Late }

// overdue reports whether an element that the reading lacks may be there all the same.
func (r Reading) overdue() bool { return r.Frozen || r.Late }

// State is a set of facts about a [Node].
type State uint32

// The states.
const (
	Hidden State = 1 << iota
	Focused
	Disabled
	Checkable
	Checked
	Mixed
	Selected
	Expandable
	Expanded
	Editable
	// FileChooser marks the part of a dialog in which a file is chosen.
	FileChooser
	// HasPopup marks what opens a menu, but is neither a menu nor [Expandable].
	HasPopup
	// Default marks the button that Enter presses.
	Default
	// InPage marks an element of a web page. Its tree holds only what is worth a line, and it may be Offscreen: scrolled away, but within reach.
	InPage
	Offscreen
	// Partial says that Value is only a part of the node's text.
	Partial
	// Minor marks what another line says too, such as its row's. It can be a target, but is not listed.
	Minor
	// Folded marks what lies in a long list, of which [Near] reads only a part.
	Folded
	// Guessed says that the application gives the node no name, and that Name comes from what is around it.
	Guessed
	// ValueUnsaid marks a node whose application may show a value that it does not give.
	ValueUnsaid
	// Modal marks a popover or a dialog within a window. It takes a press elsewhere in that window too.
	Modal
	// Floats marks what is drawn in a popup of its window, though no menu holds it.
	Floats
	// Virtual marks a table that makes its rows only as they come near the view.
	Virtual
)

// Node is one accessible object.
type Node struct {
	// Key is the same for as long as the object lives, and is never another's.
	Key string
	// Role uses the words of ARIA where there is one.
	Role, Name, Value string
	Shortcut          string
	// Selection is the start of the text that is selected in it.
	Selection string
	State     State
	// Remarks are shown with the states, as "level 2" or "required".
	Remarks  []string
	Bounds   image.Rectangle
	Children []*Node
	Handle   Handle
	// cells are the later ones of a row that is joined into one node.
	cells []*Node
}

// Is reports whether the node has any of the states.
func (n *Node) Is(s State) bool { return n.State&s != 0 }

// Op is something that a [Handle] may be able to do.
type Op int

// The operations. SetValue, Insert and Strike take a text.
const (
	SetValue Op = iota
	Insert
	Activate
	FlipExpanded
	Select
	Focus
	Reveal
	// Conceal has a page's field read as a password from now on.
	Conceal
	// Commit has a page's field take its text, as it would when a person moved on.
	Commit
	// CheckNumber changes nothing, and fails if the number in the text is outside the control's range.
	CheckNumber
	// Strike has the browser press a key for each character, for a page's field that has the keyboard.
	Strike
)

// Handle reaches the live object behind a node.
type Handle interface {
	// Read describes the object afresh, with its hidden descendants if deep is set.
	Read(ctx context.Context, deep bool) (*Node, error)
	// Text returns the whole of a [Partial] value.
	Text(ctx context.Context) (string, error)
	Do(ctx context.Context, op Op, text string) error
}

// Errors of a [Handle].
var (
	ErrGone   = errors.New("the element is gone")
	ErrCannot = errors.New("the element cannot do that")
	ErrFrozen = errors.New("the application does not answer")
)

// Programs starts applications and knows how they are doing.
type Programs interface {
	// Start opens a target of [action.Open]. An application is given the arguments.
	Start(target, kind string, arguments ...string) (*Launch, error)
	// Busy reports whether one of pids, or a process younger than since, is at work.
	Busy(pids []int, since time.Time) bool
	// ReadText runs OCR on a frame.
	ReadText(ctx context.Context, f picture.Frame) ([]Word, error)
}

// Launch is a program that was started.
type Launch struct {
	// What names it for a reader.
	What string
	// Ended is closed when it ends. Failure then says how it crashed, or is empty.
	Ended   <-chan struct{}
	Failure func() string
}

// Word is a word that OCR has read.
type Word struct {
	Text   string
	Bounds image.Rectangle
}
