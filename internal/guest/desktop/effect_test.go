package desktop

import (
	"context"
	"fmt"
	"image"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
)

// stage is a platform with one window, which marks the pixels under a pressed button. A test decides when it draws or is slow.
type stage struct {
	Input
	Windows
	Programs
	activity Activity
	pixels   picture.Frame
	at       image.Point
	pressed  bool
	shut     atomic.Bool
	// windows, if set, take the place of the usual one.
	windows atomic.Pointer[[]Window]
	reading Reading
	// onKey runs when a key goes down.
	onKey func()
	// onStart runs beside a program that has been started.
	onStart       func()
	launcherEnded chan struct{}
	// timers are when the application means to wake, and onRead runs during each reading.
	timers []time.Time
	onRead func()
}

type noPages struct{ Pages }

func (noPages) Read(context.Context, []Window, action.Limits, Coverage) map[uint64]Reading {
	return map[uint64]Reading{}
}
func (noPages) Dialog() *PageDialog         { return nil }
func (noPages) Current() uint64             { return 0 }
func (noPages) News(bool) []string          { return nil }
func (noPages) Busy(time.Time) (bool, bool) { return false, false }

func (s *stage) Bounds() image.Rectangle               { return s.pixels.Rect }
func (s *stage) Capture(use func(picture.Frame)) error { use(s.pixels); return nil }
func (s *stage) Flush() error                          { return nil }
func (s *stage) AwaitManager() error                   { return nil }
func (s *stage) CatchUp(context.Context)               {}
func (s *stage) Busy([]int, time.Time) bool            { return false }

// List takes a moment, since the clock of a test stands still otherwise.
func (s *stage) List() ([]Window, error) {
	time.Sleep(time.Millisecond)
	if s.shut.Load() {
		return nil, nil
	}
	if windows := s.windows.Load(); windows != nil {
		return *windows, nil
	}
	return []Window{{ID: 1, PID: 1, Title: "Stage", Frame: s.Bounds(), Client: s.Bounds(), Active: true}}, nil
}

func (s *stage) Read(context.Context, []Window, action.Limits) map[uint64]Reading {
	reading := s.reading
	if s.onRead != nil {
		s.onRead()
	}
	return map[uint64]Reading{1: reading}
}

func (s *stage) Key(_ context.Context, _ string, down bool) error {
	if down {
		s.onKey()
	}
	return nil
}

func (s *stage) Start(string, string, ...string) (*Launch, error) {
	go s.onStart()
	return &Launch{Ended: s.launcherEnded, Failure: func() string { return "" }}, nil
}

func (s *stage) Button(_ Button, down bool) {
	s.pressed = down
	s.Move(s.at)
}

func (s *stage) Move(to image.Point) {
	s.at = to
	if s.pressed {
		time.Sleep(time.Millisecond)
		copy(s.pixels.Row(to.Y)[4*to.X:], strings.Repeat("\xff", 4*8))
		s.activity.Drawn(image.Rect(0, 0, 8, 1).Add(to))
	}
}

// paintSlowly draws as a program that starts does.
func (s *stage) paintSlowly() {
	for range 5 {
		time.Sleep(400 * time.Millisecond)
		s.activity.Drawn(s.Bounds())
	}
}

func (s *stage) show(late bool, nodes ...*Node) {
	for _, n := range nodes {
		n.Key, n.Bounds = n.Name, s.Bounds()
	}
	s.reading = Reading{Root: &Node{Children: nodes}, Cut: late, Late: late}
}

func newStage() (*stage, *Desktop) {
	s := &stage{pixels: picture.FrameOf(image.NewRGBA(image.Rect(0, 0, 320, 200)))}
	s.show(false)
	refs := 0
	return s, New(Platform{Screen: s, Input: s, Windows: s, Tree: s, Programs: s, Pages: noPages{}}, &s.activity, func() int { refs++; return refs })
}

// onStage runs a test whose do returns the text of a request's effect.
func onStage(t *testing.T, test func(s *stage, do func(action.Request) string)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		s, d := newStage()
		test(s, func(r action.Request) string {
			reply, err := d.Handle(t.Context(), &action.Call{Verb: action.VerbOf(r), Request: r})
			if err != nil {
				t.Fatal(err)
			}
			return reply.Effect.Text()
		})
	})
}

func TestOpenWaitsPastASplashScreen(t *testing.T) {
	onStage(t, func(s *stage, do func(action.Request) string) {
		s.shut.Store(true)
		s.onStart = func() {
			s.shut.Store(false)
			time.Sleep(time.Second)
			s.shut.Store(true)
			time.Sleep(5 * time.Second)
			s.shut.Store(false)
		}
		if got := do(&action.OpenRequest{Target: "stage"}); !strings.Contains(got, `window "Stage"`) {
			t.Errorf("the reply came with no window: %s", got)
		}
	})
}

func TestOpenIsNotAnsweredByAnotherWindowsNewTitle(t *testing.T) {
	onStage(t, func(s *stage, do func(action.Request) string) {
		s.show(false, &Node{Role: "button", Name: "Reload"})
		s.launcherEnded = make(chan struct{})
		s.onStart = func() {
			close(s.launcherEnded)
			other := Window{ID: 1, PID: 1, Title: "News", Frame: s.Bounds(), Client: s.Bounds(), Active: true}
			s.windows.Store(&[]Window{other})
			time.Sleep(2 * time.Second)
			editor := Window{ID: 2, PID: 2, Title: "Editor", Frame: s.Bounds(), Client: s.Bounds(), Active: true}
			other.Active = false
			s.windows.Store(&[]Window{editor, other})
		}
		if got := do(&action.OpenRequest{Target: "letter.txt"}); !strings.Contains(got, `window "Editor"`) {
			t.Errorf("the reply came before the window: %s", got)
		}
	})
}

func TestANameWaitsForAPanelThatIsStillEmpty(t *testing.T) {
	onStage(t, func(s *stage, do func(action.Request) string) {
		s.windows.Store(&[]Window{{ID: 1, PID: 1, Kind: Panel, Frame: s.Bounds(), Client: s.Bounds()}})
		filled := time.Now().Add(2 * time.Second)
		s.onRead = func() {
			if time.Now().After(filled) {
				s.show(false, &Node{Role: "button", Name: "Applications"})
			}
		}
		do(&action.ClickRequest{Target: action.Target{Name: "Applications"}})
		if s.at == (image.Point{}) {
			t.Error("the pointer never came to the button")
		}
	})
}

func TestDrawingIsSeenJustAfterASlowStart(t *testing.T) {
	onStage(t, func(s *stage, do func(action.Request) string) {
		s.paintSlowly()
		if got := do(&action.DragRequest{Path: []action.Point{{X: 20, Y: 50}, {X: 220, Y: 90}}}); !strings.Contains(got, "208x41 at 20,50") {
			t.Errorf("a drag: %s", got)
		}
	})
	onStage(t, func(s *stage, do func(action.Request) string) {
		s.shut.Store(true)
		s.onKey = func() {
			s.shut.Store(false)
			s.paintSlowly()
		}
		do(&action.KeyRequest{Keys: "F1"})
		if got := do(&action.ClickRequest{Target: action.Target{X: new(20), Y: new(50)}}); !strings.Contains(got, "8x1 at 20,50") {
			t.Errorf("a click in a new window: %s", got)
		}
	})
}

func TestWhatASlowReadingMissesIsNeitherGoneNorNew(t *testing.T) {
	onStage(t, func(s *stage, do func(action.Request) string) {
		s.show(false, &Node{Role: "button", Name: "Bold"}, &Node{Role: "button", Name: "Sum", State: Focused})
		for _, step := range []struct {
			late  bool
			nodes []*Node
			want  string
		}{
			{true, []*Node{{Role: "button", Name: "Bold"}}, `[e1] window "Stage" was not read in time, so changes in it may be missing.`},
			{false, []*Node{{Role: "button", Name: "Bold"}, {Role: "button", Name: "Sum", State: Focused}, {Role: "button", Name: "Undo"}},
				"New:\n[e4] button \"Undo\""},
			{false, []*Node{{Role: "button", Name: "Bold"}, {Role: "button", Name: "Undo"}}, `Gone: [e3] button "Sum"`},
		} {
			s.onKey = func() { s.show(step.late, step.nodes...) }
			if got := strings.TrimSpace(do(&action.KeyRequest{Keys: "F1"})); got != step.want {
				t.Errorf("got:\n%s\nwant:\n%s", got, step.want)
			}
		}
	})
}

func TestATerminalsEffectHasOnlyItsNewLines(t *testing.T) {
	for _, c := range [][3]string{
		{"$", "$ ls\na\n$", "$ ls\na\n$"},
		{"$ ls\na\n$", "$ ls\na\n$ ls\na\n$", "…$ ls\na\n$"},
		{"…ne\ntwo\nthree\n$", "…o\nthree\n$ pwd\n/\n$", "…$ pwd\n/\n$"},
		{"…wo\nthree\n$ pwd", "…e\ntwo\nthree\n$", "…$"},
		{"one\ntwo\n$ clear", "$", "$"},
	} {
		onStage(t, func(s *stage, do func(action.Request) string) {
			s.show(false, &Node{Role: "terminal", Name: "Shell", Value: c[0]})
			s.onKey = func() { s.show(false, &Node{Role: "terminal", Name: "Shell", Value: c[1]}) }
			if got := do(&action.KeyRequest{Keys: "F1"}); !strings.HasSuffix(strings.TrimSpace(got), "= "+action.Quote(c[2])+"; only new lines are shown") {
				t.Errorf("from %q to %q: %s", c[0], c[1], got)
			}
		})
	}
}

func TestManyAlikeElementsDoNotCrowdOutTheRest(t *testing.T) {
	onStage(t, func(s *stage, do func(action.Request) string) {
		s.onKey = func() {
			var nodes []*Node
			for range 365 {
				nodes = append(nodes, &Node{Role: "button", Name: "Day"})
			}
			s.show(false, append(nodes, &Node{Role: "link", Name: "Reports"})...)
			for i, n := range nodes {
				n.Key = fmt.Sprint(i)
			}
		}
		got := do(&action.KeyRequest{Keys: "F1"})
		if strings.Count(got, `"Day"`) != 3 || !strings.Contains(got, `"Reports"`) || !strings.Contains(got, "362 more") {
			t.Errorf("got %s", got)
		}
	})
}
