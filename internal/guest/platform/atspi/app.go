package atspi

import (
	"context"
	"errors"
	"image"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/godbus/dbus/v5"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

// app is one application on the bus.
type app struct {
	bus  *Bus
	root reference
	pid  int
	// events counts what it has announced, and what we have done to it.
	events atomic.Int64
	// frozen is set from a call that timed out until the application answers again.
	frozen atomic.Bool
	// direct is a connection of its own, which spares every call a trip through the bus.
	direct atomic.Pointer[direct]
	// kinds remembers what never changes about an object, by path.
	kinds     sync.Map
	kindCount atomic.Int64
	senders   senders

	// mu is held during a reading, and guards what follows.
	mu      sync.Mutex
	greeted bool
	// relative says that its toolkit, GTK 4, knows only places within a window.
	relative bool
	// qt says that its toolkit is Qt, which measures a text in UTF-16 units.
	qt bool
	// gtk says that its toolkit is GTK 3.
	gtk bool
	// gecko says that it is Thunderbird or Firefox, whose documents can be read in no other way.
	gecko bool
	// office says that it is LibreOffice, whose own controls are off by drift.
	office bool
	drift  atomic.Int64
	// fileDialog is the one that withFileDialog last found.
	fileDialog dbus.ObjectPath
	last       struct {
		at       time.Time
		events   int64
		windows  []desktop.Window
		paths    []reference
		readings map[uint64]desktop.Reading
	}
}

func (a *app) close() {
	if d := a.direct.Load(); d != nil {
		_ = d.conn.Close()
	}
}

// Read implements [desktop.Tree]. It asks again only those applications that
// have sent an event, drawn something or had a window change since it last did.
func (b *Bus) Read(ctx context.Context, windows []desktop.Window, limits action.Limits) map[uint64]desktop.Reading {
	timed, cancel := context.WithTimeout(ctx, time.Duration(limits.TreeMilliseconds)*time.Millisecond)
	defer cancel()
	var mu sync.Mutex
	var all sync.WaitGroup
	readings := map[uint64]desktop.Reading{}
	registered := b.applications(timed)
	for _, w := range windows {
		if timed.Err() != nil && w.PID != 0 && registered[w.PID] == nil {
			readings[w.ID] = desktop.Reading{Cut: true, Late: true}
		}
	}
	for pid, apps := range registered {
		own := slices.DeleteFunc(slices.Clone(windows), func(w desktop.Window) bool { return w.PID != pid })
		if len(own) == 0 {
			continue
		}
		for _, a := range apps {
			all.Go(func() {
				found := a.read(ctx, own, windows, limits)
				mu.Lock()
				defer mu.Unlock()
				maps.Copy(readings, found)
			})
		}
	}
	all.Wait()
	return readings
}

func (a *app) read(ctx context.Context, own, all []desktop.Window, limits action.Limits) map[uint64]desktop.Reading {
	a.mu.Lock()
	defer a.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, time.Duration(limits.TreeMilliseconds)*time.Millisecond)
	defer cancel()
	var readings map[uint64]desktop.Reading
	err := context.DeadlineExceeded
	if !a.frozen.Load() {
		readings, err = a.current(ctx, own, all, limits)
	}
	if errors.Is(err, context.DeadlineExceeded) && len(readings) == 0 {
		a.awaitThaw()
		readings = map[uint64]desktop.Reading{}
		for _, w := range own {
			readings[w.ID] = desktop.Reading{Frozen: true}
		}
	}
	return readings
}

func (a *app) current(ctx context.Context, own, all []desktop.Window, limits action.Limits) (map[uint64]desktop.Reading, error) {
	if !a.greeted {
		if err := a.greet(ctx); err != nil {
			return nil, err
		}
	}
	// The answer comes by the bus, so after every event that the application sent before.
	var paths []reference
	if err := a.bus.conn.Object(a.root.App, a.root.Path).CallWithContext(ctx, prefix+"Accessible.GetChildren", 0).Store(&paths); err != nil {
		return nil, err
	}
	last := &a.last
	now, events := time.Now(), a.events.Load()
	// What a browser draws is mostly its page, which is not in this tree. Each of its prompts and menus is a top-level object.
	onlyPage := len(own) == 1 && own[0].ShowsPage && !hasBubble(last.readings[own[0].ID].Root)
	unchanged := events == last.events && slices.Equal(own, last.windows) && slices.Equal(paths, last.paths)
	if unchanged && (onlyPage || !a.bus.activity.Redrawn(a.pid, all, last.at)) {
		return last.readings, nil
	}
	readings := map[uint64]desktop.Reading{}
	for window, top := range a.match(ctx, a.withFileDialog(ctx, paths, own), own) {
		w := &walk{app: a, ctx: ctx, origin: top.origin, budget: int64(limits.TreeNodes)}
		for _, popup := range own {
			if a.relative && popup.Kind == desktop.Popup {
				w.popups = append(w.popups, popup.Client)
			}
		}
		if root := w.node(top.path, place{}); root != nil {
			readings[window] = desktop.Reading{Root: root, Cut: w.visited.Load() > w.budget}
		}
		if ctx.Err() != nil && len(readings) > 0 {
			readings[window] = desktop.Reading{Root: readings[window].Root, Cut: true, Late: true}
		}
	}
	// A window that it has not described yet is asked for again.
	last.windows = nil
	if ctx.Err() == nil && !slices.ContainsFunc(own, func(w desktop.Window) bool {
		return w.Kind != desktop.Popup && !w.Minimized && readings[w.ID].Root == nil
	}) {
		last.at, last.events, last.windows, last.readings = now, events, own, readings
		last.paths = paths
	}
	return readings, ctx.Err()
}

func (a *app) greet(ctx context.Context) error {
	root := object{a, a.root.Path}
	version, address := root.get(ctx, "Application", "Version"), root.call(ctx, "Application.GetApplicationBusAddress")
	toolkit := await[string](root.get(ctx, "Application", "ToolkitName"))
	a.qt = toolkit == "Qt"
	a.gtk = toolkit == "gtk"
	a.gecko = toolkit == "Gecko"
	a.relative = toolkit == "GTK" && strings.HasPrefix(await[string](version), "4.")
	a.office = await[string](root.get(ctx, "Accessible", "Name")) == "soffice"
	if path, ok := strings.CutPrefix(await[string](address), "unix:path="); ok {
		if conn, err := dialDirect(ctx, path); err == nil {
			a.direct.Store(conn)
		}
	}
	a.greeted = ctx.Err() == nil
	return ctx.Err()
}

// awaitThaw keeps one call open, so that no reading waits for a frozen application twice.
func (a *app) awaitThaw() {
	if a.frozen.CompareAndSwap(false, true) {
		go func() {
			<-object{a, a.root.Path}.call(context.Background(), "Accessible.GetRole").Done
			a.frozen.Store(false)
			a.events.Add(1)
			a.bus.activity.Stirred(a.root.App)
		}()
	}
}

// topLevel is an application's object for one of its windows.
type topLevel struct {
	path dbus.ObjectPath
	// origin is added to the places that it reports.
	origin image.Point
}

// match pairs an application's top-level objects with its windows. The two share no id, so it goes by title and place.
func (a *app) match(ctx context.Context, tops []reference, windows []desktop.Window) map[uint64]topLevel {
	type pair struct {
		window uint64
		top    topLevel
		cost   int
	}
	var pairs []pair
	for _, top := range tops {
		o := object{a, top.Path}
		state, name, extents := o.call(ctx, "Accessible.GetState"), o.get(ctx, "Accessible", "Name"), o.extents(ctx)
		if !statesOf(state).has(stateShowing) {
			continue
		}
		title, bounds := await[string](name), boundsOf(extents)
		for _, w := range windows {
			p := pair{window: w.ID, top: topLevel{path: top.Path}}
			if a.relative {
				p.top.origin = w.Client.Min.Add(w.Client.Size().Sub(bounds.Size()).Div(2))
				// A window that draws its own border says that it starts that far out. Its content takes that over, though it lies that far in.
				p.top.origin = p.top.origin.Sub(bounds.Min.Mul(2))
			}
			placed := bounds.Add(p.top.origin)
			p.cost = min(distance(placed, w.Client), distance(placed, w.Frame))
			if title != w.Title || title == "" {
				p.cost += 1000
			}
			if !w.Minimized && (w.Kind != desktop.Popup || p.cost < 1100) {
				pairs = append(pairs, p)
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return a.cost - b.cost })
	matched, taken := map[uint64]topLevel{}, map[dbus.ObjectPath]bool{}
	for _, p := range pairs {
		if _, done := matched[p.window]; !done && !taken[p.top.path] {
			matched[p.window], taken[p.top.path] = p.top, true
		}
	}
	return matched
}

func distance(a, b image.Rectangle) (d int) {
	for _, n := range []int{a.Min.X - b.Min.X, a.Min.Y - b.Min.Y, a.Max.X - b.Max.X, a.Max.Y - b.Max.Y} {
		d += max(n, -n)
	}
	return d
}
