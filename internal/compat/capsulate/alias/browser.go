package alias

import (
	"cmp"
	"context"

	"github.com/cubicle-computer/cubicle/action"
)

type tab struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	URL    string `json:"url"`
	Active bool   `json:"active,omitempty"`
}

func currentTab(r *action.BrowserResult) any {
	t := cmp.Or(r.Tab, &action.Tab{})
	return Object{"tab": t.ID, "title": t.Title, "url": t.URL}
}

// inTab makes a tab the current one, if one is named, before a plan runs.
func inTab(id string, after action.After, plan *Plan) *Plan {
	if id == "" {
		return plan
	}
	return &Plan{plan.Request, func(ctx context.Context, c *Caller) (*Outcome, error) {
		if _, err := c.Call(ctx, &action.BrowserRequest{Action: "select_tab", Tab: id, After: after}); err != nil {
			return nil, err
		}
		return plan.Run(ctx, c)
	}}
}

// BrowserOpen starts the browser.
type BrowserOpen struct {
	URL string `json:"url,omitempty"`
}

// Plan implements [Op].
func (o *BrowserOpen) Plan(after action.After) (*Plan, error) {
	if o.URL != "" {
		return (&BrowserNavigate{URL: o.URL}).Plan(after)
	}
	return Then(&action.OpenRequest{Target: "browser"}, func(ctx context.Context, c *Caller, _ *action.Reply) (*Outcome, error) {
		return Single(&action.BrowserRequest{Action: "tabs"}, currentTab).Run(ctx, c)
	}), nil
}

// BrowserNavigate loads a page.
type BrowserNavigate struct {
	URL string `json:"url" arg:"required"`
	Tab string `json:"tab,omitempty" doc:"Default: the current one"`
}

// Plan implements [Op].
func (o *BrowserNavigate) Plan(after action.After) (*Plan, error) {
	plan := Single(&action.BrowserRequest{Action: "navigate", URL: atHome(o.URL), After: after}, currentTab)
	return inTab(o.Tab, after, plan), nil
}

// BrowserTabs lists, opens, selects or closes tabs.
type BrowserTabs struct {
	Action string `json:"action,omitempty" enum:"list,new,select,close" doc:"Default list"`
	Tab    string `json:"tab,omitempty" doc:"To select or close"`
	URL    string `json:"url,omitempty" doc:"For a new one"`
}

// Plan implements [Op].
func (o *BrowserTabs) Plan(after action.After) (*Plan, error) {
	list := Single(&action.BrowserRequest{Action: "tabs"}, func(r *action.BrowserResult) any {
		return Object{"tabs": Each(r.Tabs, func(t action.Tab) tab { return tab{t.ID, t.Title, t.URL, t.Current} })}
	})
	if o.Action == "" || o.Action == "list" {
		return list, nil
	}
	r := &action.BrowserRequest{Action: o.Action + "_tab", Tab: o.Tab, URL: atHome(o.URL), After: after}
	return Then(r, func(ctx context.Context, c *Caller, reply *action.Reply) (*Outcome, error) {
		out, err := list.Run(ctx, c)
		if now := reply.Result.(*action.BrowserResult).Tab; err == nil && now != nil {
			out.Value.(Object)["tab"] = now.ID
		}
		return out, err
	}), nil
}

// BrowserEval runs JavaScript in the page.
type BrowserEval struct {
	Expression string `json:"expression" arg:"required"`
}

// Plan implements [Op].
func (o *BrowserEval) Plan(after action.After) (*Plan, error) {
	return Single(&action.BrowserRequest{Action: "eval", Expression: o.Expression, After: after}, func(r *action.BrowserResult) any {
		if len(r.Value) == 0 { // The summary says why: it was undefined, or too long.
			return Object{"value": nil, "note": r.Summary}
		}
		return Object{"value": r.Value}
	}), nil
}

// BrowserScreenshot pictures the page alone.
type BrowserScreenshot struct {
	FullPage bool `json:"fullPage,omitempty" doc:"Also what is scrolled out of view"`
}

// Plan implements [Op].
func (o *BrowserScreenshot) Plan(action.After) (*Plan, error) {
	return picture(&action.BrowserRequest{Action: "screenshot", FullPage: o.FullPage}), nil
}

// BrowserPress presses keys in the page.
type BrowserPress struct {
	Keys []string `json:"keys" arg:"required" doc:"Such as Enter, Tab or ArrowDown"`
}

// Plan implements [Op].
func (o *BrowserPress) Plan(after action.After) (*Plan, error) {
	return done(&action.KeyRequest{Keys: joinKeys(o.Keys), Window: action.Page, After: after}), nil
}
