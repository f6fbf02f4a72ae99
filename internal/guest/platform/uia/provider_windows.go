package uia

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
)

// callLimit bounds one call into an application.
const callLimit = 1500 * time.Millisecond

// Command returns, for [New], this program with the arguments that lead to [Main].
func Command(args ...string) (func() *exec.Cmd, error) {
	self, err := os.Executable()
	return func() *exec.Cmd {
		cmd := exec.Command(self, args...)
		cmd.Stderr, cmd.SysProcAttr = os.Stderr, &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS}
		return cmd
	}, err
}

// Main is the child process. It ends with its input, even in the middle of a call that hangs.
func Main() int {
	winapi.UsePhysicalPixels()
	requests, relay := io.Pipe()
	go func() {
		runtime.LockOSThread()
		fmt.Fprintln(os.Stderr, Serve(openAutomation(), requests, os.Stdout))
		os.Exit(1)
	}()
	_, _ = io.Copy(relay, os.Stdin) // However it ends, the parent has gone.
	return 0
}

// automation implements [Provider]. With no client, it has only child windows to go by.
type automation struct {
	client *object
	// cache names the properties to fetch. all and showing are conditions.
	cache, all, showing *object
}

// openAutomation puts the calling thread, which must stay locked and own no window, into the multithreaded apartment.
func openAutomation() *automation {
	_ = windows.CoInitializeEx(0, windows.COINIT_MULTITHREADED) // If that failed, so does what follows.
	const inProcess = 1
	var client *object
	class, face := guid("e22ad333-b25f-460c-83d0-0581107395c9"), guid("34723aff-0c9d-49d0-9896-7ab52df8cd8a") // CUIAutomation8 and IUIAutomation2.
	if winapi.CoCreateInstance.Int(uintptr(unsafe.Pointer(class)), 0, inProcess, uintptr(unsafe.Pointer(face)), uintptr(unsafe.Pointer(&client))) < 0 {
		return &automation{}
	}
	cache, cacheErr := client.fetch(automationCreateCacheRequest)
	all, allErr := client.fetch(automationCreateTrueCondition)
	if cacheErr != nil || allErr != nil {
		return &automation{}
	}
	// It works without any of these.
	_ = client.call(automation2PutConnectionTimeout, uintptr(callLimit.Milliseconds()))
	_ = client.call(automation2PutTransactionTimeout, uintptr(callLimit.Milliseconds()))
	_ = client.call(automation2PutAutoSetFocus, 0)
	for _, id := range fetched {
		_ = cache.call(cacheAddProperty, uintptr(id))
	}
	showing, err := client.fetch(automationCreatePropertyCondition, uintptr(isOffscreen), uintptr(unsafe.Pointer(&variant{kind: variantBool})))
	if err != nil {
		showing = all
	}
	return &automation{client, cache, all, showing}
}

func (a *automation) Root(id uint64, plain bool, patience time.Duration) (Element, error) {
	w := winapi.Window(id)
	if !w.Answers(patience) {
		if !w.Exists() {
			return nil, desktop.ErrGone
		}
		return nil, desktop.ErrFrozen
	}
	if plain || a.client == nil {
		return topLevel{control: control{window: w}}, nil
	}
	return topLevel{control{window: w}, a}, nil
}

// element returns a window's own element.
func (a *automation) element(w winapi.Window) (*element, error) {
	bare, err := a.client.fetch(automationElementFromHandle, uintptr(w))
	if err != nil {
		return nil, err
	}
	e := &element{automation: a, object: bare, place: fmt.Sprint("uia of ", w)}
	if _, err := e.Describe(true); err != nil {
		e.Release()
		return nil, err
	}
	return e, nil
}

// topLevel is a window: its native menus, and then what UI Automation says is in it or else its child windows.
type topLevel struct {
	control
	// automation is nil if it is to be left out.
	automation *automation
}

func (t topLevel) Children(deep bool) ([]Element, error) {
	if t.window.Class() == winapi.MenuClass {
		if items := menuIn(t.window).items(); len(items) > 0 {
			return items, nil
		}
	}
	var children []Element
	if bar := barOf(t.window); bar.count() > 0 {
		children = append(children, bar)
	}
	described, err := t.described(deep, len(children) > 0)
	if len(described) == 0 && !errors.Is(err, desktop.ErrGone) {
		// An application's own page has no child windows worth a line.
		if strings.HasPrefix(t.window.Class(), chromiumClass) {
			return children, nil
		}
		described, err = t.control.Children(deep)
	}
	return append(children, described...), err
}

// chromiumClass starts the class of the windows of Chrome, Edge and Electron. Being read makes them build a
// tree of their whole page, which has frozen editors. So they are read only while they have the keyboard.
const chromiumClass = "Chrome_WidgetWin_"

func (t topLevel) described(deep, hasBar bool) (kept []Element, _ error) {
	_, pid := t.window.Creator()
	_, frontPID := winapi.Foreground().Creator()
	if t.automation == nil || pid != frontPID && strings.HasPrefix(t.window.Class(), chromiumClass) {
		return nil, nil
	}
	root, err := t.automation.element(t.window)
	if err != nil {
		return nil, err
	}
	defer root.Release()
	children, err := root.Children(deep)
	for _, child := range children {
		p := child.(*element).properties
		kind, own := get[int](p, controlType), child.(*element).window()
		// The window verb does what a title bar does, and a dialog is a window of its own.
		if kind == typeTitleBar && own == 0 || kind == typeMenuBar && own == 0 && hasBar || own != 0 && own.Root() != t.window {
			child.Release()
		} else {
			kept = append(kept, child)
		}
	}
	return kept, err
}
