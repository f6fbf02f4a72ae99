package desktop

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cubicle-computer/cubicle/action"
)

// setValue replaces all that a field holds, without keys where the field allows that.
func (t *turn) setValue(it *item, value string) error {
	t.notePassword(it)
	value = lineEnds.Replace(value)
	switch {
	case it.Role == "slider" || it.Role == "spinbutton" && (value != "" || !it.is(Editable)):
		return t.setNumber(it, value)
	case !it.is(Editable) || it.Role == "terminal":
		return ErrCannot
	}
	if err := t.checkText(it, value); err != nil {
		return err
	}
	if it.Role != "paragraph" || !strings.Contains(value, "\n") && !t.inSheetWindow(it) {
		before, _ := t.contents(it) // Without it, the field is not read back, and the reply says so.
		before.Start, before.End = 0, before.length()
		if err := t.setAndLeave(it, value); err == nil {
			w := write{field: it, text: value, before: before}
			if err := t.readBack(w); !it.isField() || !t.ignored(w, err) {
				return err
			}
		} else if !errors.Is(err, ErrCannot) || !it.isField() {
			return err
		}
	}
	return t.retype(it, value)
}

// retype is setValue for a field that takes text only where the caret is.
func (t *turn) retype(it *item, value string) error {
	field, err := t.focusItem(it)
	if err != nil {
		return err
	}
	if err := cmp.Or(t.checkFocus("nothing was typed"), t.checkTextArrives(field)); err != nil {
		return err
	}
	how := typing{replace: true}
	w, err := t.prepare(field, how)
	if err != nil {
		return err
	}
	if !w.before.Multiline && strings.ContainsAny(value, "\t\n") {
		return action.Errorf(action.Invalid, "%s takes only keys, and a tab or a line end would leave it", it.Label()).
			Then("nothing was changed; give a value without them")
	}
	w.text = value
	return t.put(w, how)
}

var pickerForms = map[string]*regexp.Regexp{
	"date":           regexp.MustCompile(`^\d{4}-\d\d-\d\d$`),
	"time":           regexp.MustCompile(`^\d\d:\d\d`),
	"month":          regexp.MustCompile(`^\d{4}-\d\d$`),
	"week":           regexp.MustCompile(`^\d{4}-W\d\d$`),
	"datetime-local": regexp.MustCompile(`^\d{4}-\d\d-\d\d[T ]\d\d:\d\d`),
	"color":          regexp.MustCompile(`^#[[:xdigit:]]{6}$`),
}

// isPicker reports whether a field of a page has keys that depend on the locale, and a value that does not.
func (it *item) isPicker() bool {
	return slices.ContainsFunc(it.States, func(state string) bool { return pickerForms[state] != nil })
}

// checkText refuses a value that a field can be seen not to take, before that loses what it holds.
func (t *turn) checkText(it *item, value string) error {
	for _, kind := range it.States {
		if form := pickerForms[kind]; form != nil && value != "" && !form.MatchString(value) {
			return action.Errorf(action.Invalid, "%s takes a %s, not %s", it.Label(), kind, action.Quote(action.Shorten(value, 60))).
				Then("a date is YYYY-MM-DD, a time HH:MM, both YYYY-MM-DDTHH:MM, a month YYYY-MM, a week YYYY-Wnn, and a colour #rrggbb")
		}
	}
	if !it.is(InPage) || !strings.ContainsAny(value, "\r\n") {
		return nil
	}
	if now, err := t.contents(it); err == nil && !now.Multiline {
		return action.Errorf(action.Invalid, "%s takes one line, and the value has several", it.Label()).Then("give one line")
	}
	return nil
}

func parseNumber(it *item, value string) (float64, error) {
	number, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0, action.Errorf(action.Invalid, "%s takes a number, not %s", it.Label(), action.Quote(action.Shorten(value, 40))).
			Then("give one such as 12 or 0.5")
	}
	return number, nil
}

// CheckRange refuses a number outside a control's range. A control whose ends are equal has none.
func CheckRange(number, low, high float64) error {
	if low < high && (number < low || number > high) {
		return action.Errorf(action.Invalid, "%v is outside the control's range", number).Then("give a value from %v to %v", low, high)
	}
	return nil
}

// checkNumber refuses what a slider or a spin button would, before anything is written.
func (t *turn) checkNumber(it *item, value string) error {
	number, err := parseNumber(it, value)
	if err != nil {
		return err
	}
	err = it.node.Handle.Do(t.ctx, CheckNumber, strconv.FormatFloat(number, 'f', -1, 64))
	if action.Is(err, action.Invalid) {
		return err
	}
	return nil // The write itself meets any other error.
}

func (t *turn) setNumber(it *item, value string) error {
	want, err := parseNumber(it, value)
	if err != nil {
		return err
	}
	value = strconv.FormatFloat(want, 'f', -1, 64)
	if it.is(InPage) { // A page takes any number, and corrects it only when the field is left.
		if err := t.checkNumber(it, value); err != nil {
			return err
		}
	}
	err = t.setAndLeave(it, value)
	if errors.Is(err, ErrCannot) && it.isField() {
		return t.retype(it, value)
	}
	if errors.Is(err, ErrCannot) && it.is(InPage) {
		err = t.stepTo(it, want)
	}
	if err != nil {
		return err
	}
	if it.Role == "spinbutton" { // It may correct itself when it is left. A slider may move on by right, as a player's does.
		t.verify = func(*view) error {
			if err := t.readBackNumber(it, want); action.Is(err, action.Mismatch) {
				return err
			}
			return nil // The control may have gone.
		}
	}
	return t.readBackNumber(it, want)
}

// stepTo moves a slider that a page draws itself, with the arrow keys, until it is at a number or cannot get nearer.
func (t *turn) stepTo(slider *item, want float64) error {
	const mostKeys = 1000
	position := func() (float64, error) {
		n, err := slider.node.Handle.Read(t.ctx, false)
		if err != nil {
			return 0, err
		}
		if numbers := amounts(n.Value); len(numbers) > 0 {
			return numbers[len(numbers)-1], nil
		}
		return 0, ErrCannot
	}
	at, err := position()
	if err != nil {
		return err
	}
	if err := t.focusQuietly(slider); err != nil {
		return err
	}

	// The first key shows how long a step is.
	for keys, left := 1, mostKeys; at != want && keys > 0 && keys <= left; {
		key := action.Keys("Right")
		if want < at {
			key = "Left"
		}
		for range keys {
			if err := t.press(key); err != nil {
				return err
			}
		}
		if _, err := t.settle(t.latest); err != nil {
			return err
		}
		was := at
		if at, err = position(); err != nil {
			return err
		}
		if math.Abs(want-at) >= math.Abs(want-was) {
			break
		}
		left -= keys
		step := math.Abs(at-was) / float64(keys)
		keys = int(math.Round(math.Abs(want-at) / step))
	}
	return nil
}

// focusQuietly gives the keyboard to a control without a click, which would move a slider.
func (t *turn) focusQuietly(it *item) error {
	if err := t.focusWindow(it.window.item.Ref); err != nil {
		return err
	}
	if err := t.ask(it, Focus, ""); err != nil {
		return err
	}
	focused, err := t.until(reactLimit, it.hasFocusIn)
	if err != nil || !focused {
		return cmp.Or(err, ErrCannot)
	}
	return cmp.Or(t.checkFocus("no key was pressed"), t.checkTextArrives(t.latest.focus()))
}
