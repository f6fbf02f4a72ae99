package fleet

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
	"github.com/cubicle-computer/cubicle/internal/image"
	"github.com/cubicle-computer/cubicle/internal/store"
)

// Template finds a template that is no snapshot. An empty name means the default.
func (cfg *Config) Template(name string) (image.Template, error) {
	name = cfg.templateName(name)
	// Each computer's status asks, so a built-in one is found without reading the disk.
	for _, t := range image.Templates() {
		if t.Name == name {
			return t, nil
		}
	}

	var names []string
	for _, t := range cfg.templates() {
		if t.Name == name {
			return t, t.Problem
		}
		names = append(names, t.Name)
	}
	if name == backend.WindowsTemplate {
		return image.Template{Name: name, Desktop: true}, nil
	}
	return image.Template{}, action.Errorf(action.NotFound, "there is no template %s", action.Quote(action.Shorten(name, 40))).
		Then("use one of: %s", strings.Join(names, ", "))
}

// HasDesktop reports whether a template's computers have a screen.
func (cfg *Config) HasDesktop(template string) bool {
	t, _ := cfg.Template(template)
	return t.Desktop
}

func (cfg *Config) templateName(name string) string {
	return cmp.Or(strings.ToLower(strings.TrimSpace(name)), cfg.Defaults.Template)
}

// templates lists the built-in ones, and the operator's, which are read anew so that an edit needs no restart.
func (cfg *Config) templates() []image.Template {
	if cfg.Home == "" {
		return image.Templates()
	}
	return image.AllTemplates(cfg.Home)
}

// savedTemplates returns the snapshots that launch takes.
func (cfg *Config) savedTemplates(ctx context.Context) ([]store.Snapshot, error) {
	all, err := cfg.Store.WholeSnapshots(ctx)
	return slices.DeleteFunc(all, func(s store.Snapshot) bool { return !s.IsTemplate }), err
}

// savedTemplate returns the snapshot that a template's name stands for, or nil for another kind of template.
func (cfg *Config) savedTemplate(ctx context.Context, name string) (*store.Snapshot, error) {
	saved, err := cfg.savedTemplates(ctx)
	if err != nil {
		return nil, err
	}
	_, err = cfg.Template(name)
	for _, s := range saved {
		if s.Name == cfg.templateName(name) {
			return &s, nil
		}
		if action.Is(err, action.NotFound) {
			action.AsError(err).Next += ", " + s.Name
		}
	}
	return nil, err
}

func (cfg *Config) makesWindows(on string) bool {
	_, able := cfg.Backends[on].(backend.WindowsMaker)
	return able
}

// hasOwnWindows reports whether the operator has given that name to a template of their own.
func (cfg *Config) hasOwnWindows() bool {
	return slices.ContainsFunc(cfg.templates(), func(t image.Template) bool { return t.Name == backend.WindowsTemplate })
}

// systemOf returns what [action.Computer] has as its OS.
func (cfg *Config) systemOf(on, template string) string {
	if cfg.Traits(on).Windows || template == backend.WindowsTemplate && cfg.makesWindows(on) {
		return "windows"
	}
	return ""
}

func (f *Fleet) catalog(ctx context.Context, call *action.Call, _ *action.ComputerRequest) (*action.Reply, error) {
	saved, err := f.savedTemplates(ctx)
	if err != nil {
		return nil, err
	}
	var rows []action.Template
	for _, t := range f.templates() {
		row := action.Template{Name: t.Name, Summary: t.Summary, Desktop: t.Desktop, OS: f.systemOf(f.Backend, t.Name)}
		if t.Problem != nil {
			row.Problem = action.AsError(t.Problem).Message
		}
		rows = append(rows, row)
	}
	if (f.makesWindows(f.Backend) || f.makesWindows(f.WindowsBackend)) && !f.hasOwnWindows() {
		rows = append(rows, action.Template{Name: backend.WindowsTemplate, Desktop: true, OS: "windows", Summary: "Windows, with PowerShell and Edge"})
	}
	for _, s := range saved {
		summary := "a " + s.Template + " computer, saved"
		if call.Actor.Reaches(s.Source.Spec.Name) {
			summary += " from " + s.Source.Spec.Name
		}
		summary += " on " + s.Created.Format(time.DateOnly)
		rows = append(rows, action.Template{Name: s.Name, Summary: summary, Desktop: f.HasDesktop(s.Template), OS: f.systemOf(s.Source.Backend, s.Template)})
	}
	for i, t := range rows {
		rows[i].Default = t.Name == f.Defaults.Template && t.Problem == ""
		rows[i].Warm = f.Capacity.WarmCount(t.Name)
	}

	catalog := &action.Catalog{Templates: rows, Bundles: action.Bundles, DefaultSize: sizeOf(f.DefaultSpec(f.Backend)).String()}
	if limit := f.maxSize(); limit.CPUs > 0 {
		catalog.MaxSize = limit.String()
	}
	// A confined caller can mount no volume.
	if mounter, ok := f.Backends[f.Backend].(backend.Mounter); ok && !call.Actor.Confined() {
		catalog.Volumes, err = mounter.Volumes(ctx)
	}
	return &action.Reply{Result: &action.ComputerResult{Computers: []action.Computer{}, Catalog: catalog}}, err
}
