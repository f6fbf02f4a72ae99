package approval

import "time"

// NoteBypass records whether the agent that is about to act on a computer has a bypass of its own.
// It reports whether the one before it differed.
func (d *Desk) NoteBypass(computer string, has bool) (changed bool) {
	d.mu.Lock()
	_, had := d.bypassed[computer]
	delete(d.bypassed, computer)
	if has {
		d.bypassed[computer] = time.Now()
	}
	d.mu.Unlock()
	if has != had {
		d.changed(computer)
	}
	return has != had
}

// Bypassed returns when an agent last acted on a computer. The time is zero unless that agent had a bypass of its own.
func (d *Desk) Bypassed(computer string) time.Time {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.bypassed[computer]
}
