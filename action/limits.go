package action

import (
	"time"
	"unicode/utf8"
)

// Limits bound what one call may ask for. The operator can set each.
type Limits struct {
	RequestBytes int `json:"request_bytes"`
	// FileBytes bounds a file that is read or written in one call.
	FileBytes int `json:"file_bytes"`
	// CommandSeconds ends a command whose caller gave no time-out and takes no jobs.
	CommandSeconds int `json:"command_seconds"`
	// OutputBytes bounds the text of one result.
	OutputBytes     int `json:"output_bytes"`
	TypedCharacters int `json:"typed_characters"`
	DragPoints      int `json:"drag_points"`
	Steps           int `json:"steps"`
	// UseDepth bounds how deep procedures call each other.
	UseDepth  int `json:"use_depth"`
	TreeNodes int `json:"tree_nodes"`
	// TreeMilliseconds is the time that each application gets to describe itself.
	TreeMilliseconds int `json:"tree_milliseconds"`
	// ReadAheadSeconds is how long after a look the next one is prepared for.
	ReadAheadSeconds int `json:"read_ahead_seconds"`
}

// DefaultLimits holds the limits of a new installation.
var DefaultLimits = Limits{
	RequestBytes:     16 << 20,
	FileBytes:        8 << 20,
	CommandSeconds:   120,
	OutputBytes:      2 << 20,
	TypedCharacters:  100_000,
	DragPoints:       1000,
	Steps:            200,
	UseDepth:         8,
	TreeNodes:        20_000,
	TreeMilliseconds: 2000,
	ReadAheadSeconds: 30,
}

// Check refuses a request that is over a limit.
func (l Limits) Check(r Request) error {
	switch r := r.(type) {
	case *TypeRequest:
		return withinLimit("the text's length", utf8.RuneCountInString(r.Text), l.TypedCharacters, "typed_characters", "use write_file or the clipboard")
	case *FillRequest:
		length := 0
		for _, f := range r.Fields {
			length += utf8.RuneCountInString(f.Value)
		}
		return withinLimit("the values' length", length, l.TypedCharacters, "typed_characters", "fill the long ones in calls of their own")
	case *DragRequest:
		return withinLimit("the number of points", len(r.Path), l.DragPoints, "drag_points", "split the path, or use fewer points with smooth")
	case *WriteFileRequest:
		return withinLimit("the content's size", r.size(), l.FileBytes, "file_bytes", "write it in parts with append, or use `cubicle cp`")
	case *StepsRequest:
		return withinLimit("the number of steps", len(r.Steps), l.Steps, "steps", "split the list")
	case *SkillRequest:
		return l.Check(&StepsRequest{Steps: r.Steps})
	}
	return nil
}

func withinLimit(what string, got, limit int, setting, next string) error {
	if got > limit {
		return Errorf(LimitExceeded, "%s is %d, over the limit of %d (%s)", what, got, limit, setting).Then("%s", next)
	}
	return nil
}

// TextBytes is the most text that a call's result may hold.
func (l Limits) TextBytes(b Budget) int {
	if b.TextBytes > 0 {
		return min(b.TextBytes, l.OutputBytes)
	}
	return l.OutputBytes
}

// Seconds is a span of time in an argument.
type Seconds float64

// Or converts s, and gives fallback if s was left out.
func (s Seconds) Or(fallback time.Duration) time.Duration {
	if s == 0 {
		return fallback
	}
	return time.Duration(float64(s) * float64(time.Second))
}

// maxSeconds is a year.
const maxSeconds = 365 * 24 * 3600

func (s Seconds) check(name string) error { return between(name, s, 0, maxSeconds) }

func between[N ~int | ~float64](name string, n, low, high N) error {
	if n < low || n > high {
		return Errorf(Invalid, "%s is %v", name, n).Then("give a value from %v to %v", low, high)
	}
	return nil
}

// lengthBetween is [between] for the number of characters in a text.
func lengthBetween(name, text string, low, high int) error {
	return between("the length of "+name, utf8.RuneCountInString(text), low, high)
}

// optional is [between] for a number that may be left out.
func optional[N ~int | ~float64](name string, n *N, low, high N) error {
	if n == nil {
		return nil
	}
	return between(name, *n, low, high)
}

// count says how many of the conditions hold.
func count(conditions ...bool) (n int) {
	for _, c := range conditions {
		if c {
			n++
		}
	}
	return n
}

// TimeAsked is how long the call's request says that it may take. It is zero for one that does not say.
func (c *Call) TimeAsked(l Limits) time.Duration {
	switch r := c.Request.(type) {
	case *ExecRequest:
		return r.Timeout.Or(time.Duration(l.CommandSeconds) * time.Second)
	case *WaitRequest:
		return r.Limit(c.Budget)
	case *OpenRequest:
		return r.Timeout.Or(0)
	case *AttachRequest:
		return r.Timeout.Or(0)
	}
	return 0
}
