package windows

import (
	"cmp"
	"context"
	"strings"
	"unicode/utf8"

	"github.com/cubicle-computer/cubicle/action"
)

type keyboard struct {
	Operation string   `json:"operation" arg:"required" enum:"type,hotkey,press,release,hold"`
	Text      string   `json:"text,omitempty" doc:"For type"`
	Key       string   `json:"key,omitempty" doc:"For press, such as enter, tab or f5"`
	Keys      []string `json:"keys,omitempty" doc:"For hotkey, hold and release"`
	Presses   *int     `json:"presses,omitempty" doc:"For press. Default 1"`
	Interval  float64  `json:"interval,omitempty" doc:"Has no effect"`
	Pause     float64  `json:"pause,omitempty" doc:"Has no effect"`
	Handle    *int     `json:"window_handle,omitempty" doc:"Focus this window first"`
}

// keySpellings holds PyAutoGUI's names for keys that [action.Keys] spells otherwise.
var keySpellings = map[string]string{
	" ": "space", "+": "plus", "\n": "Return", "\r": "Return", "\t": "Tab",
	"winleft": "Super_L", "winright": "Super_R", "ctrlright": "Control_R", "shiftright": "Shift_R",
	"altright": "Alt_R", "optionleft": "Alt_L", "optionright": "Alt_R",
	"prtscr": "Print", "prntscrn": "Print", "add": "KP_Add", "subtract": "KP_Subtract", "multiply": "KP_Multiply", "divide": "KP_Divide", "decimal": "KP_Decimal",
	"num0": "KP_0", "num1": "KP_1", "num2": "KP_2", "num3": "KP_3", "num4": "KP_4", "num5": "KP_5", "num6": "KP_6", "num7": "KP_7", "num8": "KP_8", "num9": "KP_9",
}

func chordOf(keys []string) action.Keys {
	names := make([]string, len(keys))
	for i, key := range keys {
		key = cmp.Or(strings.TrimSpace(key), key)
		names[i] = cmp.Or(keySpellings[strings.ToLower(key)], key)
	}
	return action.Keys(strings.Join(names, "+"))
}

func (o *keyboard) run(ctx context.Context, c *call) *result {
	c.ignore(o.Interval != 0 || o.Pause != 0, "interval or pause", "keys go as fast as the application takes them")
	keys := o.Keys
	if o.Key != "" && (o.Operation == "press" || len(keys) == 0) {
		keys = []string{o.Key}
	}
	switch {
	case o.Operation == "type" && o.Text == "":
		return failure(missing("type", "text"))
	case o.Operation == "press" && o.Key == "":
		return failure(missing("press", "key"))
	case o.Operation != "type" && len(keys) == 0:
		return failure(missing(o.Operation, "keys"))
	case o.Presses != nil && *o.Presses < 1:
		return failure(missing(o.Operation, "presses of 1 or more"))
	}
	var window string
	if o.Handle != nil {
		window = c.window(ctx, *o.Handle).Ref
	}
	key := &action.KeyRequest{Keys: chordOf(keys), Window: window, After: atOnce}
	var request action.Request = key
	var data object
	switch {
	case o.Operation == "type":
		request, data = &action.TypeRequest{Text: o.Text, Target: action.Target{Window: window}, After: atOnce}, object{"text_length": utf8.RuneCountInString(o.Text)}
	case o.Operation == "press" && o.Presses != nil:
		key.Repeat = *o.Presses
	case o.Operation == "hold" && len(keys) == 1:
		key.Hold = "press"
	case o.Operation == "release":
		key.Hold = "release"
	}
	return success(data, "%s", ask[action.Done](ctx, c, request).Summary)
}
