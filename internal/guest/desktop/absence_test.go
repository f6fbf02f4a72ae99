package desktop

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

func TestAbsenceNeedsAWholeReading(t *testing.T) {
	root := &Node{Handle: deadHandle{}, Children: []*Node{{Key: "a", Role: "button", Name: "Other", Bounds: image.Rect(0, 0, 9, 9)}}}
	for name, c := range map[string]struct {
		reading Reading
		missing action.Code
	}{
		"whole":  {Reading{Root: root}, action.NotFound},
		"cut":    {Reading{Root: root, Cut: true}, action.LimitExceeded},
		"late":   {Reading{Root: root, Cut: true, Late: true}, action.Unavailable},
		"frozen": {Reading{Frozen: true}, action.Unavailable},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := &stage{pixels: picture.FrameOf(image.NewRGBA(image.Rect(0, 0, 320, 200))), reading: c.reading}
			refs := 0
			d := New(Platform{Screen: s, Input: s, Windows: s, Tree: s, Programs: s, Pages: noPages{}}, &s.activity, func() int { refs++; return refs })
			do := func(r action.Request) (*action.Reply, error) {
				return d.Handle(t.Context(), &action.Call{Verb: action.VerbOf(r), Request: r})
			}
			whole := c.missing == action.NotFound
			if _, err := do(&action.WaitRequest{Until: "gone", Value: "Save", Timeout: 1}); (err == nil) != whole {
				t.Errorf("%s: until=gone gave %v", name, err)
			}
			if reply, err := do(&action.FindRequest{Until: "absent", Name: "Save"}); err != nil || reply.Result.(*action.FindResult).Met != whole {
				t.Errorf("%s: until=absent gave %v, %v", name, reply, err)
			}
			if _, err := do(&action.ClickRequest{Target: action.Target{Name: "Save"}}); !action.Is(err, c.missing) {
				t.Errorf("%s: a click gave %v", name, err)
			}
		})
	}
}

// deadHandle belongs to a window that hides nothing.
type deadHandle struct{ Handle }

func (deadHandle) Read(context.Context, bool) (*Node, error) { return &Node{}, nil }

func TestOnlyATerminalsNewOutputCounts(t *testing.T) {
	for _, c := range []struct{ was, typed, now, want string }{
		{"$ make\nOK\n$", "make", "$ make\nOK\n$ make", ""},
		{"$ make\nOK\n$", "make", "$ make\nOK\n$ make\nOK\n$", "ok$"},
		{"$", "false && echo OK", "$ false && echo OK\n$", "$"},
		{"$ false && echo OK", "", "$ false && echo OK\n$", "$"},
		{"one\nOK\n$ \n\n", "ls", "OK\n$ ls\na\n$", "a$"},
		{"OK\n$", "clear; echo OK", "OK\n$ ", ""},
	} {
		if got := (&baseline{typed: c.typed}).output(c.was, c.now); got != c.want {
			t.Errorf("from %q to %q: got %q, want %q", c.was, c.now, got, c.want)
		}
	}
}

func TestANewDialogIsNotPushedOutOfAReply(t *testing.T) {
	onStage(t, func(s *stage, do func(action.Request) string) {
		tree := func(state State, more ...*Node) {
			bar := &Node{Role: "toolbar", Name: "Tools"}
			var labels []*Node
			for i := range 300 {
				bar.Children = append(bar.Children, &Node{Key: fmt.Sprint(i), Role: "button", Name: fmt.Sprint("Tool ", i), State: state, Bounds: s.Bounds()})
				labels = append(labels, &Node{Role: "textbox", Name: fmt.Sprint("Field ", i), Value: fmt.Sprint(state)})
			}
			s.show(false, slices.Concat([]*Node{bar}, labels, more)...)
		}
		tree(0)
		s.onKey = func() { tree(Disabled, &Node{Role: "dialog", Name: "Save changes?"}) }
		got := do(&action.KeyRequest{Keys: "F1"})
		if !strings.Contains(got, `dialog "Save changes?"`) || strings.Count(got, `"Tool `) > 30 || len(got) > effectBytes*3/2 {
			t.Errorf("%d bytes:\n%s", len(got), got)
		}
	})
}

// reader is an OCR that reads one word in each row that has a blue pixel, and records what it was given.
type reader struct {
	Programs
	given []image.Rectangle
}

func (r *reader) ReadText(_ context.Context, f picture.Frame) (words []Word, _ error) {
	r.given = append(r.given, f.Rect)
	for y := f.Rect.Min.Y; y < f.Rect.Max.Y; y++ {
		if at := slices.Index(f.Row(y), 200); at >= 0 {
			words = append(words, Word{fmt.Sprint(y), image.Rect(-15, y-5, 15, y+5).Add(image.Pt(f.Rect.Min.X+at/4, 0))})
		}
	}
	return words, nil
}

func TestOCRReadsOnlyWhatChanged(t *testing.T) {
	var s scans
	ocr := &reader{}
	for _, step := range []struct {
		rows     []int
		mostRead int
	}{{[]int{50, 300}, 800}, {[]int{50, 300}, 0}, {[]int{50, 600}, 5}, {[]int{5, 200, 400, 790}, 15}} {
		f := picture.FrameOf(image.NewRGBA(image.Rect(0, 0, 1000, 800)))
		for _, y := range step.rows {
			f.Row(y)[4*(y+20)] = 200
		}
		ocr.given = nil
		words, err := s.read(t.Context(), ocr, f)
		var got []int
		for _, w := range words {
			if at := centre(w.Bounds); at.X == at.Y+20 {
				got = append(got, at.Y)
			}
		}
		read := 0
		for _, area := range ocr.given {
			read += area.Dx() * area.Dy() / 1000
		}
		if err != nil || !slices.Equal(got, step.rows) || read > step.mostRead {
			t.Errorf("want words at %v from at most %d thousand pixels: got %v from %d, %v", step.rows, step.mostRead, got, read, err)
		}
	}
}

// longField holds a long text, or does not give it in time.
type longField struct {
	Handle
	text string
	err  error
}

func (f longField) Text(context.Context) (string, error) { return f.text, f.err }

func TestALongTextIsSearchedWholeOrSaysSo(t *testing.T) {
	for name, field := range map[string]longField{
		"read":     {text: strings.Repeat("hay\n", 100_000) + "needle"},
		"too slow": {err: ErrFrozen},
	} {
		synctest.Test(t, func(t *testing.T) {
			s, d := newStage()
			s.show(false, &Node{Role: "textbox", Name: "Log", Value: "hay…", State: Partial | Editable, Handle: field})
			do := func(r action.Request) (*action.Reply, error) {
				return d.Handle(t.Context(), &action.Call{Verb: action.VerbOf(r), Request: r})
			}
			reply, err := do(&action.LookRequest{Find: "needle"})
			if err != nil {
				t.Fatal(err)
			}
			found := len(reply.Result.(*action.LookResult).Elements) == 1
			if found != (field.err == nil) || found == (len(reply.Notes) > 0) {
				t.Errorf("%s: look gave %+v with the notes %q", name, reply.Result, reply.Notes)
			}
			if _, err := do(&action.WaitRequest{Until: "gone", Value: "needle", Timeout: 0.2}); !action.Is(err, action.Timeout) {
				t.Errorf("%s: until=gone gave %v", name, err)
			}
			reply, err = do(&action.FindRequest{Until: "absent", Contains: "needle"})
			if err != nil || reply.Result.(*action.FindResult).Met {
				t.Errorf("%s: until=absent gave %v, %v", name, reply, err)
			}
		})
	}
}

// lateSession is a stage whose panel shows at one time, and describes itself at a later one.
type lateSession struct {
	*stage
	shows, describes time.Time
}

func (s lateSession) List() ([]Window, error) {
	time.Sleep(time.Millisecond)
	if time.Now().Before(s.shows) {
		return nil, nil
	}
	return []Window{{ID: 1, PID: 1, Kind: Panel, Frame: s.Bounds(), Client: s.Bounds()}}, nil
}

func (s lateSession) Read(context.Context, []Window, action.Limits) map[uint64]Reading {
	if time.Now().Before(s.describes) {
		return nil
	}
	return map[uint64]Reading{1: s.reading}
}

func TestANameWaitsForAPanelThatIsStarting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, d := newStage()
		s.show(false, &Node{Role: "button", Name: "Applications"})
		late := lateSession{s, time.Now().Add(4 * time.Second), time.Now().Add(7 * time.Second)}
		d.Windows = late
		d.Tree = late
		if err := d.AwaitSession(t.Context(), time.Second); err != nil {
			t.Fatal(err)
		}
		it, err := d.newTurn(t.Context()).find(action.Target{Name: "Applications"})
		if err != nil || it.Role != "button" {
			t.Errorf("got %v, %v", it, err)
		}
	})
}
