package skill

import (
	"cmp"
	"context"
	"fmt"

	"github.com/cubicle-computer/cubicle/action"
)

func (l *Library) mayForce(actor action.Actor) bool { return actor.Operator || !l.OperatorForces }

// makeCurrent is the one way by which a version becomes current.
func (l *Library) makeCurrent(s *Record, v *action.SkillVersion, actor action.Actor, force bool, note string) error {
	lack := ""
	switch {
	case v.State == action.VersionCurrent:
		return nil
	case v.State == action.VersionOld: // It has been current before.
	case v.State == action.VersionRejected:
		lack = "was rejected"
	case v.Rehearsal == nil:
		lack = "has not been rehearsed"
	case !v.Rehearsal.Passed:
		lack = "failed its rehearsal"
	}
	switch {
	case lack == "":
	case !l.mayForce(actor):
		return action.Errorf(action.Denied, "%s v%d %s, and only the operator may force a version to be current", s.Name, v.Version, lack).
			Then("leave it proposed, and approve it once a rehearsal has passed; or ask the operator")
	case !force:
		return action.Errorf(action.Denied, "%s v%d %s", s.Name, v.Version, lack).Then("rehearse it, or give force")
	}
	if before := s.Current(); before != 0 {
		s.Versions[before-1].State = action.VersionOld
	}
	v.State, v.Decision = action.VersionCurrent, &action.Decision{By: actor.Name, Time: Now(), Forced: lack != "", Note: l.Scrubbed(note)}
	return nil
}

// previous returns the number of the version that was current last before this one, or 0.
func (s *Record) previous() (number int) {
	for _, v := range s.Versions {
		if v.State == action.VersionOld && (number == 0 || !v.Decision.Time.Before(s.Versions[number-1].Decision.Time)) {
			number = v.Version
		}
	}
	return number
}

// approve also serves rollback, which may leave the version out.
func (l *Library) approve(ctx context.Context, call *action.Call, r *action.SkillRequest) (*action.SkillResult, error) {
	return l.decide(ctx, r, func(s *Record, v *action.SkillVersion) error { return l.makeCurrent(s, v, call.Actor, r.Force, r.Note) })
}

func (l *Library) reject(ctx context.Context, call *action.Call, r *action.SkillRequest) (*action.SkillResult, error) {
	return l.decide(ctx, r, func(s *Record, v *action.SkillVersion) error {
		if v.State == action.VersionCurrent {
			return action.Errorf(action.Invalid, "%s v%d is current", s.Name, v.Version).Then("roll back first, or archive the skill")
		}
		v.State = action.VersionRejected
		v.Decision = &action.Decision{By: call.Actor.Name, Time: Now(), Note: l.Scrubbed(r.Note)}
		return nil
	})
}

// decide changes the state of the version that a request names, or else of the one that was current before.
func (l *Library) decide(ctx context.Context, r *action.SkillRequest, change func(*Record, *action.SkillVersion) error) (*action.SkillResult, error) {
	var v *action.SkillVersion
	s, err := l.update(ctx, r.Name, func(s *Record) (err error) {
		number := cmp.Or(r.Version, s.previous())
		if number == 0 {
			return action.Errorf(action.NotFound, "%s has no earlier version that was current", s.Name).Then("versions lists what there is")
		}
		v, err = s.version(number)
		if err != nil {
			return err
		}
		return change(s, v)
	})
	if err != nil {
		return nil, err
	}
	return l.about(ctx, s, v, fmt.Sprintf("%s v%d is %s.", s.Name, v.Version, v.State))
}

func (l *Library) archive(ctx context.Context, _ *action.Call, r *action.SkillRequest) (*action.SkillResult, error) {
	return l.Change(ctx, r.Name, r.Name+" is archived. Its versions are kept, and unarchive brings it back.", func(s *Record) { s.Archived = true })
}

func (l *Library) unarchive(ctx context.Context, _ *action.Call, r *action.SkillRequest) (*action.SkillResult, error) {
	return l.Change(ctx, r.Name, r.Name+" is in use again.", func(s *Record) { s.Archived = false })
}

// Change alters a skill's record, and describes the skill with a summary.
func (l *Library) Change(ctx context.Context, name, summary string, change func(*Record)) (*action.SkillResult, error) {
	s, err := l.update(ctx, name, func(s *Record) error {
		change(s)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return l.about(ctx, s, nil, summary)
}
