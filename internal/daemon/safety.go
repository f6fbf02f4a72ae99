package daemon

import (
	"context"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/config"
	"github.com/cubicle-computer/cubicle/internal/link"
	"github.com/cubicle-computer/cubicle/internal/policy/approval"
)

var errShutDown = action.Errorf(action.Cancelled, "the daemon was shut down")

// openDesk comes before the fleet and the screens, which it uses only once calls come.
func (d *daemon) openDesk(ctx context.Context, s config.Safety) {
	d.desk = approval.New(approval.Options{MaxMinutes: s.ApprovalMinutes,
		Real:  func(computer string) bool { return d.fleet.Real(computer) },
		LetGo: func(ctx context.Context, computer string) { d.fleet.LetGo(ctx, computer) },
		Changed: func(computer string) {
			if s.Bypass || !d.desk.Bypassed(computer).IsZero() {
				d.fleet.PushSettings(ctx, computer)
			}
			d.screens.Publish(action.Event{Kind: action.EventSafety, Computer: computer})
		}})
}

func (d *daemon) guard(s config.Safety) func(string, bool) link.Guard {
	return func(computer string, isReal bool) link.Guard {
		// A client without the bypass acts only under an approval, so the failsafe is back for as long as one lasts.
		until, _ := d.desk.Approved(computer)
		bypassed := s.Bypass || !d.desk.Bypassed(computer).IsZero()
		return link.Guard{Failsafe: s.Failsafe.For(isReal) && (!bypassed || !until.IsZero()), Focus: s.HUD.For(isReal), HUD: s.HUD.For(isReal)}
	}
}

// tripped throws the stop switch for a guest's failsafe. A guest that outlived the last daemon may report before there is a gate.
func (d *daemon) tripped(gateMade <-chan struct{}) func(context.Context) {
	return func(ctx context.Context) {
		select {
		case <-gateMade:
			d.gate.Trip(ctx)
		case <-ctx.Done():
		}
	}
}
