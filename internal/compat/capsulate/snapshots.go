package capsulate

import (
	"context"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/compat/capsulate/alias"
)

type snapshot struct {
	Name string `json:"name,omitempty" doc:"Becomes the snapshotId"`
}

func (o *snapshot) Plan(action.After) (*alias.Plan, error) {
	return alias.Single(&action.SnapshotRequest{Action: "save", Name: o.Name}, func(r *action.SnapshotResult) any {
		if len(r.Snapshots) == 0 {
			return alias.Object{"status": "PENDING", "next": r.Summary}
		}
		return alias.Object{"snapshotId": r.Snapshots[0].Name, "memoryKept": r.MemoryKept}
	}), nil
}

// fork plans a launch from a snapshot.
func (o *launch) fork() (*alias.Plan, error) {
	if o.Bundle != "" {
		return nil, action.Errorf(action.Invalid, "a snapshot has the software that it was taken with").Then("leave bundle out")
	}
	r := &action.SnapshotRequest{Action: "fork", Name: o.Snapshot, Count: 1}
	return alias.Then(r, func(ctx context.Context, c *alias.Caller, reply *action.Reply) (*alias.Outcome, error) {
		forked := reply.Result.(*action.SnapshotResult)
		if len(forked.Computers) == 0 {
			return nil, action.Errorf(action.NotReady, "the capsule is still being made").Then("find it with capsulate_list")
		}
		var err error
		if env := o.Env.Env(); len(env) > 0 {
			_, err = c.Call(ctx, &action.ComputerRequest{Action: "set_env", Env: env, On: action.On{Computer: forked.Computers[0].Name}})
		}
		return &alias.Outcome{Value: capsuleOf(forked.Computers[0])}, err
	}), nil
}
