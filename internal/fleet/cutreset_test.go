package fleet_test

import (
	"context"
	"errors"
	"strings"
	"testing"
)

func TestTheNextDaemonEndsAResetThatWasCutOff(t *testing.T) {
	for step, finish := range map[string]string{"create": "destroy create", "stop": ""} {
		r := newRig(t)
		r.says("look", `{}`, "answered")
		r.locked(func() { r.on[step] = func(context.Context) error { return errors.New("cut off") } })
		r.says("computer", `{"action":"reset","computer":"default"}`, "cut off")
		r.locked(func() { clear(r.on) })
		r.happened()
		r.restart()
		// A machine that still runs is linked again in the background.
		if got := strings.TrimSpace(strings.ReplaceAll(r.happened(), "_configure", "")); got != finish {
			t.Errorf("after a cut at %s, these happened: %s", step, got)
		}

		// A disk that goes missing later is no part of that reset.
		r.locked(func() { clear(r.running) })
		r.restart()
		r.says("look", `{}`, "the disk of computer default is missing")
	}
}
