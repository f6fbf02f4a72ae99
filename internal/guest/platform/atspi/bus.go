// Package atspi reads and works accessibility trees on Linux, over D-Bus.
package atspi

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
)

const (
	prefix   = "org.a11y.atspi."
	rootPath = dbus.ObjectPath("/org/a11y/atspi/accessible/root")
	nullPath = dbus.ObjectPath("/org/a11y/atspi/null")
	registry = "org.a11y.atspi.Registry"
)

// events are those that can change an outline. Applications send only what someone has asked for.
var events = []string{
	"object:state-changed", "object:children-changed", "object:property-change", "object:text-changed", "object:text-caret-moved",
	"object:selection-changed", "object:active-descendant-changed", "object:visible-data-changed", "object:model-changed",
	"object:row-inserted", "object:row-deleted", "object:row-reordered", "window:",
}

// Bus is a connection to the accessibility bus.
type Bus struct {
	conn     *dbus.Conn
	activity *desktop.Activity

	mu   sync.Mutex
	apps map[string]*app
	// announced holds a checksum of the latest text that each object gave for a property.
	announced map[string]uint32
}

// reference is how AT-SPI names an object.
type reference struct {
	App  string
	Path dbus.ObjectPath
}

// Connect joins the accessibility bus of a session, and reports its events to activity.
func Connect(ctx context.Context, sessionBus string, activity *desktop.Activity) (*Bus, error) {
	session, err := dbus.Connect(sessionBus)
	if err != nil {
		return nil, err
	}
	defer func() { _ = session.Close() }()
	var address string
	if err := session.Object("org.a11y.Bus", "/org/a11y/bus").CallWithContext(ctx, "org.a11y.Bus.GetAddress", 0).Store(&address); err != nil {
		return nil, err
	}
	return Join(ctx, address, activity)
}

// Join is [Connect] for an accessibility bus whose own address is known.
func Join(ctx context.Context, address string, activity *desktop.Activity) (_ *Bus, err error) {
	b := &Bus{activity: activity, apps: map[string]*app{}}
	if b.conn, err = dbus.Connect(address, dbus.WithSignalHandler(b)); err != nil {
		return nil, err
	}
	for _, family := range []string{"Object", "Window"} {
		err = errors.Join(err, b.conn.AddMatchSignalContext(ctx, dbus.WithMatchInterface(prefix+"Event."+family)))
	}
	for _, event := range events {
		err = errors.Join(err, b.conn.Object(registry, "/org/a11y/atspi/registry").CallWithContext(ctx, registry+".RegisterEvent", 0, event, []string{}, "").Err)
	}
	if err != nil {
		_ = b.conn.Close()
		return nil, err
	}
	return b, nil
}

// Lost is closed when the bus has gone.
func (b *Bus) Lost() <-chan struct{} { return b.conn.Context().Done() }

// DeliverSignal implements [dbus.SignalHandler]. It runs before any later reply is passed on.
func (b *Bus) DeliverSignal(family, name string, signal *dbus.Signal) {
	if !strings.HasPrefix(family, prefix+"Event.") || name == "PropertyChange" && b.repeats(signal) {
		return
	}
	b.mu.Lock()
	a := b.apps[signal.Sender]
	b.mu.Unlock()
	if a != nil {
		a.senders.add(signal.Path)
		a.events.Add(1)
	}
	b.activity.Stirred(signal.Sender + string(signal.Path) + name)
}

// repeats reports whether a property was only set to what it was. Thunar does
// that whenever it is read, so each reading would make itself out of date.
func (b *Bus) repeats(signal *dbus.Signal) bool {
	const valueAt, most = 3, 1000
	if len(signal.Body) <= valueAt {
		return false
	}
	property, _ := signal.Body[0].(string)
	value, _ := signal.Body[valueAt].(dbus.Variant)
	text, ok := value.Value().(string)
	if !ok || property != "accessible-name" && property != "accessible-description" {
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.announced == nil || len(b.announced) > most {
		b.announced = map[string]uint32{}
	}
	key, sum := signal.Sender+string(signal.Path)+property, crc32.ChecksumIEEE([]byte(text))
	was, known := b.announced[key]
	b.announced[key] = sum
	return known && was == sum
}

// applications returns those that are registered, by process id.
func (b *Bus) applications(ctx context.Context) map[int][]*app {
	var roots []reference
	_ = b.conn.Object(registry, rootPath).CallWithContext(ctx, prefix+"Accessible.GetChildren", 0).Store(&roots) // Then no window has a tree.
	byPID, present := map[int][]*app{}, map[string]bool{}
	for _, root := range roots {
		b.mu.Lock()
		a := b.apps[root.App]
		b.mu.Unlock()
		if a == nil {
			var pid uint32
			if b.conn.BusObject().CallWithContext(ctx, "org.freedesktop.DBus.GetConnectionUnixProcessID", 0, root.App).Store(&pid) != nil {
				continue
			}
			b.mu.Lock()
			if a = b.apps[root.App]; a == nil {
				a = &app{bus: b, root: root, pid: int(pid)}
				b.apps[root.App] = a
			}
			b.mu.Unlock()
		}
		byPID[a.pid], present[root.App] = append(byPID[a.pid], a), true
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for name, a := range b.apps {
		if !present[name] && len(roots) > 0 {
			a.close()
			delete(b.apps, name)
		}
	}
	return byPID
}

// explain turns a failed call into one of a handle's errors.
func explain(err error) error {
	remote, answered := errors.AsType[dbus.Error](err)
	switch {
	case err == nil || errors.Is(err, context.Canceled):
		return err
	case errors.Is(err, context.DeadlineExceeded):
		return desktop.ErrFrozen
	case !answered || strings.HasSuffix(remote.Name, "UnknownObject") ||
		strings.HasSuffix(remote.Name, "ServiceUnknown") || strings.HasSuffix(remote.Name, "NoReply"):
		return desktop.ErrGone
	}
	return fmt.Errorf("%w: %w", desktop.ErrCannot, err)
}
