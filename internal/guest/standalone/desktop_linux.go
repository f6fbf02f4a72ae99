package standalone

import (
	"context"
	"os"
	"os/exec"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/x11"
	"github.com/cubicle-computer/cubicle/internal/link/lease"
)

// openDesktop connects to the X server that DISPLAY names. ctx bounds only the connecting.
func openDesktop(ctx context.Context, activity *desktop.Activity) (display, error) {
	name := os.Getenv("DISPLAY")
	x, err := x11.Visit(name, activity)
	if err != nil {
		return display{}, action.Errorf(action.NotReady, "the X server %s cannot be used: %v", action.Quote(name), err).
			Then("check that it runs, as Xorg with XTEST and DAMAGE, and that host_display and XAUTHORITY are those of the desktop")
	}
	trees := &trees{announced: x.AccessibilityBus, activity: activity}
	d := display{
		Platform: desktop.Platform{Screen: x, Input: x, Windows: x, Clipboard: x, Tree: trees, Oversight: x},
		lost:     x.Lost(),
		leave:    x.Leave,
		claim:    x.Claim,
	}
	if trees.connect(ctx) == nil {
		d.lacks = append(d.lacks, lease.Lack{
			Name:   "accessibility bus",
			Detail: "an outline lists windows but not their controls, so use look with show=ocr, or screenshots",
			Cure:   "Install at-spi2-core, and log in again.",
		})
	}
	if !x.Managed() {
		d.lacks = append(d.lacks, lease.Lack{
			Name:   "window manager",
			Detail: "windows cannot be focused or arranged",
			Cure:   "Start one that follows EWMH, as all the usual ones do.",
		})
	}
	if _, err := exec.LookPath("tesseract"); err != nil {
		d.lacks = append(d.lacks, lease.Lack{Name: "OCR", Detail: "text cannot be read from pixels", Cure: "Install tesseract-ocr."})
	}
	return d, nil
}
