package uia

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// children are what the test's binary can be, by its one argument.
var children = map[string]func(){"fake": func() { Serve(fakeProvider{}, os.Stdin, os.Stdout) }}

func TestMain(m *testing.M) {
	if child := children[os.Args[len(os.Args)-1]]; child != nil {
		child()
		os.Exit(0)
	}
	os.Exit(m.Run())
}

// newTree also returns how many children it has started.
func newTree(t *testing.T, child string, changed Changed) (*Tree, *int) {
	self, _ := os.Executable()
	starts := 0
	tree := New(func() *exec.Cmd {
		starts++
		cmd := exec.Command(self, child)
		cmd.Stderr = os.Stderr
		return cmd
	}, changed)
	t.Cleanup(tree.Close)
	return tree, &starts
}

// The fake's windows.
const (
	form = iota + 1
	endless
	hangsUnlessPlain
	hangsAlways
	crashes
	asleep
	slow
	steadyGrid
	growingGrid
)

type fakeProvider struct{}

var (
	note  = "one\r\ntwo 😀" + strings.Repeat("x", desktop.MaxValue)
	roots int
)

func (fakeProvider) Root(window uint64, plain bool, _ time.Duration) (Element, error) {
	roots++
	switch {
	case window == asleep:
		return nil, desktop.ErrFrozen
	case window == hangsAlways, window == hangsUnlessPlain && !plain:
		time.Sleep(time.Hour)
	case window == crashes && !plain:
		os.Exit(3)
	case window == endless:
		return &fake{key: "n"}, nil
	case window == slow:
		return &fake{key: "s"}, nil
	case window == steadyGrid, window == growingGrid:
		return &fakeGrid{fake{key: "grid"}, window == growingGrid}, nil
	}
	return &fake{key: "form"}, nil
}

type fake struct {
	key      string
	released bool
}

func (f *fake) Describe(bool) (desktop.Node, error) {
	if f.released {
		panic(f.key + " is used after its release")
	}
	n := desktop.Node{Key: f.key, Role: "group"}
	switch f.key {
	case "form":
		n.Name = fmt.Sprint("reading ", roots)
	case "note":
		n.Role, n.Value = "textbox", note
	case "pin":
		n.Role, n.Value = "password", "1234"
	case "hidden":
		n.State = desktop.Hidden
	case "vanished":
		return n, desktop.ErrGone
	}
	return n, nil
}

func (f *fake) Children(bool) (children []Element, _ error) {
	keys := map[string][]string{"form": {"vanished", "note", "vanishing", "pin", "hidden", "ring"}, "ring": {"form"}}[f.key]
	switch {
	case f.key == "vanishing":
		return nil, desktop.ErrGone
	case f.key[0] == 's':
		time.Sleep(20 * time.Millisecond)
		fallthrough
	case strings.Trim(f.key, "01") == "n":
		keys = []string{f.key + "0", f.key + "1"}
	}
	for _, key := range keys {
		children = append(children, &fake{key: key})
	}
	return children, nil
}

func (f *fake) Text() (string, error) {
	n, err := f.Describe(true)
	return n.Value, err
}

func (f *fake) Do(op desktop.Op, text string) error {
	switch op {
	case desktop.SetValue:
		note = text
		return nil
	case desktop.Activate:
		time.Sleep(time.Hour)
	case desktop.Insert:
		return action.Errorf(action.Invalid, "too long").Then("shorten it")
	}
	return desktop.ErrCannot
}

func (f *fake) Release() {
	f.Describe(false)
	f.released = true
}
