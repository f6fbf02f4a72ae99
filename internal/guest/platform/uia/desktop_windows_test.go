package uia

import (
	"context"
	"errors"
	"image"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/win32"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/winapi"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

type noPages struct{ desktop.Pages }

func (noPages) Read(context.Context, []desktop.Window, action.Limits, desktop.Coverage) map[uint64]desktop.Reading {
	return map[uint64]desktop.Reading{}
}
func (noPages) Dialog() *desktop.PageDialog { return nil }
func (noPages) Owns(desktop.Window) bool    { return false }
func (noPages) Current() uint64             { return 0 }
func (noPages) News(bool) []string          { return nil }
func (noPages) Busy(time.Time) (bool, bool) { return false, false }

type noPrograms struct{ desktop.Programs }

func (noPrograms) Busy([]int, time.Time) bool { return false }

// driver calls the desktop's verbs.
type driver struct {
	*testing.T
	desktop *desktop.Desktop
}

func (d driver) try(name, args string) (string, error) {
	verb, _ := action.Lookup(name)
	request, err := verb.Decode([]byte(args))
	if err != nil {
		d.Fatal(err)
	}
	reply, err := d.desktop.Handle(d.Context(), &action.Call{Verb: verb, Request: request})
	if err != nil {
		return "", err
	}
	if name != "look" {
		d.Log(reply.Text())
	}
	return reply.Text(), nil
}

// do waits for its target, which a reading that ran out of time may lack.
func (d driver) do(name, args string) string {
	d.Helper()
	text, err := d.try(name, args)
	for deadline := time.Now().Add(time.Minute); action.Is(err, action.NotFound) && time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		text, err = d.try(name, args)
	}
	if err != nil {
		d.Fatalf("%s %s: %v", name, args, err)
	}
	return text
}

// sees waits for the outline to hold every part, and returns it.
func (d driver) sees(parts ...string) (outline string) {
	d.Helper()
	for deadline := time.Now().Add(30 * time.Second); len(parts) > 0; {
		if outline = d.do("look", `{}`); strings.Contains(outline, parts[0]) {
			parts = parts[1:]
			continue
		}
		time.Sleep(100 * time.Millisecond)
		if time.Now().After(deadline) {
			d.Fatalf("the outline lacks %s:\n%s", parts[0], outline)
		}
	}
	return outline
}

func TestAWindowOfStandardControls(t *testing.T) {
	activity := new(desktop.Activity)
	display, err := win32.Open(activity)
	if err != nil {
		t.Fatal(err)
	}
	inside, _ := newTree(t, "fixture", display.Changed)
	outside, _ := newTree(t, "reader", display.Changed)
	if err := inside.child.start(); err != nil {
		t.Fatal(err)
	}
	run := func(name string, tree *Tree, test func(driver)) {
		refs := 0
		d := desktop.New(desktop.Platform{
			Screen:    display,
			Input:     display,
			Windows:   display,
			Clipboard: display,
			Tree:      tree,
			Programs:  noPrograms{},
			Pages:     noPages{},
		}, activity, func() int { refs++; return refs })
		if !t.Run(name, func(t *testing.T) { test(driver{t, d}) }) {
			t.FailNow()
		}
	}
	t.Logf("the monitors span %v", winapi.VirtualScreen())

	run("controls", outside, func(d driver) {
		if outline := d.sees(`textbox "Name:"`, `password "PIN"`, `listitem "List 0"`); strings.Contains(outline, "1234") {
			d.Error("the outline shows the password")
		}
		d.do("type", `{"name": "Name", "text": "Zoë \\ 日本 😀"}`)
		d.sees(`Zoë \\ 日本 😀`)
		d.do("key", `{"keys": "Home shift+Right ? é"}`)
		d.sees(`"?éoë`)
		d.do("element", `{"action": "set_value", "name": "Name", "value": "Ада"}`)
		d.sees(`"Ада"`)
		d.do("element", `{"action": "select_text", "name": "Name", "role": "textbox", "value": "да"}`)
		d.do("key", `{"keys": "x"}`)
		d.sees(`"Аx"`)
		d.do("element", `{"action": "focus", "name": "Gift wrap"}`)
		d.do("click", `{"name": "Gift wrap"}`)
		d.sees("command 4", "checked")
		d.do("element", `{"action": "select", "role": "combobox", "value": "Comb 20"}`)
		d.sees("command 5", `"Comb 20"`)
		if rows := d.do("look", `{"show": "table", "name": "List 0"}`); !strings.Contains(rows, ": 30 rows") || !strings.Contains(rows, "| List 29 |") {
			d.Errorf("the rows out of view are missing:\n%s", rows)
		}
		d.do("click", `{"name": "List 25"}`)
		d.sees("command 6", `"List 25" (selected)`)
		d.do("element", `{"action": "set_value", "role": "slider", "value": "42"}`)
		d.sees("slid to 42")
		if _, err := d.try("element", `{"action": "set_value", "role": "slider", "value": "101"}`); !action.Is(err, action.Invalid) {
			d.Errorf("a value out of range gives %v", err)
		}
	})
	run("a modal dialog", outside, func(d driver) {
		d.do("click", `{"name": "Ask"}`)
		d.sees("Really?", "modal")
		if _, err := d.try("click", `{"name": "Gift wrap"}`); !action.Is(err, action.Covered) {
			d.Errorf("a click behind the dialog gives %v", err)
		}
		d.do("click", `{"name": "No"}`)
		d.sees("answer 7")
	})
	run("menus", inside, func(d driver) {
		want := "File\n Save (ctrl+s)\n Print (disabled)\n Recent\n  Cats & dogs 😀\nView\n Wrap (checked)"
		if got := d.do("look", `{"show": "menus"}`); !strings.Contains(got, want) {
			d.Errorf("the menus are\n%s", got)
		}
		d.do("click", `{"name": "File > Recent > Cats & dogs 😀"}`)
		d.sees("command 103")
		d.do("click", `{"name": "Wrap"}`)
		d.sees("command 104")
		d.do("click", `{"x": 400, "y": 300, "button": "right"}`)
		d.sees(`menuitem "Rename"`)
		d.do("click", `{"name": "Rename"}`)
		d.sees("command 105")
	})
	run("arranging", outside, func(d driver) {
		for _, step := range [][2]string{{"maximize", "maximized"}, {"minimize", "minimized"}, {"focus", "active"}} {
			d.do("window", `{"window": "Fixture", "action": "`+step[0]+`"}`)
			d.sees(step[1])
		}
		d.do("window", `{"window": "Fixture", "action": "move", "x": 90, "y": 70}`)
		if all, _ := display.List(); all[0].Frame.Min != image.Pt(90, 70) {
			d.Errorf("the windows are %+v", all)
		}
		for _, p := range []image.Point{{}, {333, 217}, display.Bounds().Max.Sub(image.Pt(1, 1))} {
			// Wine moves X's pointer too, and the fixture takes X's notice of that for a move of the mouse.
			// When the fixture is slow, the notice of one move undoes the next, which is then sent again.
			var at image.Point
			var err error
			poll.Within(d.Context(), 30*time.Second, 10*time.Millisecond, func() bool {
				display.Move(p)
				at, err = display.Pointer()
				return at == p
			})
			if at != p {
				d.Errorf("the pointer was sent to %v and is at %v, %v", p, at, err)
			}
		}
	})
	run("release", outside, func(d driver) {
		down := func() bool {
			return int16(winapi.GetAsyncKeyState.Do('A')) < 0 || int16(winapi.GetAsyncKeyState.Do(1)) < 0
		}
		d.do("click", `{"x": 400, "y": 300, "hold": "press"}`)
		d.do("key", `{"keys": "a", "hold": "press"}`)
		if was, err := down(), display.Release(); !was || down() || err != nil {
			d.Errorf("down before: %v, and after: %v, %v", was, down(), err)
		}
	})
	// Wine's UI Automation lists no children and has no patterns. It does fetch properties.
	run("UI Automation", outside, func(d driver) {
		runtime.LockOSThread()
		all, _ := display.List()
		button := winapi.Window(all[0].ID).Children()[9]
		e, err := openAutomation().element(button)
		if err != nil {
			d.Fatal(err)
		}
		defer e.Release()
		n, _ := e.Describe(false)
		bounds := button.Bounds().Sub(winapi.VirtualScreen().Min)
		if n.Name != "Ask" || !strings.HasPrefix(n.Key, "uia [42 ") || n.Bounds != bounds || n.Is(desktop.Disabled) || e.window() != button {
			d.Errorf("the button is %+v", n)
		}
		if size, err := e.Shape(); !errors.Is(err, desktop.ErrCannot) {
			d.Errorf("as a grid, the button is %+v, %v", size, err)
		}
	})
	run("a hung window", outside, func(d driver) {
		d.do("click", `{"name": "Hang", "no_wait": true}`)
		d.sees("not responding")
		d.do("look", `{"show": "screenshot"}`)
	})
}
