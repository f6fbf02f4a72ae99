package fly

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

func open(t *testing.T, o Options) *Backend {
	b := New(o)
	return b
}

func refused(t *testing.T, err error, code action.Code, says string) {
	t.Helper()
	if !action.Is(err, code) {
		t.Fatalf("got %v, want %s", err, code)
	}
	text := fmt.Sprint(action.AsError(err).Message, action.AsError(err).Next)
	if !strings.Contains(text, says) || strings.Contains(text, "fm2_") || keyForm.MatchString(text) {
		t.Errorf("got %s, want %q and no secret", text, says)
	}
}

func TestAFirstUseNeedsOnlyALogin(t *testing.T) {
	f := newFake(t)
	o := f.options()
	prepare := func() (string, error) { return open(t, o).Prepare(t.Context(), "headless", false, nil) }
	o.Install, f.loggedIn = false, false
	_, err := prepare()
	refused(t, err, action.NotReady, "AUTO_INSTALL_FLYCTL=true")
	o.Install = true
	_, err = prepare()
	refused(t, err, action.NotReady, "run `"+open(t, o).installDir()+"/flyctl auth login`")

	f.with(func() { f.loggedIn = true })
	first, err := prepare()
	must(t, err)
	again, err := prepare()
	must(t, err)
	if again != first || f.images[first] == "" || f.count("flyctl deploy") != 1 || len(f.apps) != 1 {
		t.Errorf("got %s and %s, after %q", first, again, f.calls)
	}
	for _, app := range f.apps {
		if app.Org != "personal" || app.Network == "" || len(app.ips) != 2 {
			t.Errorf("the app is %+v", app)
		}
	}
	must(t, os.WriteFile(open(t, o).path("app.json"), []byte(`{"version": 2}`), 0o600))
	_, err = prepare()
	refused(t, err, action.Unsupported, "upgrade Cubicle")
}

func TestWhatIsWrongWithAnAccountIsNamed(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*fake, *Options)
		code   action.Code
		says   string
	}{
		"several organisations": {func(f *fake, _ *Options) { f.orgs = map[string]string{"b": "B", "a": "A"} }, action.Ambiguous, "FLY_ORG to one of: a, b"},
		"a missing app":         {func(_ *fake, o *Options) { o.App = "mine" }, action.NotFound, "flyctl apps create mine"},
		"a missing program":     {func(_ *fake, o *Options) { o.CLI = "/no/flyctl" }, action.Invalid, "/no/flyctl"},
		"a revoked token":       {func(_ *fake, o *Options) { o.Env = append(o.Env, "FLY_TOKEN=fm2_old") }, action.Denied, "tokens create org"},
		"a failed build": {func(f *fake, o *Options) {
			f.loggedIn, o.Image, o.Env = false, "alpine", append(o.Env, "FLY_API_TOKEN=FlyV1 "+fakeToken+"\r\n")
		}, action.Failed, "failed to fetch an image"},
		"a size that Fly does not sell": {func(*fake, *Options) {}, action.Failed, "invalid config.guest.memory_mb"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFake(t)
			o := f.options()
			c.change(f, &o)
			b := open(t, o)
			image, err := b.Prepare(t.Context(), "headless", false, nil)
			if spec := (backend.Spec{ID: "0123456789ab", Image: image, CPUs: 1, MemoryBytes: 64 << 30}); err == nil {
				must(t, b.Create(t.Context(), spec))
				err = b.Start(t.Context(), spec)
			}
			refused(t, err, c.code, c.says)
		})
	}
}

func TestALateImageIsAwaitedAndAPrunedOneBuiltAgain(t *testing.T) {
	defer func(lag time.Duration) { imageLag = lag }(imageLag)
	f := newFake(t)
	b := open(t, f.options())
	first, err := b.Prepare(t.Context(), "headless", false, nil)
	must(t, err)
	// The fake refuses this size once it has found the image, so nothing boots.
	spec := backend.Spec{ID: "0123456789ab", Image: first, CPUs: 1, MemoryBytes: 64 << 30}
	must(t, b.Create(t.Context(), spec))

	late := true
	f.with(func() {
		f.hitch = func(w http.ResponseWriter, r *http.Request) bool {
			if !late || r.Method != http.MethodPost {
				return false
			}
			late = false
			http.Error(w, `{"error": "failed to get manifest"}`, http.StatusBadRequest)
			return true
		}
	})
	err = b.Start(t.Context(), spec)
	refused(t, err, action.Failed, "memory_mb")

	imageLag = time.Millisecond
	f.with(func() { clear(f.images) })
	err = b.Start(t.Context(), spec)
	refused(t, err, action.NotFound, "launch a new computer")
	second, err := b.Prepare(t.Context(), "headless", false, nil)
	must(t, err)
	if f.images[second] == "" {
		t.Errorf("after %s was pruned, new computers get %s", first, second)
	}
}

func TestCallsKeepToTheLimitsAndRenewTheLogin(t *testing.T) {
	f := newFake(t)
	b, began := open(t, f.options()), time.Now()
	for range 5 {
		must(t, b.call(t.Context(), "GET /apps", nil, nil))
	}
	if took := time.Since(began); took < 2*time.Second {
		t.Errorf("five calls took only %v", took)
	}
	if f.count("GET /v1/apps") != 5+f.throttled || f.throttled > 1 {
		t.Errorf("%d calls were throttled", f.throttled)
	}

	var arrivals []time.Time
	wait := "2"
	f.with(func() {
		f.login = "fm2_renewed"
		f.hitch = func(w http.ResponseWriter, _ *http.Request) bool {
			if arrivals = append(arrivals, time.Now()); len(arrivals) == 1 {
				w.Header().Set("Retry-After", wait)
				w.WriteHeader(http.StatusTooManyRequests)
			}
			return len(arrivals) == 1
		}
	})
	must(t, b.call(t.Context(), "POST /apps", object{"name": "a", "org_slug": "acme"}, nil))
	if gap := arrivals[1].Sub(arrivals[0]); gap < 2*time.Second || f.count("flyctl auth token") != 2 {
		t.Errorf("it came back after %v, with %q", gap, f.calls)
	}
	f.with(func() { arrivals, wait = nil, "3600" })
	refused(t, b.call(t.Context(), "GET /apps/a", nil, nil), action.RateLimited, "1h0m0s")
}
