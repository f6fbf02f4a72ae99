package daemon_test

import (
	"strings"
	"testing"

	"github.com/cubicle-computer/cubicle/action"
)

func TestUnderTheStopSwitchTheOwnerCanStillNarrowAndSave(t *testing.T) {
	r := newRig(t)
	r.write("default", "evidence")
	r.operator("network", args{"action": "set", "rules": "a.test,b.test"})
	r.operator("stop_all", args{})

	owner := action.Actor{Name: "cli", Operator: true}
	ceiling := func() string {
		return r.operator("network", args{"action": "status"}).(*action.NetworkResult).Policy.Ceiling
	}
	r.operator("network", args{"action": "set", "rules": "a.test"})
	for _, wider := range []args{{"action": "set", "rules": "a.test,b.test"}, {"action": "set", "rules": "on"}, {"action": "allow", "rules": "a.test"}} {
		if _, answer := r.answerTo(owner, action.Network, wider, ""); !strings.HasPrefix(answer, "error halted") || ceiling() != "a.test" {
			t.Errorf("%v gave %s, and left %s", wider, answer, ceiling())
		}
	}
	r.operator("computer", args{"action": "network", "network": "off"})
	r.operator("snapshot", args{"action": "save", "name": "scene"})
	r.refused(action.Halted, "snapshot", args{"action": "save", "name": "more"})

	r.operator("resume_all", args{})
	r.write("default", "changed")
	r.operator("snapshot", args{"action": "restore", "name": "scene"})
	r.holds("default", "evidence")
}
