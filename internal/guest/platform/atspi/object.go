package atspi

import (
	"context"
	"image"
	"slices"

	"github.com/godbus/dbus/v5"
)

// object is an accessible object. Its calls return at once, so that many can be under way.
type object struct {
	app  *app
	path dbus.ObjectPath
}

func (o object) send(ctx context.Context, method string, args ...any) *dbus.Call {
	if d := o.app.direct.Load(); d != nil {
		return d.call(ctx, o.path, method, args)
	}
	return o.app.bus.conn.Object(o.app.root.App, o.path).GoWithContext(ctx, method, dbus.FlagNoAutoStart, nil, args...)
}

func (o object) call(ctx context.Context, method string, args ...any) *dbus.Call {
	return o.send(ctx, prefix+method, args...)
}

func (o object) get(ctx context.Context, face, property string) *dbus.Call {
	return o.send(ctx, "org.freedesktop.DBus.Properties.Get", prefix+face, property)
}

func (o object) set(ctx context.Context, face, property string, value any) *dbus.Call {
	return o.send(ctx, "org.freedesktop.DBus.Properties.Set", prefix+face, property, dbus.MakeVariant(value))
}

// result waits for a call's first value.
func result[T any](call *dbus.Call) (value T, err error) {
	<-call.Done
	if call.Err != nil || len(call.Body) == 0 {
		return value, call.Err
	}
	body := call.Body[0]
	if variant, ok := body.(dbus.Variant); ok {
		body = variant.Value()
	}
	if plain, ok := body.(T); ok {
		return plain, nil
	}
	err = dbus.Store([]any{body}, &value)
	return value, err
}

// await is result for a value that may as well be missing: an object can go at any moment.
func await[T any](call *dbus.Call) (value T) {
	if call != nil {
		value, _ = result[T](call)
	}
	return value
}

// coordinates returns the system of coordinates that the application knows.
func (a *app) coordinates() uint32 {
	const screen, window = 0, 1
	if a.relative {
		return window
	}
	return screen
}

func (o object) extents(ctx context.Context) *dbus.Call {
	return o.call(ctx, "Component.GetExtents", o.app.coordinates())
}

type extents struct{ X, Y, Width, Height int32 }

// boundsOf is empty for an object that has no place.
func boundsOf(call *dbus.Call) image.Rectangle {
	e := await[extents](call)
	const nowhere = -1 << 30
	if e.Width <= 0 || e.Height <= 0 || e.X < nowhere || e.Y < nowhere {
		return image.Rectangle{}
	}
	return image.Rect(0, 0, int(e.Width), int(e.Height)).Add(image.Pt(int(e.X), int(e.Y)))
}

// kind is what never changes about an object.
type kind struct {
	role   uint32
	faces  []string
	drifts bool
	// childless saves asking for children.
	childless bool
}

func (k *kind) has(face string) bool { return slices.Contains(k.faces, prefix+face) }

func (o object) kind(ctx context.Context) (*kind, error) {
	a := o.app
	if known, ok := a.kinds.Load(o.path); ok {
		return known.(*kind), nil
	}
	faces := o.call(ctx, "Accessible.GetInterfaces")
	role, err := result[uint32](o.call(ctx, "Accessible.GetRole"))
	k := &kind{role: role, faces: await[[]string](faces), drifts: o.drifts(ctx)}
	if k.drifts && (role == rolePageTab || roleNames[role] == "cell") { // GTK's tabs and cells are no widgets, and so name no toolkit either.
		holder, err := o.parent(ctx).kind(ctx)
		k.drifts = err != nil || holder.drifts
	}
	if err != nil || len(k.faces) == 0 || ctx.Err() != nil {
		return k, err
	}
	a.remember(o.path, k)
	return k, nil
}

func (a *app) remember(path dbus.ObjectPath, k *kind) {
	const most = 10_000
	if a.kindCount.Add(1)%most == 0 {
		a.kinds.Clear()
	}
	a.kinds.Store(path, k)
}
