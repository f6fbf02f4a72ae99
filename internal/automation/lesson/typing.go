package lesson

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/link/keysym"
)

const (
	// typingPause ends a run of typing, so that little is lost with the daemon. Runs in one field are joined again later.
	typingPause = 3 * time.Second
	// longestRun is less than an element's value shows.
	longestRun = 200
	// echoTime is how long a field gets to show what was typed.
	echoTime = 600 * time.Millisecond
)

// typing is a run of characters. They stay in memory until it is known that they are no password.
type typing struct {
	moment *moment
	// field had the keyboard before the first of them.
	field *action.Element
	text  []rune
	// pasted says that they came from the clipboard.
	pasted bool
	timer  *time.Timer
}

var modifiers = map[string]string{"Shift": "shift", "Control": "ctrl", "Alt": "alt", "Super": "super"}

// stepKeys holds the keys that a step spells in a plainer way.
var stepKeys = map[string]string{"KP_Enter": "Return", "Prior": "PageUp", "Next": "PageDown"}

// meaning returns a keysym's character, or else its name, or neither.
func meaning(sym uint32) (c rune, name string) {
	const functionKeys = 0xfd00
	c, name = keysym.Typed(sym)
	if c == 0 && sym < functionKeys { // A character of one of X's older sets, which only its field can tell.
		return unicode.ReplacementChar, ""
	}
	return c, cmp.Or(stepKeys[name], name)
}

func (r *recorder) key(sym uint32, down bool) {
	p := &r.person
	c, name := meaning(sym)
	side, _, _ := strings.Cut(name, "_")
	if name, isModifier := modifiers[side]; isModifier {
		p.held = slices.DeleteFunc(p.held, func(held string) bool { return held == name })
		if down {
			p.held = append(p.held, name)
			slices.SortFunc(p.held, strings.Compare)
		}
		return
	}
	plain := len(p.held) == 0 || slices.Equal(p.held, []string{"shift"})
	switch {
	case !down || c == 0 && name == "":
	case c != 0 && plain:
		r.typed(c)
	case name == "BackSpace" && plain && p.typing != nil && len(p.typing.text) > 0:
		p.typing.text = p.typing.text[:len(p.typing.text)-1]
	default:
		if c != 0 {
			name = strings.NewReplacer(" ", "space", "+", "plus").Replace(string(unicode.ToLower(c)))
		}
		r.chord(strings.Join(append(slices.Clone(p.held), name), "+"))
	}
}

func (r *recorder) chord(keys string) {
	p := &r.person
	m, there := r.next(action.Key, nil)
	switch keys {
	case "ctrl+c", "ctrl+x", "ctrl+shift+c", "ctrl+Insert":
		if !m.hits("terminal") || keys == "ctrl+shift+c" {
			p.copied, p.clipped = true, nil
		}
	case "ctrl+v", "ctrl+shift+v", "shift+Insert":
		// A text from the person's own clipboard will not be there for a replay.
		if text := r.clipboard(); text != nil && *text != "" && (p.clipped == nil || *p.clipped != *text) && there.Focus != nil && holdsText[there.Focus.Role] {
			m.Verb, p.typing = action.Type.Name, &typing{moment: m, field: there.Focus, text: []rune(*text), pasted: true, timer: r.endTypingLater()}
			return
		}
	}
	m.Args["keys"] = keys
	r.add(m, true)
}

var holdsText = map[string]bool{"textbox": true, "password": true, "spinbutton": true, "combobox": true, "terminal": true}

func (r *recorder) clipboard() *string {
	ctx, cancel := context.WithTimeout(r.ctx, lookLimit)
	defer cancel()
	reply, err := r.call(ctx, reader, &action.ClipboardRequest{On: action.On{Computer: r.computer}})
	if err != nil {
		return nil
	}
	return &reply.Result.(*action.ClipboardResult).Content
}

func (r *recorder) typed(c rune) {
	p := &r.person
	if p.typing == nil || p.typing.pasted || len(p.typing.text) >= longestRun {
		m, there := r.next(action.Type, nil)
		p.typing = &typing{moment: m, field: there.Focus, timer: r.endTypingLater()}
	}
	p.typing.text = append(p.typing.text, c)
	p.typing.timer.Reset(typingPause)
}

func (r *recorder) endTypingLater() *time.Timer {
	return time.AfterFunc(typingPause, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.recording {
			r.endTyping()
		}
	})
}

// endTyping records the run of typing, if there is one: with its text only if that was seen to go where anyone could read it.
func (r *recorder) endTyping() {
	t := r.person.typing
	if t == nil {
		return
	}
	r.person.typing = nil
	t.timer.Stop()
	m, typed := t.moment, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(t.text))
	switch {
	case typed == "":
		return
	case typed == " " && (t.field == nil || !holdsText[t.field.Role]) && !m.hits(action.RoleWindow):
		m.Verb, m.Args["keys"] = action.Key.Name, "space"
		r.add(m, true)
		return
	}
	// A field shows a secret that the operator has stored as its marker.
	typed = r.opts.Scrubbed(typed)
	var v verdict
	for deadline := time.Now().Add(echoTime); ; {
		now := r.look(action.InspectRequest{}, false)
		if cameLate(typed, t.field, now.Focus) {
			m.Locator, m.Outside, t.field = now.Locator, false, &action.Element{Ref: now.Focus.Ref, Role: now.Focus.Role}
		}
		v = judge(typed, m.Locator, t.field, now.Focus)
		if v.echoed || m.hits("password") || time.Now().After(deadline) || r.ctx.Err() != nil {
			break
		}
		time.Sleep(echoTime / 10)
	}
	m.Masked = v.masked
	if v.masked == "" {
		m.Args["text"] = v.text
		if v.shows != "" {
			m.Effect = []action.Sign{{Kind: action.SignValue, Value: v.shows}}
		}
		if v.replaces {
			m.Args["clear"] = true
		}
		m.mask(nil)
	}
	r.add(m, true)
}

// cameLate reports whether a text went to a field that the focus was still on its way to when the typing began.
func cameLate(text string, before, after *action.Element) bool {
	if after == nil || after.Value == "" || before != nil && (before.Ref == after.Ref || before.Role == "password") {
		return false
	}
	return after.Role == "password" || after.Role == "textbox" && after.Value == text
}

// verdict is what may be recorded of a text.
type verdict struct {
	text, masked string
	// echoed says that the field shows it: as shows says, as its whole value or a part. replaces says that it held another.
	echoed, replaces bool
	shows            string
}

// judge compares the element that had the keyboard before a text was typed with the one that has it afterwards.
func judge(text string, at *action.Locator, before, after *action.Element) verdict {
	isPassword := func(e *action.Element) bool {
		return e != nil && (e.Role == "password" || e.Value != "" && strings.Trim(e.Value, "•●") == "")
	}
	switch {
	case isPassword(before) || isPassword(after) || at != nil && namesPassword(at) || before != nil && before.Has("one character"):
		return verdict{masked: maskedPassword}
	case before == nil || after == nil || before.Ref != after.Ref:
		return verdict{masked: maskedUnsure}
	}
	bare := func(s string) string { return strings.Join(strings.Fields(s), "") }
	was, now, typed := bare(before.Value), bare(after.Value), bare(text)
	// Of a long text, an element shows the part around the caret.
	end := string([]rune(typed)[max(len([]rune(typed))-longestRun, 0):])
	switch {
	case typed == "":
		return verdict{text: text, echoed: true}
	case now == typed && after.Role != "terminal":
		return verdict{text: text, echoed: true, shows: "whole", replaces: was != ""}
	case strings.Count(now, end) > strings.Count(was, end) || now != was && strings.HasSuffix(now, end):
		return verdict{text: text, echoed: true, shows: "part"}
	case after.Role == "terminal": // What it does not echo is a password.
		return verdict{masked: maskedPassword}
	case now == was || !holdsText[after.Role] || strings.Trim(now, "*") == "":
		return verdict{masked: maskedUnsure}
	case was == "" && !strings.Contains(after.Value, "…") && !strings.HasPrefix(typed, now): // The field has reshaped it, as one for a date does.
		return verdict{text: after.Value, shows: "whole"}
	case strings.ContainsRune(text, unicode.ReplacementChar):
		return verdict{masked: maskedUnsure}
	}
	return verdict{text: text}
}
