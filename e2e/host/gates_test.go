//go:build linux

package host_test

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/cubicle-computer/cubicle/internal/testbed"
)

func TestTheGatesOfARealDesktop(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.manage()
	d.install()
	d.bed.Start()
	d.has(d.bed.Must("approve", "status"), "not approved", "limit 120", "Failsafe on, HUD on")
	d.run("an agent's link cannot press the owner's buttons", heldLink)
	d.run("a client's bypass lifts the failsafe for that client", func(d *desk) {
		demo := d.bed.With(d.t, "WINDOWS_COMPUTER_USE_MCP_BYPASS_HITL=1").MCP()
		demo.Must("key", testbed.Args{"keys": "a"})
		person, err := xgb.NewConnDisplay(d.display)
		if err != nil {
			d.t.Fatal(err)
		}
		defer person.Close()
		xproto.WarpPointer(person, 0, xproto.Setup(person).DefaultScreen(person).Root, 0, 0, 0, 0, 0, 0)
		d.pointerComesTo("0,0")
		demo.Must("key", testbed.Args{"keys": "a"})
		d.refused("approval_required", "key", "keys", "a")
		d.bed.Must("approve")
		d.refused("failsafe", "key", "keys", "a")
	})
}

func (d *desk) pointerComesTo(place string) {
	d.eventually("the pointer at "+place, func() bool { return strings.Contains(d.do("window", "action", "list"), "pointer at "+place+",") })
}

func heldLink(d *desk) {
	ctx, cancel := context.WithTimeout(d.t.Context(), 5*time.Minute)
	defer cancel()
	d.bed.Must("approve", "--minutes", "30")
	defer d.bed.Must("approve", "revoke")
	link := regexp.MustCompile(`(http://[^/]+)/\S+#k=(\w+)`).FindStringSubmatch(d.do("console", "action", "link"))
	screen, _, err := websocket.Dial(ctx, link[1]+"/api/v1/streams/watch?args="+url.QueryEscape(`{"input":true}`), //nolint:bodyclose // Dial does.
		&websocket.DialOptions{HTTPHeader: http.Header{"Authorization": {"Bearer " + link[2]}}})
	if err != nil {
		d.t.Fatal(err)
	}
	defer screen.CloseNow()
	screen.Write(ctx, websocket.MessageBinary, []byte("RFB 003.008\n\x01\x01\x02\x00\x00\x01\xff\xff\xfe\xc8"))
	// move returns once a fence that follows the pointer's event has come back.
	move := func(to byte) {
		mark := fmt.Sprintf("mark%03d", to)
		screen.Write(ctx, websocket.MessageBinary, append([]byte{5, 0, 0, to, 0, to}, "\xf8\x00\x00\x00\x80\x00\x00\x01\x07"+mark...))
		for said := ""; !strings.Contains(said, mark); {
			_, message, err := screen.Read(ctx)
			said += string(message)
			if err != nil {
				d.t.Fatal(err)
			}
		}
	}
	move(50)
	d.pointerComesTo("50,50")

	d.do("run_steps", "steps", []testbed.Args{{"do": "safety", "action": "request", "wait_s": 0}})
	move(60)
	d.bed.Must("approve", "deny")
	d.bed.Must("stop-all")
	move(70)
	d.bed.Must("resume-all")
	d.has(d.do("window", "action", "list"), "pointer at 50,50,")
	move(80)
	d.pointerComesTo("80,80")
}
