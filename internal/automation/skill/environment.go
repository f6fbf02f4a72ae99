package skill

import (
	"fmt"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/automation/steps"
	"github.com/cubicle-computer/cubicle/internal/policy/egress"
)

// checkEnvironment checks what a spec says of its computer, and of the hosts that it needs.
func checkEnvironment(spec *action.Spec) error {
	env := spec.Environment
	field := func(name string, err error) error { return steps.About("spec.environment."+name, err) }
	if _, ok := spec.Procedures[env.Setup]; env.Setup != "" && !ok {
		return field("setup", action.Errorf(action.Invalid, "there is no procedure %s", action.Quote(action.Shorten(env.Setup, 60))).
			Then("name one of spec.procedures"))
	}
	if _, err := action.ParseSize(env.Size); env.Size != "" && err != nil {
		return field("size", err)
	}
	if _, _, err := action.ParseScreen(env.Screen); env.Screen != "" && err != nil {
		return field("screen", err)
	}
	if _, err := action.FindBundles(env.Bundle); err != nil {
		return field("bundle", err)
	}
	for i, f := range env.Fingerprint {
		if len(f.Exec) == 0 {
			return field(fmt.Sprintf("fingerprint[%d].exec", i), action.Errorf(action.Invalid, "it is empty").Then("give a program and its arguments"))
		}
	}
	for i, host := range spec.Hosts {
		_, err := egress.Parse(host)
		if err != nil {
			return action.Errorf(action.Invalid, "spec.hosts[%d]: %s", i, action.AsError(err).Message).Then("give one such as example.com or example.com:8443")
		}
	}
	return nil
}
