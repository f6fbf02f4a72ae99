package fly

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// Organisation returns the one that an app would be made in.
func (b *Backend) Organisation(ctx context.Context) (string, error) {
	if b.opts.Org != "" {
		return b.opts.Org, nil
	}
	var bySlug map[string]string
	if err := b.ask(ctx, &bySlug, "orgs", "list"); err != nil {
		return "", err
	}
	slugs := slices.Sorted(maps.Keys(bySlug))
	switch {
	case slices.Contains(slugs, "personal"):
		return "personal", nil
	case len(slugs) == 1:
		return slugs[0], nil
	case len(slugs) == 0:
		return "", action.Errorf(action.NotReady, "this Fly account has no organisation").Then("make one with `flyctl orgs create`, or name an app in FLY_APP_NAME")
	}
	return "", action.Errorf(action.Ambiguous, "this Fly account has no personal organisation, and one must pay").
		Then("set FLY_ORG to one of: %s", strings.Join(slugs, ", "))
}

// FindApp returns the app that new Machines go in, or "" if one has to be made. It proves the login, and changes nothing.
func (b *Backend) FindApp(ctx context.Context) (string, error) {
	if name := b.opts.App; name != "" {
		err := b.call(ctx, "GET /apps/"+name, nil, nil)
		if action.Is(err, action.NotFound) {
			err = action.Errorf(action.NotFound, "Fly has no app %s", name).Then("run `flyctl apps create %s`, or leave FLY_APP_NAME out to have one made", name)
		}
		return name, err
	}
	app, err := b.remembered()
	if err != nil {
		return "", err
	}
	if app.Name != "" && cmp.Or(b.opts.Org, app.Org) == app.Org {
		if err := b.call(ctx, "GET /apps/"+app.Name, nil, nil); !action.Is(err, action.NotFound) {
			return app.Name, err
		}
	}
	org, err := b.Organisation(ctx)
	if err != nil {
		return "", err
	}
	return "", b.call(ctx, "GET /apps?org_slug="+org, nil, nil)
}

// app returns the app for new Machines, which it makes and gives addresses if need be.
func (b *Backend) app(ctx context.Context) (string, error) {
	b.settingUp.Lock()
	defer b.settingUp.Unlock()
	if time.Since(b.provenAt) < time.Minute {
		return b.proven, nil
	}
	name, err := b.FindApp(ctx)
	if err == nil && name == "" {
		name, err = b.makeApp(ctx)
	}
	if err == nil {
		err = b.allocate(ctx, name)
	}
	if err != nil {
		return "", err
	}
	b.proven, b.provenAt = name, time.Now()
	return name, nil
}

func (b *Backend) makeApp(ctx context.Context) (string, error) {
	app, err := b.remembered()
	if err != nil {
		return "", err
	}
	if app.Org, err = b.Organisation(ctx); err != nil {
		return "", err
	}
	app.Name = "cubicle-" + strings.ToLower(rand.Text()[:12])
	if err := b.apps().Put(appName, app); err != nil {
		return "", err
	}
	// A private network of its own keeps guests from the organisation's other apps.
	// The documents call the name app_name, and Fly's own client calls it name.
	return app.Name, b.call(ctx, "POST /apps?wait=true", object{"name": app.Name, "app_name": app.Name, "org_slug": app.Org, "network": app.Name}, nil)
}

// allocate gives an app the two public addresses that cost nothing, unless it has some.
func (b *Backend) allocate(ctx context.Context, app string) error {
	var assigned struct {
		IPs []struct {
			IP     string
			Egress bool
		}
	}
	path := "/apps/" + app + "/ip_assignments"
	if err := b.call(ctx, "GET "+path, nil, &assigned); err != nil {
		return err
	}
	has := map[string]bool{}
	for _, a := range assigned.IPs {
		if !a.Egress && !strings.HasPrefix(a.IP, "fdaa:") {
			six := strings.Contains(a.IP, ":")
			has["v6"], has["shared_v4"] = has["v6"] || six, has["shared_v4"] || !six
		}
	}
	for _, kind := range []string{"shared_v4", "v6"} {
		if !has[kind] {
			if err := b.call(ctx, "POST "+path, object{"type": kind}, nil); err != nil {
				return err
			}
		}
	}
	return nil
}
