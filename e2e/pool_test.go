//go:build linux

package e2e_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func awaitWarm(t *testing.T, b *testbed.Bed) {
	t.Helper()
	testbed.Soon(t, "a warm computer", func() bool { return strings.Contains(b.Must("catalog"), "1 warm") })
}

// disks returns the names of the things of a kind that take room.
func disks(b *testbed.Bed, kind string) (names []string) {
	var usage struct{ Result action.StorageResult }
	b.JSON(&usage, "prune", "--show")
	for _, use := range usage.Result.Kept {
		if strings.HasSuffix(use.Kind, kind) {
			names = append(names, use.Name)
		}
	}
	return names
}

func TestWarmPool(t *testing.T) {
	t.Parallel()
	b := testbed.New(t, "CUBICLE_POOL=1")
	b.Must("image", "build")
	awaitWarm(t, b)
	testbed.Has(t, b.Must("ls"), "There are no computers")

	c := b.MCP()
	c.Must("computer", testbed.Args{"action": "launch", "computer": "first"})
	testbed.Has(t, c.Must("look", testbed.Args{"computer": "first"}).Text, "Chromium\"")
	wantText(t, inComputer(b, "first", "touch used; hostname; cat /etc/hostname; sudo true 2>&1"), "first\nfirst")
	c.Must("open", testbed.Args{"computer": "first", "target": "mousepad"})
	title := inComputer(b, "first", "xprop -id $(xdotool getactivewindow) _NET_WM_NAME _NET_WM_VISIBLE_NAME")
	if !strings.Contains(title, "Mousepad") || strings.Contains(title, "(on ") {
		t.Errorf("the window manager takes the new name for another host's: %s", title)
	}
	testbed.Has(t, b.Must("network", "first"), "off")
	b.Must("rm", "--purge", "first")

	awaitWarm(t, b)
	left := disks(b, "computer")
	killDaemon(t, b)
	awaitWarm(t, b)
	if now := disks(b, "computer"); len(left) != 1 || len(now) != 1 || now[0] == left[0] {
		t.Errorf("the killed daemon had the machines %v, and the next has %v", left, now)
	}

	// Another screen needs a cold start, which leaves the pool alone.
	testbed.Has(t, c.Must("computer", testbed.Args{"action": "launch", "computer": "wide", "screen": "1600x900"}).Text, "1600x900")
	wantText(t, inComputer(b, "wide", "xdotool getdisplaygeometry; ! pidof chromium"), "1600 900")
	b.Must("launch", "second")
	inComputer(b, "second", "test ! -e used; pidof chromium")
	awaitWarm(t, b)
	b.Must("down")
	wantText(t, strconv.Itoa(len(disks(b.With(t, "CUBICLE_POOL=0"), "computer"))), "2")
}

func TestForksDrawOnASnapshotsPool(t *testing.T) {
	t.Parallel()
	b := testbed.New(t, headlessDefault)
	b.Start()
	inComputer(b, "default", "echo saved >note")
	b.Must("snapshot", "save", "ready")
	b.Must("pool", "ready", "1")
	testbed.Soon(t, "a full pool", func() bool { return strings.Contains(b.Must("pool"), "ready: 1 of 1") })
	asked := time.Now()
	b.Must("snapshot", "fork", "ready", "--as", "twin")
	wantText(t, inComputer(b, "twin", "echo $(hostname) $(cat note)"), "twin saved")
	// The agent makes this folder as it starts.
	if booted, _ := strconv.ParseFloat(inComputer(b, "twin", "stat -c %.3W /run/cubicle"), 64); booted == 0 || booted > float64(asked.UnixMilli())/1000 {
		t.Errorf("it booted at %.3f, and was asked for at %v", booted, asked)
	}
}
