package capsulate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

type capsule struct {
	SessionID string    `json:"sessionId"`
	Status    string    `json:"status"`
	Template  string    `json:"template"`
	OS        string    `json:"os,omitempty"`
	Size      string    `json:"size"`
	Region    string    `json:"region"`
	Screen    string    `json:"screen,omitempty"`
	CreatedAt time.Time `json:"createdAt,omitzero"`
	Error     string    `json:"error,omitempty"`
}

var statuses = map[string]string{
	action.StateStarting: "PROVISIONING", action.StateRunning: "ACTIVE", action.StateStopped: "SUSPENDED", action.StateSuspended: "SUSPENDED",
	action.StateDestroyed: "DESTROYED",
}

func capsuleOf(c action.Computer) capsule {
	if c.State == action.StateRunning && c.Job != "" { // Its bundle is being installed.
		c.State = action.StateStarting
	}
	return capsule{SessionID: c.Name, Status: cmp.Or(statuses[c.State], "ERROR"), Template: c.Template, OS: c.OS,
		Size: fmt.Sprintf("%gc%gg", c.CPUs, float64(c.MemoryBytes)/(1<<30)), Region: "local", Screen: c.Screen, CreatedAt: c.Created, Error: c.Problem}
}

func theCapsule(r *action.ComputerResult) any { return capsuleOf(r.Computers[0]) }

type launch struct {
	Template     string     `json:"template,omitempty" doc:"From capsulate_catalog, such as ubuntu-22.04-desktop"`
	Size         string     `json:"size,omitempty" doc:"Such as 2c4g"`
	Skill        string     `json:"skill,omitempty" doc:"Launch its environment and run its setup, in place of a template"`
	SkillVersion int        `json:"skillVersion,omitempty" doc:"Default: the current one"`
	Region       string     `json:"region,omitempty" doc:"Ignored"`
	Bundle       string     `json:"bundle,omitempty" doc:"From capsulate_catalog"`
	Snapshot     string     `json:"snapshot,omitempty" doc:"A snapshotId to start from. It decides the template and the size"`
	Env          alias.Vars `json:"env,omitempty" doc:"Variables for every command, by name"`
	Wait         *bool      `json:"wait,omitempty" doc:"Until it is ready. Default true"`
}

func (o *launch) Plan(action.After) (*alias.Plan, error) {
	switch {
	case o.Skill != "" || o.SkillVersion != 0:
		return o.withSkill()
	case o.Snapshot != "":
		return o.fork()
	case strings.TrimSpace(o.Template) == "":
		return nil, action.Errorf(action.Invalid, "launch needs a template or a skill").Then("give one from capsulate_catalog, such as ubuntu-22.04-desktop")
	}
	return o.plan(theCapsule), nil
}

// plan is for a launch from a template or a skill.
func (o *launch) plan(shape func(*action.ComputerResult) any) *alias.Plan {
	r := &action.ComputerRequest{Action: "launch", Skill: o.Skill, SkillVersion: o.SkillVersion,
		Template: alias.Template(o.Template), Env: o.Env.Env(), Bundle: o.Bundle, Shape: action.Shape{Size: o.Size}}
	return &alias.Plan{Request: r, Run: func(ctx context.Context, c *alias.Caller) (*alias.Outcome, error) {
		if o.Wait != nil && !*o.Wait {
			c.Budget.Patience = time.Millisecond
		}
		result, err := alias.Ask[*action.ComputerResult](ctx, c, r)
		if err != nil {
			return nil, err
		}
		return &alias.Outcome{Value: shape(result)}, nil
	}}
}

type list struct{}

func (*list) Plan(action.After) (*alias.Plan, error) {
	return alias.Single(&action.ComputerRequest{Action: "list"}, func(r *action.ComputerResult) any { return alias.Each(r.Computers, capsuleOf) }), nil
}

type get struct{}

func (*get) Plan(action.After) (*alias.Plan, error) {
	return alias.Single(&action.ComputerRequest{Action: "status"}, theCapsule), nil
}

type destroy struct{}

func (*destroy) Plan(action.After) (*alias.Plan, error) {
	return alias.Single(&action.ComputerRequest{Action: "destroy"}, theCapsule), nil
}

type setEnv struct {
	Vars   alias.Vars `json:"vars" arg:"required" doc:"Values by name. An empty one unsets"`
	Secret bool       `json:"secret,omitempty" doc:"Changes nothing: no value is listed or journalled"`
}

func (o *setEnv) Plan(action.After) (*alias.Plan, error) {
	return alias.Single(&action.ComputerRequest{Action: "set_env", Env: o.Vars.Env()}, func(*action.ComputerResult) any { return alias.Object{"ok": true} }), nil
}

type catalog struct{}

func (*catalog) Plan(action.After) (*alias.Plan, error) {
	return alias.Single(&action.ComputerRequest{Action: "catalog"}, func(r *action.ComputerResult) any {
		var templates, bundles []alias.Object
		for _, t := range r.Catalog.Templates {
			row := alias.Object{"id": t.Name, "os": cmp.Or(t.OS, "linux"), "desktop": t.Desktop, "description": t.Summary}
			switch recipe := t.Name == "desktop" || t.Name == "headless"; {
			case recipe && t.OS == "":
				row["id"], row["description"] = "ubuntu-22.04-"+t.Name, "Cubicle's "+t.Name+" template, which is Debian"
			case t.Name == "desktop":
				row["description"] = "This backend's Windows desktop"
			case recipe, t.Problem != "":
				continue
			}
			if t.Name == "desktop" { // It comes first, for a client that takes the first.
				templates = slices.Insert(templates, 0, row)
			} else {
				templates = append(templates, row)
			}
		}
		for _, b := range r.Catalog.Bundles {
			bundles = append(bundles, alias.Object{"id": b.Name, "description": b.Summary, "packages": b.Packages})
		}
		return alias.Object{"templates": templates, "bundles": bundles}
	}), nil
}
