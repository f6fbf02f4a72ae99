package lesson

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
)

// Who acts.
const (
	byAgent  = "agent"
	byPerson = "person"
)

// Why a text was not recorded.
const (
	maskedPassword = "password"
	maskedUnsure   = "unsure"
)

// moment is an action as it was made, or a note.
type moment struct {
	Time time.Time `json:"time"`
	By   string    `json:"by"`
	Note string    `json:"note,omitempty"`
	// Verb and Args are as in a call, without the computer.
	Verb string      `json:"verb,omitempty"`
	Args action.Step `json:"args"`
	action.Seen
	// Job is the one that a command went on as.
	Job    string `json:"job,omitempty"`
	Masked string `json:"masked,omitempty"`
	// Outside is as in [action.InspectResult].
	Outside bool `json:"outside,omitempty"`
	Frame   int  `json:"frame,omitempty"`
	// Hosts holds those that the computer reached during it, as HOST:PORT.
	Hosts []string `json:"hosts,omitempty"`
	// problem says why it cannot be replayed.
	problem string
	// signsIn says that it is a part of a sign-in that comes before the job.
	signsIn bool
}

func (m *moment) text(name string) string {
	text, _ := m.Args[name].(string)
	return text
}

func (m *moment) sign(kind string) *action.Sign {
	if i := slices.IndexFunc(m.Effect, func(s action.Sign) bool { return s.Kind == kind }); i >= 0 {
		return &m.Effect[i]
	}
	return nil
}

// toggles reports whether it sets a check box to a state.
func (m *moment) toggles() bool {
	return m.Verb == action.ElementVerb.Name && m.text("action") == "toggle" && m.Locator != nil && (m.text("value") == "true" || m.text("value") == "false")
}

var cellAddress = regexp.MustCompile(`^[A-Z]{1,3}\d+$`)

// onSheet reports whether its target is a spreadsheet's cell.
func (m *moment) onSheet() bool { return m.hits("cell") && cellAddress.MatchString(m.Locator.Name) }

// isUntargeted reports whether it is an agent's keys for whatever has the keyboard.
func (m *moment) isUntargeted() bool {
	hasTarget := m.Args["ref"] != nil || m.Args["name"] != nil || m.Args["x"] != nil || m.Args["locator"] != nil
	return m.By == byAgent && (m.Verb == action.Key.Name || m.Verb == action.Type.Name && !hasTarget)
}

// hits reports whether its target has one of the roles.
func (m *moment) hits(roles ...string) bool {
	return m.Locator != nil && slices.Contains(roles, m.Locator.Role)
}

// amend takes the signs that were seen later. Only the first sight of a typed text knew that text.
func (m *moment) amend(signs []action.Sign) {
	if len(signs) == 0 || signs[0].Kind == action.SignNothing && len(m.Effect) > 0 {
		return
	}
	if value := m.sign(action.SignValue); value != nil && !slices.Contains(signs, *value) && m.By == byPerson {
		signs = append([]action.Sign{*value}, signs...)
	}
	m.Effect = signs
}

// replayable reports whether a call belongs in a skill: it changes its computer, or waits for what no effect shows.
func replayable(request action.Request) bool {
	switch r := request.(type) {
	case *action.WaitRequest:
		return r.Ref == "" && r.Until != "stable" && r.Until != "load"
	case *action.LookRequest:
		return r.SaveTo != "" && r.Ref == ""
	case *action.ComputerRequest:
		return r.Action == "install"
	case *action.ConsoleRequest:
		return r.Action == "handoff"
	}
	verb := action.VerbOf(request)
	return verb != nil && verb.Guest && !verb.Streams && action.OpOf(request).Class != action.Read
}

var secretMarker = regexp.MustCompile(`\[secret:([^\]\s]+)\]`)

// momentOf reads an entry of a call that succeeded. It returns nil for a command that failed.
func momentOf(e *action.Entry) *moment {
	m := &moment{Time: e.Time, By: byAgent, Verb: e.Verb, Job: e.Job}
	if e.Failed || json.Unmarshal(e.Arguments, &m.Args) != nil {
		return nil
	}
	delete(m.Args, "computer")
	for _, host := range e.Network {
		if host.Outcome == action.HostAllowed {
			m.Hosts = append(m.Hosts, host.Address)
		}
	}
	if e.Seen != nil {
		m.Seen = action.Seen{Locator: e.Seen.Locator, To: e.Seen.To, Effect: e.Seen.Effect}
	} else {
		m.Seen = seenOf(e, m)
	}
	m.mask(e.Target)
	return m
}

// mask keeps a password out of a moment, and gives a secret that was typed out its name again.
func (m *moment) mask(target *action.Element) {
	field := textArgument[m.Verb]
	text := m.text(field)
	if text == "" {
		return
	}
	if found := secretMarker.FindStringSubmatch(text); found != nil && found[0] == text && m.Verb == action.Type.Name {
		delete(m.Args, field)
		m.Args["secret"] = found[1]
		return
	}
	if text != action.Hidden && !m.hits("password") && (target == nil || target.Role != "password") && (m.Locator == nil || !namesPassword(m.Locator)) {
		return
	}
	delete(m.Args, field)
	m.Masked = maskedPassword
	if m.Verb == action.ElementVerb.Name {
		m.Verb, m.Args["clear"] = action.Type.Name, true
		delete(m.Args, "action")
	}
}

var passwordWords = regexp.MustCompile(`(?i)pass(word|wort|phrase|code|wd)|` +
	`\b(pin|otp|totp|2fa|cv[vc]|secret|token|mot de passe|contraseña|(api|private|access) key|` +
	`(security|verification|one.time|recovery) code)\b`)

// namesPassword reports whether an ordinary field is, by what it is called, for a password.
func namesPassword(l *action.Locator) bool {
	return (l.Role == "textbox" || l.Role == "spinbutton") && passwordWords.MatchString(l.Name+" "+l.Label)
}

// seenOf makes what it can of an entry for which the guest gave no locator.
func seenOf(e *action.Entry, m *moment) (seen action.Seen) {
	// What lay under a point may have been only the window, or a large field.
	if t := e.Target; t != nil && e.Verb != action.Open.Name && e.Verb != action.Drag.Name && (t.Name != "" || m.Args["ref"] != nil) {
		switch {
		case t.Role == "word":
			seen.Locator = &action.Locator{Role: action.RoleWindow, Text: t.Name}
		case t.Role != action.RoleWindow && (m.Args["name"] == nil || !strings.Contains(m.text("name"), " > ")):
			seen.Locator = &action.Locator{Role: t.Role, Name: t.Name}
		case t.Role == action.RoleWindow && m.Args["x"] == nil || e.Verb == action.WindowVerb.Name:
			seen.Locator = &action.Locator{Role: action.RoleWindow, Window: t.Name}
		}
	}
	if e.Effect != nil {
		for _, w := range e.Effect.Opened {
			seen.Effect = append(seen.Effect, action.Sign{Kind: action.SignOpened, App: w.App, Name: w.Title})
		}
		for _, w := range e.Effect.Closed {
			seen.Effect = append(seen.Effect, action.Sign{Kind: action.SignClosed, App: w.App, Name: w.Title})
		}
	}
	return seen
}

// asStep gives a value the form that it has in a step.
func asStep(value any) action.Step { return steps.Recode[action.Step](value) }
