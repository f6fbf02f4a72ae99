package browser

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
)

// cookie is one as the protocol has it.
type cookie struct {
	Name         string        `json:"name"`
	Value        string        `json:"value"`
	Domain       string        `json:"domain"`
	Path         string        `json:"path"`
	Expires      float64       `json:"expires"`
	HTTPOnly     bool          `json:"httpOnly"`
	Secure       bool          `json:"secure"`
	SameSite     string        `json:"sameSite,omitempty"`
	PartitionKey *partitionKey `json:"partitionKey,omitempty"`
}

type partitionKey struct {
	TopLevelSite      string `json:"topLevelSite"`
	CrossSiteAncestor bool   `json:"hasCrossSiteAncestor"`
}

func toProtocol(c action.Cookie) cookie {
	out := cookie{c.Name, c.Value, c.Domain, c.Path, c.Expires, c.HTTPOnly, c.Secure, c.SameSite, nil}
	// Firefox and WebKit write None for a cookie that did not say, which Chromium takes only from a secure one.
	if c.SameSite == "None" && !c.Secure {
		out.SameSite = ""
	}
	if c.PartitionKey != "" {
		out.PartitionKey = &partitionKey{c.PartitionKey, *c.CrossSiteAncestor}
	}
	return out
}

func (c cookie) toState() action.Cookie {
	out := action.Cookie{Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Expires: c.Expires, HTTPOnly: c.HTTPOnly, Secure: c.Secure}
	out.SameSite = cmp.Or(c.SameSite, "Lax")
	if c.PartitionKey != nil {
		out.PartitionKey, out.CrossSiteAncestor = c.PartitionKey.TopLevelSite, &c.PartitionKey.CrossSiteAncestor
	}
	return out
}

func expired(c action.Cookie) bool { return c.Expires != -1 && c.Expires <= float64(time.Now().Unix()) }

// SignIn serves [action.SignIn].
func (b *Browser) SignIn(ctx context.Context, r *action.SignInRequest) (result *action.SignInResult, _ error) {
	p, err := b.running(ctx)
	if err != nil {
		return nil, err
	}
	if r.Action == "export" {
		result, err = b.exportState(ctx, p)
	} else {
		result, err = b.importState(ctx, p, r.State)
	}
	return result, explain(err)
}

func (b *Browser) importState(ctx context.Context, p *pipe, value any) (*action.SignInResult, error) {
	state, err := action.ReadStorageState(value)
	if err != nil {
		return nil, err
	}
	if err := tryCookies(ctx, p, state.Cookies); err != nil {
		return nil, err
	}
	if err := addStorage(ctx, p, state.Origins); err != nil {
		return nil, err
	}
	b.update(func() {
		for _, o := range state.Origins {
			b.noteOrigin(o.Origin)
		}
	})
	// Setting a cookie that has expired would delete a live one of its name.
	live := []cookie{}
	for _, c := range state.Cookies {
		if !expired(c) {
			live = append(live, toProtocol(c))
		}
	}
	if err := p.call(ctx, "", "Storage.setCookies", params{"cookies": live}, nil); err != nil {
		return nil, err
	}

	summary := "Imported " + counted(len(live), len(state.Origins)) + ". A page that is open shows them once it is reloaded."
	if late := len(state.Cookies) - len(live); late > 0 {
		summary += " Left out as expired: " + action.Plural(late, "cookie") + "."
	}
	if len(state.Ignored) > 0 {
		summary += " Not imported: " + strings.Join(state.Ignored, ", ") + "."
	}
	return &action.SignInResult{Summary: summary}, nil
}

func counted(cookies, origins int) string {
	return action.Plural(cookies, "cookie") + " and the localStorage of " + action.Plural(origins, "origin")
}

// tryCookies sets each in a context that is thrown away, since the browser drops some cookies without a word.
func tryCookies(ctx context.Context, p *pipe, cookies []action.Cookie) error {
	var scratch struct{ BrowserContextID string }
	if err := p.call(ctx, "", "Target.createBrowserContext", nil, &scratch); err != nil {
		return err
	}
	id := scratch.BrowserContextID
	defer p.send("", "Target.disposeBrowserContext", params{"browserContextId": id}, nil)
	for i, c := range cookies {
		if expired(c) {
			continue
		}
		_ = p.call(ctx, "", "Storage.setCookies", params{"browserContextId": id, "cookies": []cookie{toProtocol(c)}}, nil) // What is kept tells.
		var kept struct{ Cookies []cookie }
		if err := p.call(ctx, "", "Storage.getCookies", params{"browserContextId": id}, &kept); err != nil {
			return err
		}
		if len(kept.Cookies) == 0 {
			return action.BadStorageState(fmt.Sprintf("cookies[%d]", i),
				"(%s) is refused by the browser: check its domain, its size, that it holds no ; or line end, and that a __Host- or __Secure- one is secure",
				action.Quote(action.Shorten(c.Name, 60)))
		}
		if err := p.call(ctx, "", "Storage.clearCookies", params{"browserContextId": id}, nil); err != nil {
			return err
		}
	}
	return nil
}

// setItems sets each item, or with a null value removes it. It returns what undoes that, or if the storage is full, undoes it and throws.
const setItems = `(items) => {
	const set = ({ name, value }) => (value === null ? localStorage.removeItem(name) : localStorage.setItem(name, value));
	const undo = [];
	try {
		for (const item of items ?? []) {
			undo.unshift({ name: item.name, value: localStorage.getItem(item.name) });
			set(item);
		}
	} catch (error) {
		undo.forEach(set);
		throw error;
	}
	return undo;
}`

// addStorage adds the items of all the origins, or of none.
func addStorage(ctx context.Context, p *pipe, origins []action.OriginStorage) error {
	if len(origins) == 0 {
		return nil
	}
	page, err := openHiddenPage(ctx, p)
	if err != nil {
		return err
	}
	defer page.close()
	undo := make([]any, len(origins))
	for i, o := range origins {
		err := page.run(ctx, o.Origin, setItems, o.LocalStorage, &undo[i])
		if err == nil {
			continue
		}
		for earlier := i - 1; earlier >= 0; earlier-- {
			_ = page.run(context.WithoutCancel(ctx), origins[earlier].Origin, setItems, undo[earlier], new(any)) // It held those values before.
		}
		return action.BadStorageState(fmt.Sprintf("origins[%d]", i), "is refused by the browser: %s", action.Shorten(err.Error(), 200))
	}
	return nil
}

func (b *Browser) exportState(ctx context.Context, p *pipe) (*action.SignInResult, error) {
	var jar struct{ Cookies []cookie }
	if err := p.call(ctx, "", "Storage.getCookies", nil, &jar); err != nil {
		return nil, err
	}
	state := &action.StorageState{Cookies: []action.Cookie{}, Origins: []action.OriginStorage{}}
	for _, c := range jar.Cookies {
		state.Cookies = append(state.Cookies, c.toState())
	}
	slices.SortFunc(state.Cookies, func(x, y action.Cookie) int {
		return cmp.Or(cmp.Compare(x.Domain, y.Domain), cmp.Compare(x.Path, y.Path), cmp.Compare(x.Name, y.Name))
	})

	origins, err := b.storageOrigins()
	if err != nil {
		return nil, err
	}
	page, err := openHiddenPage(ctx, p)
	if err != nil {
		return nil, err
	}
	defer page.close()
	const getItems = `() => Array.from({ length: localStorage.length }, (_, i) => localStorage.key(i)).sort()
		.map((name) => ({ name, value: localStorage.getItem(name) }))`
	for _, origin := range origins {
		storage := action.OriginStorage{Origin: origin}
		if err := page.run(ctx, origin, getItems, nil, &storage.LocalStorage); err != nil {
			return nil, action.Errorf(action.Failed, "the localStorage of %s cannot be read: %v", action.Quote(origin), err).Then("export again")
		}
		if len(storage.LocalStorage) > 0 {
			state.Origins = append(state.Origins, storage)
		}
	}
	return &action.SignInResult{Summary: "Exported " + counted(len(state.Cookies), len(state.Origins)) + ".", State: state}, nil
}
