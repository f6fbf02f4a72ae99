package desktop

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/files"
)

const (
	// handOverLimit is how long a window may take to show once the program that was started has ended well.
	handOverLimit = 3 * time.Second
	// describeLimit is how long a new window may take to describe its controls.
	describeLimit = 2 * time.Second
)

func (t *turn) open(r *action.OpenRequest) error {
	before, err := t.look()
	if err != nil {
		return err
	}
	if _, inBrowser := asWebAddress(&action.OpenRequest{Target: r.App}); inBrowser {
		address, err := argumentOf(r)
		if err != nil {
			return err
		}
		return t.openPage(address)
	}
	if address, isWeb := asWebAddress(r); isWeb && r.App == "" {
		return t.openPage(address)
	}
	t.markInput()
	launch, err := t.launch(r)
	if err != nil {
		return err
	}
	t.reply.Result = action.Donef("Started %s.", launch.What)
	if r.NoWait {
		return nil
	}

	limit := r.Timeout.Or(30 * time.Second)
	if t.budget.Patience > 0 {
		limit = min(limit, t.budget.Patience*9/10)
	}
	deadline := time.Now().Add(limit)
	var shown *surface
	// A splash screen goes again, as do windows of a desktop that is still starting.
	for shown == nil || !t.latest.hasApplication(shown) && time.Now().Before(deadline) {
		shown, err = t.awaitWindow(launch, r.Target, before, limit, deadline)
		if err != nil {
			return err
		}
		if shown == nil {
			t.reply.Result = action.Donef("Ran %s, which ended without a new window.", launch.What)
			return nil
		}
		if err := t.awaitReady(shown, deadline); err != nil {
			return err
		}
	}

	t.reply.Result, t.reply.Target = action.Donef("Opened %s.", launch.What), &shown.item.Element
	t.verify = func(after *view) error {
		select {
		case <-launch.Ended:
			if after.byKey[shown.item.key] == nil && launch.Failure() != "" {
				return crashed(launch)
			}
		default:
		}
		return nil
	}
	// A desktop that is still starting can leave the keyboard with its background, where the next keys would be lost.
	if now := t.latest.byKey[shown.item.key]; t.latest.active() == nil && now != nil && !now.window.Minimized {
		_ = t.raise(now.window) // It is open all the same, and the effect says that it is not active.
	}
	return nil
}

func (v *view) hasApplication(s *surface) bool {
	now := v.byKey[s.item.key]
	return now != nil && now.window.Kind == Application
}

// awaitWindow returns the window that a launch leads to, or nil if the program ends well without one.
func (t *turn) awaitWindow(launch *Launch, target string, before *view, limit time.Duration, deadline time.Time) (shown *surface, err error) {
	// idle is since when the launcher has ended, and nothing that could still open a window has been at work.
	var ended, idle time.Time
	_, err = t.until(time.Until(deadline), func(v *view) bool {
		select {
		case <-launch.Ended:
			if ended.IsZero() {
				ended = time.Now()
			}
		default:
		}
		shown = answering(before, v, !ended.IsZero())
		var others []int
		if time.Since(ended) < takeLimit { // One of them may be playing a film.
			others = v.processes()
		}
		if ended.IsZero() || idle.IsZero() || t.Programs.Busy(others, t.sent) {
			idle = time.Now()
		}
		// A window that was there before may have changed by itself, as a browser does that is loading its tabs.
		certain := shown != nil && (before.byKey[shown.item.key] == nil || v.mentions(shown, target))
		return certain || !ended.IsZero() && (launch.Failure() != "" || time.Since(idle) > handOverLimit)
	})
	switch {
	case err != nil || shown != nil:
	case ended.IsZero():
		return nil, action.Errorf(action.Timeout, "%s is running, but showed no window in %v", launch.What, limit).
			Then("wait until=window, or run it with exec to see its output")
	case launch.Failure() != "":
		return nil, crashed(launch)
	case time.Since(idle) <= handOverLimit:
		return nil, action.Errorf(action.Timeout, "%s showed no window in %v, but a program is still at work", launch.What, limit).Then("wait until=window")
	}
	return shown, err
}

// mentions reports whether a window's title, its application or its page's address has the name of a file or a program.
func (v *view) mentions(s *surface, target string) bool {
	name := filepath.Base(strings.TrimSpace(target))
	name = cmp.Or(strings.TrimSuffix(name, filepath.Ext(name)), name)
	text := s.item.Name + "\n" + s.App
	if v.page != nil && v.page.window == s {
		text += "\n" + v.page.Value
	}
	return strings.Contains(foldText(text), foldText(name))
}

// launch starts the target, or the application that is to open it.
func (t *turn) launch(r *action.OpenRequest) (*Launch, error) {
	if r.App == "" {
		return t.Programs.Start(r.Target, r.Kind)
	}
	argument, err := argumentOf(r)
	if err != nil {
		return nil, err
	}
	launch, err := t.Programs.Start(r.App, "app", argument)
	if err == nil {
		launch.What = action.Quote(argument) + " in " + launch.What
	}
	return launch, err
}

// argumentOf returns a target as a URL or as the whole path of a file that exists, so that no application takes it for an option.
func argumentOf(r *action.OpenRequest) (string, error) {
	target := strings.TrimSpace(r.Target)
	if u, err := url.Parse(target); err == nil && r.Kind != "file" && len(u.Scheme) > 1 && strings.Contains(target, "://") {
		return target, nil
	}
	path := files.Resolve(target)
	if _, err := os.Stat(path); err != nil {
		return "", files.Explain(path, err)
	}
	return path, nil
}

// processes returns those that have a window, to which a launcher may hand its file. A browser is left out, since it is never at rest.
func (v *view) processes() (pids []int) {
	for _, s := range v.applications() {
		if s.reading.Page == nil {
			pids = append(pids, s.PID)
		}
	}
	return pids
}

// awaitReady waits for a new window's controls. An application that is too busy starting to answer
// gets until the deadline, since some throw away the keys that come in that time.
func (t *turn) awaitReady(shown *surface, deadline time.Time) error {
	described, err := t.until(describeLimit, func(v *view) bool {
		now := v.byKey[shown.item.key]
		return now == nil || len(v.under(now)) > 1
	})
	if err != nil || described || shown.answersIn(t.latest) {
		return err
	}
	ready, err := t.until(time.Until(deadline), shown.answersIn)
	if err == nil && !ready {
		t.reply.Notef("It is still starting, and may lose input. First use wait with until=element.")
	}
	return err
}

func crashed(launch *Launch) error {
	return action.Errorf(action.Failed, "%s %s", launch.What, launch.Failure()).Then("mend the cause, and open it again")
}

// answering returns the window that a launch led to: a new one or, if the
// program handed over to one that was running, one that came forward or took a new title.
func answering(before, now *view, handedOver bool) *surface {
	return now.firstWindow(func(s *surface) bool {
		was := before.byKey[s.item.key]
		return s.Kind == Application && (was == nil || handedOver && s.Active && (!was.window.Active || was.Name != s.item.Name))
	})
}
