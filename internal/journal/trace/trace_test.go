package trace_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/dispatch"
	"github.com/cubicle-computer/cubicle/internal/journal"
	"github.com/cubicle-computer/cubicle/internal/journal/trace"
)

func open(t *testing.T, entries ...action.Entry) *journal.Journal {
	j := journal.Open(t.Context(), t.TempDir(), journal.Retention{Age: time.Hour, Bytes: 1 << 30})
	t.Cleanup(func() { _ = j.Close() })
	for _, e := range entries {
		if e.Computer == "" {
			e.Computer = "default"
		}
		if e.Time.IsZero() {
			e.Time = time.Now()
		}
		if e.Arguments == nil {
			e.Arguments = json.RawMessage("{}")
		}
		j.Finish(&e)
	}
	return j
}

func list(t *testing.T, j *journal.Journal, actor action.Actor, r *action.TimelineRequest) (verbs []string, result *action.TimelineResult) {
	t.Helper()
	reply, err := serve(j).Do(t.Context(), &action.Call{Verb: action.Timeline, Request: r, Actor: actor})
	if err != nil {
		t.Fatal(err)
	}
	result = reply.Result.(*action.TimelineResult)
	for _, m := range result.Moments {
		verbs = append(verbs, m.Verb)
	}
	return verbs, result
}

func TestWhatATimelineShows(t *testing.T) {
	now, refused := time.Now(), json.RawMessage(`{"address":"a.test:80"}`)
	j := open(t,
		action.Entry{Verb: "click"}, action.Entry{Verb: "click", Computer: "other"}, action.Entry{Verb: "watch"}, action.Entry{Verb: "thumbnail"},
		action.Entry{Verb: "computer", Arguments: json.RawMessage(`{"action":"status"}`)}, action.Entry{Verb: "network"},
		action.Entry{Verb: "exec", Time: now, DurationMS: 50, Network: []action.Host{{Address: "a.test:80", Outcome: action.HostRefused}}},
		action.Entry{Verb: "connect", Time: now.Add(10 * time.Millisecond), Arguments: refused},
		action.Entry{Verb: "connect", Time: now.Add(time.Second), Arguments: refused, Message: "the network is off"})
	verbs, result := list(t, j, action.Actor{}, &action.TimelineRequest{})
	if want := []string{"click", "exec", "connect"}; !slices.Equal(verbs, want) {
		t.Fatalf("an agent sees %v, want %v", verbs, want)
	}
	if got := result.Moments[2].Network; len(got) != 1 || got[0].Reason != "the network is off" {
		t.Errorf("a refusal between actions has the decisions %+v", got)
	}
	if verbs, _ := list(t, j, action.Actor{Operator: true}, &action.TimelineRequest{}); !slices.Contains(verbs, "network") {
		t.Errorf("the operator sees only %v", verbs)
	}
}

func TestPagesJoinUpAcrossEntriesThatAreLeftOut(t *testing.T) {
	var entries []action.Entry
	for i := range 7 {
		entries = append(append(entries, action.Entry{Verb: "key", Message: fmt.Sprint(i)}), slices.Repeat([]action.Entry{{Verb: "watch"}}, 40)...)
	}
	j, got := open(t, entries...), ""
	for r, more := (&action.TimelineRequest{Limit: 3}), true; more; {
		_, page := list(t, j, action.Actor{}, r)
		for _, m := range slices.Backward(page.Moments) {
			got, r.Before, more = got+m.Result, m.ID, page.More
		}
	}
	if got != "6543210" {
		t.Errorf("the pages hold %s", got)
	}
}

func TestATraceHoldsEachFrameOnceAndTextAsText(t *testing.T) {
	const hostile = `</script><!-- data --><img src=x>`
	arguments, _ := json.Marshal(map[string]string{"text": hostile})
	j := open(t, action.Entry{Verb: "type", Arguments: arguments, Message: hostile, Frame: "f1"},
		action.Entry{Verb: "look", Frame: "f1"}, action.Entry{Verb: "look", Frame: "lost"})
	var picture, file bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 3, 2)))
	if err := j.KeepFrame("default", "f1", func() (*action.Image, error) { return &action.Image{MIME: "image/png", Data: picture.Bytes()}, nil }); err != nil {
		t.Fatal(err)
	}
	call := &action.Call{Verb: action.Trace, Request: &action.TraceRequest{}, Streams: &action.Streams{Out: &file}}
	if _, err := serve(j).Do(t.Context(), call); err != nil {
		t.Fatal(err)
	}
	var doc struct {
		Version int
		Moments []action.Moment
	}
	data := regexp.MustCompile(`id="trace">(.*?)</script>`).FindSubmatch(file.Bytes())
	if data == nil || json.Unmarshal(data[1], &doc) != nil || doc.Version != 1 || len(doc.Moments) != 3 {
		t.Fatalf("the trace's data is %s", data)
	}
	if doc.Moments[0].Result != hostile || strings.Contains(file.String(), "<img src=x>") {
		t.Error("text did not stay text")
	}
	if n := strings.Count(file.String(), "data:image/png;base64,"); n != 1 || doc.Moments[1].Frame != "f1" || doc.Moments[2].Frame != "" {
		t.Errorf("it holds %d frames, for %+v", n, doc.Moments)
	}

	for _, r := range []*action.StoredFrameRequest{{ID: "lost"}, {ID: "../default/f1"}, {ID: "f1", Reading: action.Reading{On: action.On{Computer: "other"}}}} {
		if _, err := serve(j).Do(t.Context(), &action.Call{Verb: action.StoredFrame, Request: r}); !action.Is(err, action.NotFound) {
			t.Errorf("%+v: %v", r, err)
		}
	}
	file.Reset()
	action.SetComputer(call.Request, "misspelt")
	if _, err := serve(j).Do(t.Context(), call); !action.Is(err, action.NotFound) || file.Len() > 0 {
		t.Errorf("a trace of nothing wrote %d bytes: %v", file.Len(), err)
	}
}

func serve(j trace.Journal) *dispatch.Mux {
	mux := dispatch.NewMux()
	trace.Register(mux, j)
	mux.Start()
	return mux
}
