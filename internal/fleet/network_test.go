package fleet_test

import (
	"testing"

	"github.com/cubicle-computer/cubicle/internal/policy/egress"
)

func TestOnlyAStatedSettingChangesStoredPolicies(t *testing.T) {
	r := newRig(t)
	restart := func(policy string, stated bool) {
		r.setting.Policy, _ = egress.Parse(policy)
		r.setting.Stated = stated
		r.restart()
	}
	restart("a.test,b.test", true)
	r.says("computer", `{"action":"launch","computer":"plain","network":"a.test"}`, "Network: a.test (narrowed; the operator allows a.test,b.test)")
	r.says("network", `{"action":"deny","rules":"a.test"}`, "Network of default: b.test")
	restart("on", false)
	r.says("computer", `{"action":"status","computer":"plain"}`, "Network: a.test (narrowed; the operator allows a.test,b.test)")
	restart("off", true)
	restart("on", false)
	r.says("computer", `{"action":"network","computer":"plain","network":"on"}`, "permission_denied")
	r.says("network", `{"action":"allow","computer":"plain","rules":"c.test"}`, "a.test,c.test (narrowed; the operator allows c.test)")
	r.says("network", `{"action":"status"}`, "Network of default: b.test")
}
