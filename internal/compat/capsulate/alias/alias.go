// Package alias translates capsulate's verbs into calls, and the replies into its
// results. Its steps and its single tools both use this one translation.
package alias

import (
	"cmp"
	"context"
	"reflect"
	"regexp"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link"
)

// Op holds the arguments of one verb, in a struct that is tagged as an [action.Request] is.
type Op interface {
	// Plan refuses what can be seen to be wrong without a computer. after says whether input waits for its effect.
	Plan(after action.After) (*Plan, error)
}

// Plan is an op that is ready to run.
type Plan struct {
	// Request, if set, is the first call that Run makes, so that it can be checked beforehand.
	Request action.Request
	Run     func(context.Context, *Caller) (*Outcome, error)
}

// Outcome is what an op found or did.
type Outcome struct {
	// Value is the result as JSON would hold it, and Text as a model reads it best.
	Value any
	Text  string
	Image *action.Image
	// Unmet fails a step, though a single tool would answer with Value.
	Unmet *action.Error
}

// Steps holds the type of each verb that a step can name.
var Steps = map[string]reflect.Type{
	"click": TypeOf[Click](), "type": TypeOf[Type](), "key": TypeOf[Key](), "move": TypeOf[Move](), "scroll": TypeOf[Scroll](), "drag": TypeOf[Drag](),
	"screenshot": TypeOf[Screenshot](), "ocr": TypeOf[OCR](), "pixel": TypeOf[Pixel](), "menus": TypeOf[Menus](), "screen": TypeOf[Screen](),
	"ui_tree": TypeOf[Tree](), "find_element": TypeOf[FindElement](), "wait_element": TypeOf[WaitElement](), "click_element": TypeOf[ClickElement](),
	"element": TypeOf[Element](), "wait_for": TypeOf[WaitFor](), "clipboard": TypeOf[Clipboard](), "clipboard_set": TypeOf[clipboardSet](),
	"windows": TypeOf[Windows](), "window_focus": TypeOf[windowFocus](), "window": TypeOf[Window](), "open": TypeOf[Open](),
	"exec": TypeOf[execStep](), "write_file": TypeOf[writeStep](), "read_file": TypeOf[readStep](), "check": TypeOf[check](), "pause": TypeOf[pause](),
	"browser_open": TypeOf[BrowserOpen](), "browser_navigate": TypeOf[BrowserNavigate](), "browser_snapshot": TypeOf[BrowserSnapshot](),
	"browser_click": TypeOf[BrowserClick](), "browser_fill": TypeOf[BrowserFill](), "browser_select": TypeOf[BrowserSelect](),
	"browser_press": TypeOf[BrowserPress](), "browser_scroll": TypeOf[BrowserScroll](), "browser_wait": TypeOf[BrowserWait](),
	"browser_text": TypeOf[BrowserText](), "browser_screenshot": TypeOf[BrowserScreenshot](),
	"browser_tabs": TypeOf[BrowserTabs](), "browser_eval": TypeOf[BrowserEval](),
}

// OpPointer holds for a struct whose pointer is an [Op].
type OpPointer[T any] interface {
	*T
	Op
}

// TypeOf returns an op's struct type.
func TypeOf[T any, _ OpPointer[T]]() reflect.Type { return reflect.TypeFor[T]() }

// Object is a JSON object in a result.
type Object = map[string]any

// Then plans a call, and what is made of its reply.
func Then(request action.Request, next func(context.Context, *Caller, *action.Reply) (*Outcome, error)) *Plan {
	return &Plan{request, func(ctx context.Context, c *Caller) (*Outcome, error) {
		reply, err := c.Call(ctx, request)
		if err != nil {
			return nil, err
		}
		return next(ctx, c, reply)
	}}
}

// Single plans one call, whose result shape turns into the outcome's value.
func Single[R action.Result](request action.Request, shape func(R) any) *Plan {
	return Then(request, func(_ context.Context, _ *Caller, reply *action.Reply) (*Outcome, error) {
		return &Outcome{Value: shape(reply.Result.(R)), Text: reply.Result.Text(), Image: reply.Image}, nil
	})
}

// Each never gives nil, which JSON would write as null.
func Each[From, To any](items []From, convert func(From) To) []To {
	out := make([]To, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}

// OrNull gives JSON's null for a zero value.
func OrNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

// done plans a call that has nothing to tell.
func done(request action.Request) *Plan {
	return Single(request, func(action.Result) any { return Object{"ok": true} })
}

var foreignHome = regexp.MustCompile(`/home/capsulate([^\w.-]|$)`)

// atHome points a path or a command at our user's home.
func atHome(text string) string { return foreignHome.ReplaceAllString(text, link.UserHome+"$1") }

// foreignWindows matches the likes of windows-server-2022-desktop, and not an operator's windows-dev.
var foreignWindows = regexp.MustCompile(`^win(dows)?(-?(server|desktop|\d+))+$`)

// Template gives our name for one of capsulate's templates. Any other name stays.
func Template(name string) string {
	switch name = strings.ToLower(strings.TrimSpace(name)); {
	case foreignWindows.MatchString(name):
		return "windows"
	case !strings.HasPrefix(name, "ubuntu"):
		return name
	case strings.Contains(name, "headless") || strings.Contains(name, "server"):
		return "headless"
	}
	return "desktop"
}

// InRange refuses a number that is given, and out of range.
func InRange(name string, n *int, low, high int) error {
	if n != nil && (*n < low || *n > high) {
		return action.Errorf(action.Invalid, "%s is %d", name, *n).Then("give a value from %d to %d", low, high)
	}
	return nil
}

// milliseconds checks a span that may be left out. It never gives zero, which a request would read as its own default.
func milliseconds(name string, ms *int, fallback, most int) (action.Seconds, error) {
	return action.Seconds(max(*cmp.Or(ms, &fallback), 1)) / 1000, InRange(name, ms, 0, most)
}
