package x11

import (
	"image"

	"github.com/jezek/xgb/xinerama"
)

// Monitors implements [desktop.Monitors]. Servers answer Xinerama's question from RandR, with the primary monitor first.
func (d *Display) Monitors() (areas []image.Rectangle) {
	if !d.hasMonitors {
		return nil
	}
	reply, err := xinerama.QueryScreens(d.conn).Reply()
	if err != nil || reply == nil {
		return nil
	}
	for _, m := range reply.ScreenInfo {
		areas = append(areas, rect(m.XOrg, m.YOrg, m.Width, m.Height))
	}
	return areas
}
