package run

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

var browserApp = regexp.MustCompile(`(?i)chrom|edge`)

// screen is what was open before a row began on a computer that the rows share.
type screen struct {
	Windows []action.Window `json:"windows,omitempty"`
	Tabs    []action.Tab    `json:"tabs,omitempty"`
	// Touched holds the applications that the row has sent input to. "" stands for one that is not known.
	Touched []string `json:"touched,omitempty"`
	// Opens says that its first input opened a page or a window, as the next row's then will.
	Opens bool `json:"opens,omitempty"`
}

// note records a row's call, once that has been made. reply is nil if it failed.
func (s *screen) note(call *action.Call, reply *action.Reply) {
	op := call.Op()
	if s == nil || op.Class != action.Input {
		return
	}
	opens := op.Name == "open" || op.Name == "browser.navigate" || op.Name == "browser.new_tab"
	s.Opens = s.Opens || opens && len(s.Touched) == 0
	app := ""
	if reply != nil && reply.Seen != nil && reply.Seen.Locator != nil {
		app = reply.Seen.Locator.App
	}
	if !opens && !slices.Contains(s.Touched, app) {
		s.Touched = append(s.Touched, app)
	}
}

// readScreen returns what is open. A computer without a screen has nothing.
func (rs *Runs) readScreen(ctx context.Context, rec *record) (*screen, error) {
	on, s := action.On{Computer: rec.Run.Computer}, &screen{}
	reply, err := rs.patiently(ctx, &action.Call{Request: &action.WindowRequest{Action: "list", On: on}, Actor: rec.Actor})
	if action.Is(err, action.Unsupported) {
		return s, nil
	}
	if err != nil {
		return nil, err
	}
	s.Windows = reply.Result.(*action.WindowResult).Windows
	if !slices.ContainsFunc(s.Windows, func(w action.Window) bool { return browserApp.MatchString(w.App) }) {
		return s, nil
	}
	reply, err = rs.patiently(ctx, &action.Call{Request: &action.BrowserRequest{Action: "tabs", On: on}, Actor: rec.Actor})
	if err != nil {
		return nil, err
	}
	s.Tabs = reply.Result.(*action.BrowserResult).Tabs
	return s, nil
}

func (rs *Runs) noteScreen(ctx context.Context, o *openRun) (err error) {
	o.record.Screen, err = rs.readScreen(ctx, o.record)
	return err
}

// clearScreen closes what a stuck row has opened, so that the next does not begin on it. It reports whether that is all that the row has left.
func (rs *Runs) clearScreen(ctx context.Context, rec *record, isCutShort bool) bool {
	before := rec.Screen
	if before == nil || len(before.Touched) == 0 && !before.Opens && !isCutShort {
		return true
	}
	now, err := rs.readScreen(ctx, rec)
	if err != nil || before.sharesWindow(now) {
		return false
	}
	ok := true
	send := func(request action.Request) {
		action.SetComputer(request, rec.Run.Computer)
		_, err := rs.patiently(ctx, &action.Call{Request: request, Actor: rec.Actor})
		ok = ok && err == nil
	}
	answer := func(accept bool) { // Most often there is no dialog.
		_, _ = rs.call(ctx, rec.Actor, &action.BrowserRequest{Action: "dialog", Accept: &accept, On: action.On{Computer: rec.Run.Computer}})
	}
	leave := func(request *action.BrowserRequest) {
		answer(false)
		send(request)
		answer(true) // The page may ask whether to leave.
	}

	for _, tab := range now.Tabs {
		i := slices.IndexFunc(before.Tabs, func(old action.Tab) bool { return old.ID == tab.ID })
		switch {
		case i < 0 && len(now.Tabs) > 1:
			leave(&action.BrowserRequest{Action: "close_tab", Tab: tab.ID})
		case !tab.Current:
		case before.Opens || i < 0:
			leave(&action.BrowserRequest{Action: "navigate", URL: "about:blank"})
		case strings.Contains(before.Tabs[i].URL, "?"): // To load it again might send a form again.
			return false
		default:
			leave(&action.BrowserRequest{Action: "navigate", URL: "about:blank"})
			send(&action.BrowserRequest{Action: "navigate", URL: before.Tabs[i].URL})
		}
	}
	for _, w := range now.Windows {
		if before.isNew(w) {
			send(&action.WindowRequest{Action: "close", Window: w.Ref})
		}
	}
	now, err = rs.readScreen(ctx, rec)
	return ok && err == nil && !slices.ContainsFunc(now.Windows, before.isNew)
}

// isNew reports whether a window, other than the browser's, has opened since.
func (s *screen) isNew(w action.Window) bool {
	return !browserApp.MatchString(w.App) && !slices.ContainsFunc(s.Windows, func(old action.Window) bool { return old.Ref == w.Ref })
}

// sharesWindow reports whether the row may have typed into an application that was open before it, which nothing here can undo.
func (s *screen) sharesWindow(now *screen) bool {
	touched := slices.Clone(s.Touched)
	for _, w := range now.Windows {
		if slices.Contains(w.States, "active") {
			touched = append(touched, w.App)
		}
	}
	return slices.ContainsFunc(s.Windows, func(w action.Window) bool { return !browserApp.MatchString(w.App) && slices.Contains(touched, w.App) })
}
