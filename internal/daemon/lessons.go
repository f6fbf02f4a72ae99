package daemon

import (
	"context"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/lesson"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/policy/secret"
)

// openLessons comes before the gate, which passes calls through the lessons, and the skills, whose inbox lists them.
func (d *daemon) openLessons(ctx context.Context, cfg *config.Config, vault *secret.Vault) {
	d.lessons = lesson.Open(ctx, lesson.Options{Home: cfg.Home, Computers: d.fleet, Screens: d.screens, Journal: d.journal, Scrub: vault.ScrubEntry, Limits: cfg.Limits,
		Gate: func(ctx context.Context, call *action.Call) (*action.Reply, error) { return d.gate.Do(ctx, call) },
		Made: func(ctx context.Context) (map[string][]action.SkillVersion, error) { return d.skills.FromLesson(ctx) }})
}
