//go:build !windows

package standalone

import "time"

// setClock is for Windows machines. A Linux one has a steward for that.
func setClock(time.Time) {}
