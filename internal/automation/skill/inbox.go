package skill

import (
	"context"
	"fmt"
	"slices"

	"github.com/cubicle-computer/cubicle/action"
)

// inbox is worked out from how things stand, so an item goes away when its cause does.
func (l *Library) inbox(ctx context.Context, actor action.Actor, _ *action.SkillRequest) (*action.SkillResult, error) {
	var runs, rest []action.InboxItem
	for _, rec := range l.unended() {
		if rec.Run.Waiting != nil && actor.Follows(rec.Actor) {
			runs = append(runs, runItem(&rec.Run))
		}
	}
	all, err := l.shelves(ctx)
	if err == nil {
		rest, err = l.opts.Inbox(ctx, actor)
	}
	if err != nil {
		return nil, err
	}
	for _, s := range all {
		for _, v := range s.Versions {
			if item := versionItem(v); item.Kind != "" && !s.Archived {
				rest = append(rest, item)
			}
		}
	}
	slices.SortStableFunc(rest, func(a, b action.InboxItem) int { return b.Time.Compare(a.Time) })
	result := &action.SkillResult{Inbox: slices.Concat(runs, rest)}
	if len(result.Inbox) == 0 {
		result.Summary = "Nothing waits."
	}
	return result, nil
}

func runItem(run *action.SkillRun) action.InboxItem {
	item := action.InboxItem{Kind: action.InboxNeedsHelp, Skill: run.Skill, Version: run.Version, Run: run.ID, Computer: run.Computer, Next: run.Next(), Time: run.Updated}
	if w := run.Waiting; w.Reason == action.WaitAsk {
		item.Kind, item.Title = action.InboxNeedsInput, fmt.Sprintf("%s asks: %s", run.Title(), action.Quote(action.Shorten(w.Question, 300)))
	} else {
		item.Title = fmt.Sprintf("%s is stuck at %s: %s", run.Title(), run.At, action.Shorten(w.Error.Message, 200))
	}
	return item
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
		item.Kind, item.Title, item.Next = action.InboxRehearsalFailed, fmt.Sprintf("%s failed its rehearsal, %s", name, v.Rehearsal.Problem), "save a mended version and reject this one, or rehearse it again"
		if v.State == action.VersionCurrent {
			item.Next = "save a mended version, roll back, or rehearse it again"
		}
	case v.State == action.VersionProposed:
		item.Kind, item.Title, item.Next = action.InboxProposed, fmt.Sprintf("%s is proposed by %s", name, v.Author), "rehearse it, and then approve or reject it"
		if v.Note != "" {
			item.Title += ": " + action.Quote(action.Shorten(v.Note, 200))
		}
		if v.Rehearsal != nil {
			item.Next = "its rehearsal has passed: approve or reject it"
		}
	}
	return item
}
