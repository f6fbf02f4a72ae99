package standalone

import (
	"context"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/uia"
	"github.com/cubicle-computer/cubicle/internal/guest/platform/win32"
)

// openDesktop takes the desktop of the session that this process runs in.
func openDesktop(_ context.Context, activity *desktop.Activity) (display, error) {
	w, err := win32.Open(activity)
	if err != nil {
		return display{}, err
	}
	reader, err := uia.Command("guest", "uia")
	if err != nil {
		return display{}, err
	}
	tree := uia.New(reader, w.Changed)
	return display{Platform: desktop.Platform{Screen: w, Input: w, Windows: w, Clipboard: w, Tree: tree, Oversight: w}, leave: tree.Close}, nil
}
