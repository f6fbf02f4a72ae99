package desktop

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/files"
)

// ErrFilePicker says that a page asks for files in a way that only the real dialog can answer.
var ErrFilePicker = errors.New("the page wants the file dialog")

// nameField returns the field in which the file dialogs of Qt and Windows take a path, if the window has one.
func (v *view) nameField(s *surface) *item {
	lay := layoutOf(v)
	for _, it := range v.items {
		if it.window.ID == s.ID && it.is(Editable) && !it.is(InPage) && slices.Contains([]string{"file name", "directory", "folder"}, foldName(lay.caption(it))) {
			return it
		}
	}
	return nil
}

// isGTKChooser reports whether a window is GTK's file dialog, or holds its widget.
func (v *view) isGTKChooser(s *surface) bool {
	var holds func(n *Node) bool
	// GTK 4 gives it no role, so it is known by its side bar.
	isPart := func(n *Node) bool {
		return n.Is(FileChooser) || s.Modal && n.Role == "listitem" && n.Name == "Open your personal folder"
	}
	holds = func(n *Node) bool { return n != nil && (isPart(n) || slices.ContainsFunc(n.Children, holds)) }
	return s.ChoosesFile || s.reading.Page == nil && holds(s.reading.Root)
}

// fileDialog returns the front one of the file dialogs, or nil. A path and Enter could do harm in any other dialog.
func (v *view) fileDialog() *surface {
	return v.firstWindow(func(s *surface) bool {
		return s.Kind == Application && !s.Minimized && (v.isGTKChooser(s) || s.isDialog() && v.nameField(s) != nil)
	})
}

// chooseFile answers the open file dialog with a path. If none is open and opener is given, it clicks that first.
func (t *turn) chooseFile(opener action.Target, path string) error {
	if strings.ContainsAny(path, "\r\n\t") {
		return action.Errorf(action.Invalid, "a file dialog takes one path, on one line").Then("give it without line ends and tabs")
	}
	path = files.Resolve(path)
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return files.Explain(filepath.Dir(path), err)
	}
	dialog, err := t.openFileDialog(opener)
	if err != nil {
		return err
	}
	if blocker := t.latest.blocker(dialog); blocker != nil {
		return covered(dialog.item, blocker)
	}
	if !dialog.Active {
		if err := t.raise(dialog); err != nil {
			return err
		}
	}
	if t.reply.Target == nil {
		t.reply.Target = &dialog.item.Element
	}
	if err := t.enterPath(dialog, path); err != nil {
		return err
	}

	before := t.latest
	answered := func(v *view) bool {
		return v.byKey[dialog.item.key] == nil || slices.ContainsFunc(v.applications(), func(s *surface) bool { return before.byKey[s.item.key] == nil })
	}
	if err := t.acceptFile(dialog, path); err != nil {
		return err
	}
	done, err := t.until(takeLimit, answered)
	switch {
	case err != nil:
		return err
	case !done:
		return notTaken(dialog, path)
	case t.latest.byKey[dialog.item.key] != nil:
		t.reply.Result = action.Donef("Entered %s in %s, which is still open behind another window.", action.Quote(path), dialog.item.Label())
	default:
		t.reply.Result = action.Donef("Chose %s in %s.", action.Quote(path), dialog.item.Label())
	}
	return nil
}

// acceptFile presses the dialog's button. Enter does, except in a browser's dialog, where it cancels.
func (t *turn) acceptFile(dialog *surface, path string) error {
	if t.latest.firstWindow(func(s *surface) bool { return s.PID == dialog.PID && s.reading.Page != nil }) == nil {
		return t.press("Return")
	}
	if err := t.closeMenus(); err != nil { // The completions.
		return err
	}
	// It is the button in the dialog's last corner.
	var accept *item
	corner := func(it *item) int { return it.area.Max.X + it.area.Max.Y }
	ready, err := t.until(reactLimit, func(v *view) bool {
		buttons := keep(v.items, func(it *item) bool { return it.window.ID == dialog.ID && it.Role == "button" })
		if len(buttons) == 0 {
			return false
		}
		accept = slices.MaxFunc(buttons, func(a, b *item) int { return corner(a) - corner(b) })
		return !accept.is(Disabled)
	})
	if err != nil {
		return err
	}
	if !ready {
		return notTaken(dialog, path)
	}
	return t.clickOn(accept)
}

// uploadByDialog gives a page its file through the browser's file dialog.
func (t *turn) uploadByDialog(r *action.BrowserRequest) error {
	if len(r.Paths) > 1 {
		return action.Errorf(action.Invalid, "the page takes its files from the file dialog, which takes one path, not %d", len(r.Paths)).Then("give one at a time")
	}
	path := files.Resolve(r.Paths[0])
	if _, err := os.Stat(path); err != nil {
		return files.Explain(path, err)
	}
	err := t.chooseFile(r.Target(), path)
	if err == nil {
		t.reply.Result = &action.BrowserResult{Summary: t.reply.Result.Text()}
	}
	return err
}

func notTaken(dialog *surface, path string) error {
	why := "it may not be of a kind that the dialog asks for"
	if info, err := os.Stat(path); err != nil {
		why = "there is no such file"
	} else if info.IsDir() {
		why = "that is a folder"
	}
	return action.Errorf(action.Failed, "%s was entered, but %s is still open: %s", action.Quote(path), dialog.item.Label(), why).
		Then("choose another path, click the dialog's own button, or close it with Escape")
}

func (t *turn) openFileDialog(opener action.Target) (*surface, error) {
	v, err := t.look()
	if err != nil {
		return nil, err
	}
	clicked := ""
	if v.fileDialog() == nil && opener.Given() {
		it, err := t.find(opener)
		if err == nil {
			err = enabled(it)
		}
		if err == nil {
			err = t.clickOn(it)
		}
		if err != nil {
			return nil, err
		}
		clicked = ", though " + it.Label() + " was clicked"
	}
	// The input just before may be about to open it.
	isOpen := func(v *view) bool { return v.fileDialog() != nil }
	open, err := t.until(takeLimit, isOpen)
	for end := time.Now().Add(loadLimit); err == nil && !open && t.activeIsBusy() && time.Now().Before(end); {
		open, err = t.until(reactLimit, isOpen)
	}
	if err != nil {
		return nil, err
	}
	if !open {
		return nil, action.Errorf(action.NotFound, "no file dialog is open%s", clicked).Then("open one with the application's button or menu")
	}
	// A dialog shows before it describes itself.
	if _, err := t.until(reactLimit, func(v *view) bool { return v.fileDialog() == nil || v.fileDialog().reading.Root != nil }); err != nil {
		return nil, err
	}
	if dialog := t.latest.fileDialog(); dialog != nil {
		return dialog, nil
	}
	return nil, ErrGone
}

// enterPath puts a path in the dialog's field, and leaves the keyboard there.
func (t *turn) enterPath(dialog *surface, path string) error {
	if err := t.focusPath(dialog); err != nil {
		return err
	}

	// Setting the text spares it the dialog's completion.
	if field := t.latest.focus(); field != nil && field.is(Editable) {
		if err := t.ask(field, SetValue, path); !errors.Is(err, ErrCannot) {
			if err == nil {
				_, err = t.settle(t.latest)
			}
			return err
		}
	}
	if err := t.press("ctrl+a"); err != nil {
		return err
	}
	if _, err := t.Input.Type(t.ctx, path); err != nil {
		return err
	}
	if _, err := t.settle(t.latest); err != nil {
		return err
	}
	// Only a completion is selected now. With none, this does nothing.
	if err := t.press("Delete"); err != nil {
		return err
	}
	_, err := t.settle(t.latest)
	return err
}

func (t *turn) focusPath(dialog *surface) error {
	if !t.latest.isGTKChooser(dialog) {
		field := t.latest.nameField(dialog)
		if field == nil {
			return ErrGone
		}
		if err := t.clickOn(field); err != nil {
			return err
		}
		_, err := t.settle(t.latest)
		return err
	}
	// The shortcut hides the field if that has the keyboard already, and brings it back the next time.
	for range 2 {
		if err := t.press("ctrl+l"); err != nil {
			return err
		}
		if _, err := t.settle(t.latest); err != nil {
			return err
		}
		if focus := t.latest.focus(); dialog.reading.Root == nil || focus != nil && focus.is(Editable) {
			return nil
		}
	}
	return action.Errorf(action.Failed, "%s shows no field for a path", dialog.item.Label()).Then("look, and choose the file in its list")
}

// activeIsBusy reports whether the active window's application is computing, or too busy to answer.
func (t *turn) activeIsBusy() bool {
	active := t.latest.active()
	return active != nil && (active.reading.overdue() || t.Programs.Busy([]int{active.PID}, time.Now()))
}
