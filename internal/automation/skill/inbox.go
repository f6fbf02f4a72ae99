package skill

import (
	"context"
	"fmt"

	"github.com/cubicle-computer/cubicle/action"
)

// Inbox lists the versions that wait for someone.
func (l *Library) Inbox(ctx context.Context, actor action.Actor) (items []action.InboxItem, _ error) {
	all, err := l.Records(ctx)
	for _, s := range all {
		for _, v := range s.Versions {
			redact(actor, &v)
			item := versionItem(v)
			if item.Kind != "" && !s.Archived {
				items = append(items, item)
			}
		}
	}
	return items, err
}

// versionItem has no Kind if the version needs nothing.
func versionItem(v action.SkillVersion) action.InboxItem {
	item, name := action.InboxItem{Skill: v.Skill, Version: v.Version, Time: v.Created}, fmt.Sprintf("%s v%d", v.Skill, v.Version)
	if v.Rehearsal != nil {
		item.Run, item.Time = v.Rehearsal.Run, v.Rehearsal.Time
	}
	switch failed := v.Rehearsal != nil && !v.Rehearsal.Passed; {
	case v.State == action.VersionOld, v.State == action.VersionRejected:
	case v.State == action.VersionCurrent && v.Drift != "":
		item.Kind, item.Title = action.InboxDrift, fmt.Sprintf("The software of %s has changed: %s", name, v.Drift)
		item.Next = "try the skill on it, and save a version with the new fingerprint; or save its environment anew"
	case failed:
		item.Kind, item.Title = action.InboxRehearsalFailed, fmt.Sprintf("%s failed its rehearsal, %s", name, v.Rehearsal.Problem)
		item.Next = "save a mended version and reject this one, or rehearse it again"
		if v.State == action.VersionCurrent {
			item.Next = "save a mended version, roll back, or rehearse it again"
		}
	case v.State == action.VersionProposed:
		item.Kind, item.Title = action.InboxProposed, fmt.Sprintf("%s is proposed by %s", name, v.Author)
		item.Next = "rehearse it, and then approve or reject it"
		if v.Note != "" {
			item.Title += ": " + action.Quote(action.Shorten(v.Note, 200))
		}
		if v.Rehearsal != nil {
			item.Next = "its rehearsal has passed: approve or reject it"
		}
	}
	return item
}
