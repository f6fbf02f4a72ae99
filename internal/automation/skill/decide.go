package skill

import (
	"context"
	"fmt"

	"github.com/cubicle-computer/cubicle/action"
)

func (l *Library) mayForce(actor action.Actor) bool { return actor.Operator || !l.opts.OperatorForces }

// makeCurrent is the one way by which a version becomes current.
func (l *Library) makeCurrent(s *shelf, v *action.SkillVersion, actor action.Actor, force bool, note string) error {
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
	if before := s.current(); before != 0 {
		s.Versions[before-1].State = action.VersionOld
	}
	v.State, v.Decision = action.VersionCurrent, &action.Decision{By: actor.Name, Time: now(), Forced: lack != "", Note: l.scrubbed(note)}
	return nil
}

// previous returns the number of the version that was current last before this one, or 0.
func (s *shelf) previous() (number int) {
	for _, v := range s.Versions {
		if v.State == action.VersionOld && (number == 0 || !v.Decision.Time.Before(s.Versions[number-1].Decision.Time)) {
			number = v.Version
		}
	}
	return number
}

// decide carries out approve, reject and rollback.
func (l *Library) decide(ctx context.Context, actor action.Actor, r *action.SkillRequest) (*action.SkillResult, error) {
	var v *action.SkillVersion
	s, err := l.update(ctx, r.Name, func(s *shelf) (err error) {
		number := r.Version
		if number == 0 {
			if number = s.previous(); number == 0 {
				return action.Errorf(action.NotFound, "%s has no earlier version that was current", s.Name).Then("versions lists what there is")
			}
		}
		switch v, err = s.version(number); {
		case err != nil:
			return err
		case r.Action != "reject":
			return l.makeCurrent(s, v, actor, r.Force, r.Note)
		case v.State == action.VersionCurrent:
			return action.Errorf(action.Invalid, "%s v%d is current", s.Name, number).Then("roll back first, or archive the skill")
		}
		v.State, v.Decision = action.VersionRejected, &action.Decision{By: actor.Name, Time: now(), Note: l.scrubbed(r.Note)}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return l.about(ctx, s, v, fmt.Sprintf("%s v%d is %s.", s.Name, v.Version, v.State))
}

func (l *Library) archive(ctx context.Context, _ action.Actor, r *action.SkillRequest) (*action.SkillResult, error) {
	s, err := l.update(ctx, r.Name, func(s *shelf) error {
		s.Archived = r.Action == "archive"
		return nil
	})
	if err != nil {
		return nil, err
	}
	if s.Archived {
		return l.about(ctx, s, nil, s.Name+" is archived. Its versions are kept, and unarchive brings it back.")
	}
	return l.about(ctx, s, nil, s.Name+" is in use again.")
}
