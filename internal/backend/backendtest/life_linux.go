package backendtest

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/cubicle-computer/cubicle/action"
	"github.com/cubicle-computer/cubicle/internal/backend"
)

func badRequests(s suite) {
	ctx, unknown := s.Context(), backend.NewID()
	for _, id := range []string{unknown, "../.."} {
		s.must(s.b.Stop(ctx, id))
		s.must(s.b.Destroy(ctx, id))
	}
	err := s.b.Start(ctx, backend.Spec{ID: unknown})
	s.refused("starting an unknown machine", action.NotFound, err)
	_, err = s.b.Dial(ctx, unknown)
	s.refused("dialling an unknown machine", action.NotFound, err)
	s.refused("creating with a malformed id", action.Invalid, s.b.Create(ctx, backend.Spec{ID: "../x"}))
	_, err = s.b.Prepare(ctx, "ubuntu", false, nil)
	s.refused("preparing an unknown template", action.NotFound, err)
}

func lifecycle(s suite) {
	ctx, spec := s.Context(), s.create()
	if m := s.listed(spec); m.ID == "" || m.Running {
		s.Errorf("a new machine is listed as %+v", m)
	}
	s.start(spec)
	s.expect(spec, Root, `echo kept >/workspace/f; touch /run/gone; rm -r /etc/apt; mkdir /etc/apt; setsid sleep 999 &>/dev/null &`, "")
	if o := s.try(spec, Root, `seq 1000000`); len(o.Output) != 6888895 || !strings.HasSuffix(o.Output, "\n1000000") {
		s.Errorf("%d bytes of a long reply came through", len(o.Output))
	}
	// A connection that is dropped unused must not keep the agent from the next.
	conn, err := s.b.Dial(ctx, spec.ID)
	s.must(err)
	s.must(conn.Close())

	s.must(s.b.Close())
	s.b = s.reopen()
	s.must(s.b.Create(ctx, spec))
	s.start(spec)
	s.expect(spec, Root, `ls /run/gone; pgrep -fc '^sleep 999'`, "/run/gone\n1")

	s.stop(spec)
	s.stop(spec)
	_, err = s.b.Dial(ctx, spec.ID)
	s.refused("dialling a stopped machine", action.Unavailable, err)
	if s.listed(spec).Running {
		s.Error("a stopped machine is listed as running")
	}
	spec.Name, spec.ScreenWidth = "second", 800
	s.start(spec)
	apt := `ls /etc/apt`
	if s.traits().FreshRoot {
		apt = `test -d /etc/apt/apt.conf.d`
	}
	s.expect(spec, Root, `cat /workspace/f; `+apt+`; test ! -e /run/gone; hostname; echo $CUBICLE_SCREEN; ! pgrep sleep`, "kept\nsecond\n800x800")
	s.must(s.b.Destroy(ctx, spec.ID))
	if m := s.listed(spec); m.ID != "" {
		s.Errorf("a destroyed machine is listed as %+v", m)
	}
}

func failedBoot(s suite) {
	spec := s.launch()
	s.expect(spec, Root, "rm /usr/bin/tini", "")
	s.stop(spec)
	if s.traits().FreshRoot {
		// No guest can keep its machine from booting.
		s.start(spec)
		s.expect(spec, Root, "cat /proc/1/comm", "tini")
		return
	}
	if err := s.b.Start(s.Context(), spec); !action.Is(err, action.Failed) || !strings.Contains(err.Error(), "/usr/bin/tini") || s.listed(spec).Running {
		s.Errorf("got %v, want the missing program named", err)
	}
}

func suspend(s suite) {
	const held = time.Second
	p, ctx, spec := part[backend.Suspender](s), s.Context(), s.launch()
	s.expect(spec, Agent, `cd /workspace; (while :; do date +%s%3N >>ticks; sleep 0.02; done) &>/dev/null &
		until [ -s ticks ]; do sleep 0.01; done`, "")
	conn, err := s.b.Dial(ctx, spec.ID)
	s.must(err)
	defer conn.Close()
	s.must(p.Suspend(ctx, spec.ID))
	s.must(p.Suspend(ctx, spec.ID))
	from := time.Now()
	if m := s.start(spec); !m.Suspended || !s.listed(spec).Suspended || !s.listed(spec).Running {
		s.Errorf("a suspended machine is %+v, and listed as %+v", m, s.listed(spec))
	}
	time.Sleep(held)
	to := time.Now()
	s.must(p.Resume(ctx, spec.ID))
	s.must(p.Resume(ctx, spec.ID))

	ticks := converse(s.T, conn, Agent, `cd /workspace; n=$(wc -l <ticks); until [ $(wc -l <ticks) -gt $n ]; do sleep 0.01; done; cat ticks`)
	var tick int64
	for word := range strings.FieldsSeq(ticks.Output) {
		if tick, _ = strconv.ParseInt(word, 10, 64); tick > from.UnixMilli() && tick < to.UnixMilli() {
			s.Fatalf("a process ran %d ms into the suspension", tick-from.UnixMilli())
		}
	}
	if tick < to.UnixMilli() {
		s.Errorf("the loop did not go on: %+v", ticks)
	}

	s.must(p.Suspend(ctx, spec.ID))
	s.stop(spec)
	if p.Suspend(ctx, spec.ID) == nil {
		s.Error("a stopped machine was suspended")
	}
	s.start(spec)
	if s.listed(spec).Suspended {
		s.Error("a new boot counts as suspended")
	}
	s.must(p.Suspend(ctx, spec.ID))
	s.must(s.b.Destroy(context.Background(), spec.ID))
}

func warm(s suite) {
	p, spec := part[backend.Warmer](s), s.launch()
	if image, err := p.Current(s.template); image != spec.Image {
		s.Errorf("the current image is %q (%v), and Prepare gave %q", image, err, spec.Image)
	}
	spec.Name = "Taken_1"
	s.must(p.Rename(s.Context(), spec))
	const names, want = `hostname; cat /etc/hostname; getent hosts taken-1 | cut -d' ' -f1`, "taken-1\ntaken-1\n127.0.1.1"
	if !s.traits().LateRename {
		s.expect(spec, Agent, names, want)
	}
	s.stop(spec)
	s.start(spec)
	s.expect(spec, Agent, names, want)
}
