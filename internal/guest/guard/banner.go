package guard

import (
	"context"
	"image"
	"time"

	"github.com/cubicle-computer/cubicle/internal/guest/desktop"
	"github.com/cubicle-computer/cubicle/internal/guest/picture"
	"github.com/cubicle-computer/cubicle/internal/sys/poll"
)

const (
	bannerWidth, buttonWidth, bannerHeight, bannerGap = 470, 74, 52, 6
	// bannerBeat is how often the banner is looked for on the screen.
	bannerBeat = 200 * time.Millisecond
	// raiseTime is how long it has to show again once it is raised.
	raiseTime = 500 * time.Millisecond
	// Each time that it is found covered counts coveredCost, each other look takes one off, and mostCovered ends the monitor.
	coveredCost, mostCovered = 3, 12
)

// banner tells the person at the desktop that the input monitor runs. Whether it shows is judged by the screen's
// pixels alone, so it makes no difference how it was hidden.
type banner struct {
	screen desktop.Screen
	parts  []bannerPart
}

type bannerPart struct {
	desktop.Overlay
	face picture.Frame
}

// showBanner puts up a notice that clicks go through, and a button beside it that calls stop.
func showBanner(p desktop.Platform, monitor image.Rectangle, stop func()) (*banner, error) {
	scale := min(scaleOf(monitor), float64(monitor.Dx())/(bannerWidth+buttonWidth+3*bannerGap))
	area := func(x, width int) image.Rectangle {
		left := monitor.Min.X + (monitor.Dx()-scaled(bannerWidth+bannerGap+buttonWidth, scale))/2 + scaled(x, scale)
		return image.Rect(0, 0, scaled(width, scale), scaled(bannerHeight, scale)).Add(image.Pt(left, monitor.Min.Y+bannerGap))
	}
	red, white := rgb(0xc81e2b), rgb(0xffffff)
	notice := newCanvas(area(0, bannerWidth), scale, red)
	notice.dot(24, bannerHeight/2, 8, white)
	notice.text(44, 23, bannerWidth-52, bold, 15, white, "Your keys and clicks are being recorded")
	notice.text(44, 41, bannerWidth-52, regular, 12, white, "Cubicle’s input monitor is on, and an AI agent can read what you type.")
	button := newCanvas(area(bannerWidth+bannerGap, buttonWidth), scale, rgb(0x7f1420))
	button.text(20, 31, buttonWidth, bold, 15, white, "Stop")

	b := &banner{screen: p.Screen}
	for _, part := range []struct {
		title   string
		face    picture.Frame
		clicked func()
	}{{"Cubicle input monitor", notice.frame(), nil}, {"Cubicle stop button", button.frame(), stop}} {
		overlay, err := p.Oversight.NewOverlay(part.title, part.clicked)
		if err == nil {
			b.parts = append(b.parts, bannerPart{overlay, part.face})
			err = overlay.Show(part.face, scaled(cornerRadius, scale))
		}
		if err != nil {
			b.close()
			return nil, err
		}
	}
	return b, nil
}

func (b *banner) close() {
	for _, part := range b.parts {
		part.Close()
	}
}

// shows allows for rounded corners, a pointer that is drawn into the screen, and a compositor's tint.
func (b *banner) shows() bool {
	seen := 0
	err := b.screen.Capture(func(f picture.Frame) {
		for i, part := range b.parts {
			if likeness(f, part.face, 40) >= [...]float64{0.95, 0.75}[i] {
				seen++
			}
		}
	})
	return err == nil && seen == len(b.parts)
}

// comesUp raises the banner, and reports whether it then shows within a time.
func (b *banner) comesUp(ctx context.Context, within time.Duration) bool {
	for deadline := time.Now().Add(within); ctx.Err() == nil; time.Sleep(bannerBeat / 8) {
		late := time.Now().After(deadline)
		for _, part := range b.parts {
			part.Raise()
		}
		if shows := b.shows(); shows || late {
			return shows
		}
	}
	return false
}

// keepUp looks for the banner until it is lost or ctx ends. It tells seen when each look began, and whether the banner was there.
func (b *banner) keepUp(ctx context.Context, seen func(at time.Time, shows bool)) error {
	covered := 0
	for poll.Sleep(ctx, bannerBeat) == nil {
		at := time.Now()
		shows := b.shows()
		seen(at, shows)
		if shows {
			covered = max(covered-1, 0)
			continue
		}
		covered += coveredCost
		if covered >= mostCovered {
			return errCovered
		}
		if !b.comesUp(ctx, raiseTime) {
			return errHidden
		}
		seen(time.Now(), false)
	}
	return nil
}
